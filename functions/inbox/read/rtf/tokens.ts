import { anyOf } from "../../../platform/patterns.js";
import { MAX_DEPTH, refusal } from "../limits.js";

export type Token =
  | { kind: "open" | "close" }
  | { kind: "word"; word: string; value: number | undefined }
  /** Bytes in the code page of the current font, one to a character. */
  | { kind: "bytes"; bytes: string };

const TOKEN = anyOf({
  wordAndValue: /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?/, // \fs24
  hexByte: /\\'([\da-fA-F]{2})/, // \'e9
  symbol: /\\([\s\S])/, // \~
  brace: /[{}]/,
  text: /[^\\{}]+/,
});
/** What some programs write after the end of the document. */
const HARMLESS_TRAILER = /^[\s\0}]*$/;

/** The token for a backslash followed by something other than a letter. */
function symbolToken(symbol: string): Token {
  if ("\\{}".includes(symbol)) return { kind: "bytes", bytes: symbol };
  const isLineEnd = symbol === "\r" || symbol === "\n";
  return { kind: "word", word: isLineEnd ? "par" : symbol, value: undefined };
}

/** The tokens of an RTF file's outermost group. If that never closes, the file was cut short. */
export function* tokens(rtf: string): Generator<Token> {
  const pattern = new RegExp(TOKEN, "g");
  pattern.lastIndex = rtf.indexOf("{");
  let depth = 0;
  for (let match = pattern.exec(rtf); match; match = pattern.exec(rtf)) {
    const [whole, word, value, hexByte, symbol] = match;
    if (word === "bin") {
      // So many bytes of binary data follow, which may look like anything.
      pattern.lastIndex += Math.max(Number(value ?? 0), 0);
    } else if (word) {
      yield { kind: "word", word, value: value ? Number(value) : undefined };
    } else if (hexByte) {
      yield { kind: "bytes", bytes: String.fromCharCode(Number.parseInt(hexByte, 16)) };
    } else if (symbol) {
      yield symbolToken(symbol);
    } else if (whole === "{") {
      depth++;
      if (depth > MAX_DEPTH) throw refusal("tooDeep");
      yield { kind: "open" };
    } else if (whole === "}") {
      depth--;
      if (depth > 0) yield { kind: "close" };
      else if (HARMLESS_TRAILER.test(rtf.slice(pattern.lastIndex))) return;
      else throw refusal("damaged");
    } else {
      yield { kind: "bytes", bytes: whole.replace(/[\r\n]/g, "") };
    }
  }
  throw refusal("damaged");
}
