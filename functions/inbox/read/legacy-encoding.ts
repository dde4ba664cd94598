import { analyse } from "chardet";
import iconv from "iconv-lite";
import { refusal } from "./limits.js";

const WESTERN = /^(windows-1252|iso-?8859-1|latin-?1|(us-)?ascii)$/i;
const MULTI_BYTE = /^(UTF|Shift_JIS|EUC|GB|Big5)/;
// What a wrong guess looks like: unassigned bytes, UTF-8 read as Latin, symbols or other scripts inside Latin words.
const GARBLED =
  /[\ufffd\x80-\x9f\p{Co}]|[ÂÃ][\xa1-\xbf]|â€|[À-ɏ]{6}|[a-z][À-ÞŠŽŸ„”†‡ˆ‰§¤¦¨¬¯¸±³¹¼-¾][a-z]|[a-z][\u0370-\u06ff]/u;

/** Decodes under a charset's name. Files labelled Latin-1 or ASCII are Windows-1252 in practice. */
export const decodeAs = (bytes: Buffer, charset: string): string =>
  iconv.decode(bytes, WESTERN.test(charset) ? "windows-1252" : charset);

/** Text that is not plain UTF-8. A short file gives the detector little to go on, so its guesses are checked. */
export function decodeLegacy(bytes: Buffer, declared?: string): string {
  // The detector is slow, so it gets a sample that starts shortly before the first byte that is not ASCII.
  const start = Math.max(bytes.toString("latin1").search(/[\0\x80-\xff]/) - 1000, 0) & ~3;
  const sample = bytes.subarray(start, start + 20_000);
  const guesses = analyse(sample)
    .map(({ name, confidence }) => ({ name, confidence: confidence + (WESTERN.test(name) ? 15 : 0) }))
    .filter(({ name, confidence }) => confidence >= (MULTI_BYTE.test(name) ? 10 : 25) || WESTERN.test(name))
    .sort((a, b) => b.confidence - a.confidence)
    .map(({ name }) => name);
  const [best = ""] = guesses;
  const certain = bytes.includes(0) || /^(UTF|ISO-2022)/.test(best);
  // UTF-8 with a stray byte would pass for Chinese.
  const [valid = 0, invalid = 0] = [/[\x80-\ufffc]/g, /\ufffd/g].map((kind) => sample.toString().match(kind)?.length);
  if (!certain && valid > invalid) throw refusal("encoding");
  const stated = certain ? best : declared?.replace(/^utf.*/i, "");
  for (const charset of certain ? [best] : [stated, ...guesses, "windows-1252"]) {
    if (!charset || !iconv.encodingExists(charset)) continue;
    const text = decodeAs(bytes, charset);
    if (charset === stated ? !text.includes("\ufffd") : !GARBLED.test(text)) return text;
  }
  throw refusal("encoding");
}
