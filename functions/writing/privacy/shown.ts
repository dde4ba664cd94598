import { withoutEscapes } from "../../content/escapes.js";
import { oneOf } from "../../platform/patterns.js";

/** Arabic and Persian digits. */
const EASTERN_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/g;

/** In both scripts the code of the digit 0 is a multiple of 16, so the remainder is the digit's value. */
const asciiDigit = (digit: string) => String(digit.charCodeAt(0) % 16);

export const withAsciiDigits = (text: string): string => text.replace(EASTERN_DIGIT, asciiDigit);

const ENCODED_CHARACTERS = new RegExp(
  oneOf(
    /&#?\w{1,32};/, // &amp; or &#64;
    /(?:%[\da-f]{2})+/, // %40, as in a link
  ),
  "gi",
);
const SUPERSCRIPT = /[²³¹⁰-⁹]+/g;
/** What a reader does not see, but what could split a name or a number so that a search misses it. */
const UNSEEN = new RegExp(
  oneOf(
    /\p{Cf}/u, // Invisible characters, such as a soft hyphen
    /[*`]|~~/, // Markdown's emphasis, code and strike-through
    /<\/?(?:b|i|u|em|strong|span|code|wbr)>/, // The same in HTML
    /(?<![\p{L}\p{N}_])_+/u, // Underscores that open emphasis. Those inside a_word stay.
    /(?<!_)_+(?![\p{L}\p{N}_-])/u, // Underscores that close it
  ),
  "gu",
);
const DASH = /[\u2010-\u2013\u2212]/g;

const percentDecoded = (encoded: string): string => Buffer.from(encoded.replaceAll("%", ""), "hex").toString();

/** The table of HTML entities is large, so it is loaded only for a text that has one. */
async function entityDecoderFor(text: string): Promise<(entity: string) => string> {
  if (!/&#?\w+;/.test(text)) return (entity) => entity;
  return (await import("entities/decode")).decodeHTMLStrict;
}

/** Markdown as a reader or a link would spell it, line for line: no escapes, entities or emphasis, and ASCII digits. */
export async function asShown(markdown: string): Promise<string> {
  const decodeEntity = await entityDecoderFor(markdown);
  const decode = (encoded: string) => {
    const decoded = encoded.startsWith("&") ? decodeEntity(encoded) : percentDecoded(encoded);
    // A new line break would shift the line numbers in findings.
    return decoded.replaceAll("\n", " ");
  };
  return (
    withoutEscapes(markdown)
      .replace(ENCODED_CHARACTERS, decode)
      // NFKC would turn a footnote's mark into one more digit of the number before it.
      .replace(SUPERSCRIPT, "^")
      .normalize("NFKC")
      .replace(UNSEEN, "")
      .replace(EASTERN_DIGIT, asciiDigit)
      .replace(DASH, "-")
  );
}

/** The |---|---| below a table's header. */
const HEADER_RULE = /^[\s|:-]+$/;
/** A digit, or the six capitals that start a BIC. */
const MAY_HOLD_DETAIL = /\d|[A-Z]{6}/;
/** A header with a digit or an @ is more likely data than a name, and must not be copied into every row. */
const PLAIN_NAME = /^[^\d@]+$/;
const LONGEST_NAME = 24;

const columnNamesIn = (header: string): string[] => header.split("|").map((name) => name.trim().slice(-LONGEST_NAME));

function labelledCell(cell: string, columnName = ""): string {
  return MAY_HOLD_DETAIL.test(cell) && PLAIN_NAME.test(columnName) ? ` ${columnName}:${cell}` : cell;
}

/**
 * Puts each table cell after the name of its column, which often is all that says what a number is:
 * "| 12345678 |" becomes "| Account no: 12345678 |". The lines stay where they are.
 */
export function withColumnNames(text: string): string {
  const lines = text.split("\n");
  let columnNames: string[] = [];
  const labelledLines = lines.map((line, index) => {
    if (!line.includes("|")) {
      columnNames = [];
      return line;
    }
    if (HEADER_RULE.test(line)) {
      columnNames = columnNamesIn(lines[index - 1] ?? "");
      return line;
    }
    if (columnNames.length === 0) return line;
    const cells = line.split("|").map((cell, column) => labelledCell(cell, columnNames[column]));
    return cells.join("|");
  });
  return labelledLines.join("\n");
}

/** A text without accents, and with Persian letters where an Arabic keyboard typed its own. */
export const withoutAccents = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ي", "ی").replaceAll("ك", "ک");
