import { MAX_DEPTH, refusal } from "../limits.js";

export type Token =
  | { kind: "open" | "close" }
  | { kind: "word"; word: string; value: number | undefined }
  /** Bytes in the code page of the current font, one to a character. */
  | { kind: "bytes"; bytes: string };

/** The tokens of an RTF file's outermost group. One that never closes is a file cut short. */
export function* tokens(rtf: string): Generator<Token> {
  const pattern = /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\([\s\S])|[{}]|[^\\{}]+/g;
  pattern.lastIndex = rtf.indexOf("{");
  let depth = 0;
  for (let match = pattern.exec(rtf); match; match = pattern.exec(rtf)) {
    const [all, word, value, hex, symbol] = match;
    if (word === "bin") pattern.lastIndex += Math.max(Number(value ?? 0), 0);
    else if (word) yield { kind: "word", word, value: value ? Number(value) : undefined };
    else if (hex) yield { kind: "bytes", bytes: String.fromCharCode(Number.parseInt(hex, 16)) };
    else if (symbol && "\\{}".includes(symbol)) yield { kind: "bytes", bytes: symbol };
    else if (symbol) yield { kind: "word", word: /[\r\n]/.test(symbol) ? "par" : symbol, value: undefined };
    else if (all === "{") {
      if (++depth > MAX_DEPTH) throw refusal("tooDeep");
      yield { kind: "open" };
    } else if (all === "}") {
      if (--depth > 0) yield { kind: "close" };
      else if (/^[\s\0}]*$/.test(rtf.slice(pattern.lastIndex))) return;
      else break;
    } else yield { kind: "bytes", bytes: all.replace(/[\r\n]/g, "") };
  }
  throw refusal("damaged");
}
