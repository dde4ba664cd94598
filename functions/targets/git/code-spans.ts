// Finds a paragraph's inline code, and tells whether every generator's parser finds the same.

import { anyOf } from "../../platform/patterns.js";

/** Code between equal runs of backticks on one line. The groups are the backticks and the code. */
export const CODE_SPAN = /(?<!`)(`+)(?!`)([^\n]{1,500}?)(?<!`)\1(?!`)/g;

/** The start of a line, with whatever makes it a quotation, a list item, a definition or a footnote. */
export const BLOCK_START = /^(?:[ \t>:*+.)\d-]|\[\^[^\]\n]{0,200}\]|\[[ xX]\]){0,1000}/.source;

/** In a paragraph with one of these outside its code, parsers may disagree on where a code span begins. */
const CONFUSES_CODE_SPANS = anyOf([
  /\\`/, // an escaped backtick
  /\$\$/, // maths: $$ a ` b $$
  /\]:/, // a link's definition: [a]: b
  /\]\([^)]{0,2000}["'(`]/, // a link with a title, bracket or backtick: [a](b "`")
  /\]\([^)]{2000}/, // a link that is too long to tell
  /(?:[:.]\/|www\.)[^\s`]{0,2000}`[^\s.,;)]/, // a bare address that runs into a backtick: www.example.com`a
  /\]\[/, // a link by label: [a][b]
]);

// Definitions, maths and a table's cells are found before code spans are, so they confuse even from inside one.
const MAY_OPEN_DEFINITION = new RegExp(String.raw`${BLOCK_START}\[`, "m");
/** The line below a table's header: | --- | :-: | */
const TABLE_RULE = /^(?=.*-)[ \t>|:+=-]+$/m;
/** A bar that ends a cell for some parser. Only \| certainly does not. */
const MAY_END_CELL = /(?<!\\)\||\\\\\|/;

export const isTable = (paragraph: string): boolean => TABLE_RULE.test(paragraph);

/** The paragraph with a backslash for each character of its code spans, so offsets stay the same. */
export const maskCodeSpans = (paragraph: string): string =>
  paragraph.replace(CODE_SPAN, (span) => "\\".repeat(span.length));

/** `hasMathBlock` says that a block of maths opens somewhere in the post, so that any $$ could close it. */
export function parsersAgreeOnCodeSpans(paragraph: string, hasMathBlock: boolean): boolean {
  if (!paragraph.includes("`")) return true;
  const hasStrayBacktick = maskCodeSpans(paragraph).includes("`");
  if (hasStrayBacktick) return false;

  const hasCells = isTable(paragraph);
  const mayDefineLink = MAY_OPEN_DEFINITION.test(paragraph);
  function isDoubtful([, backticks = "", code = ""]: RegExpExecArray): boolean {
    // For kramdown, one backtick between spaces is text, and a longer run of them ends a span too.
    if (backticks === "`" && /^\s/.test(code)) return true;
    if (code.includes(backticks)) return true;
    if (hasCells && MAY_END_CELL.test(code)) return true;
    return (mayDefineLink && code.includes("]:")) || (hasMathBlock && code.includes("$$"));
  }
  if ([...paragraph.matchAll(CODE_SPAN)].some(isDoubtful)) return false;
  return !CONFUSES_CODE_SPANS.test(paragraph.replace(CODE_SPAN, "`x`"));
}
