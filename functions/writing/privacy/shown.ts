/** Arabic and Persian digits. Both rows start at a multiple of 16. */
const EASTERN_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/g;
const asciiDigit = (digit: string) => String(digit.charCodeAt(0) % 16);

export const withAsciiDigits = (text: string): string => text.replace(EASTERN_DIGIT, asciiDigit);

function percentDecoded(run: string): string {
  return Buffer.from(run.replaceAll("%", ""), "hex").toString();
}

/** Markdown as a reader or a link would spell it, line for line: no escapes, entities or emphasis, and ASCII digits. */
export async function asShown(markdown: string): Promise<string> {
  const decode = /&#?\w+;/.test(markdown) ? (await import("entities/decode")).decodeHTMLStrict : String;
  return (
    markdown
      .replace(/\\([!-/:-@[-`{-~])/g, "$1")
      .replace(/&#?\w{1,32};|(?:%[\da-f]{2})+/gi, (code) =>
        (code.startsWith("&") ? decode(code) : percentDecoded(code)).replaceAll("\n", " "),
      )
      // A footnote's mark is no digit of the number before it.
      .replace(/[²³¹⁰-⁹]+/g, "^")
      .normalize("NFKC")
      .replace(
        /\p{Cf}|[*`]|~~|<\/?(?:b|i|u|em|strong|span|code|wbr)>|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_-])/gu,
        "",
      )
      .replace(EASTERN_DIGIT, asciiDigit)
      .replace(/[\u2010-\u2013\u2212]/g, "-")
  );
}

/** Puts each table cell after the name of its column, which often is all that says what a number is. */
export function withColumnNames(text: string): string {
  let names: string[] = [];
  return text
    .split("\n")
    .map((line, index, lines) => {
      if (!line.includes("|")) names = [];
      else if (/^[\s|:-]+$/.test(line))
        names = lines[index - 1]?.split("|").map((name) => name.trim().slice(-24)) ?? [];
      else if (names.length > 0)
        return line
          .split("|")
          .map((cell, column) =>
            /\d|[A-Z]{6}/.test(cell) && /^[^\d@]+$/.test(names[column] ?? "") ? ` ${names[column]}:${cell}` : cell,
          )
          .join("|");
      return line;
    })
    .join("\n");
}

/** A text without accents, and with Persian letters where an Arabic keyboard typed its own. */
export const withoutAccents = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ي", "ی").replaceAll("ك", "ک");
