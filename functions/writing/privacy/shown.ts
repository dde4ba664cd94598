/** A private value, and its offset in the text searched. */
export interface Detail {
  kind: string;
  value: string;
  at: number;
}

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
      .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => `${digit.charCodeAt(0) & 0xf}`)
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

/** Returns a function that gives the line of an offset. Offsets must not go down from call to call. */
export function lineCounter(text: string): (offset: number) => number {
  let [line, next] = [1, text.indexOf("\n")];
  return (offset) => {
    for (; next >= 0 && next < offset; line++) next = text.indexOf("\n", next + 1);
    return line;
  };
}
