import { isUtf8 } from "node:buffer";
import { refusal } from "./limits.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: in text copied from a terminal
const COLOUR_CODE = /\x1b\[[\d;]*m/g;
/** Soft hyphen, zero-width space, word joiner, byte order mark, and control characters other than tab and line feed. */
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]|[^\P{Cc}\t\n]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: no text file holds these
const BINARY_CHARACTER = /[\0-\x08\x0e-\x19]/;
/** Switches ISO-2022-JP to Japanese characters. */
const JAPANESE_ESCAPE = "\x1b$B";

/** Text in one Unicode composition, without the characters that show nothing. */
export const normalise = (text: string): string =>
  text.replace(COLOUR_CODE, "").replace(INVISIBLE, "").normalize("NFC");

/** UTF-16, with its zero bytes, and ISO-2022-JP may happen to be valid UTF-8 as well. */
const isPlainUtf8 = (bytes: Buffer) => isUtf8(bytes) && !bytes.includes(0) && !bytes.includes(JAPANESE_ESCAPE);

/** Text with LF line ends. `declared` is the charset that the file names, if any. */
export async function decode(bytes: Buffer, declared?: string): Promise<string> {
  // Nearly every file is UTF-8, and the detector is slow to load.
  const text = isPlainUtf8(bytes)
    ? new TextDecoder().decode(bytes)
    : (await import("./detect-encoding.js")).decodeOther(bytes, declared);
  if (BINARY_CHARACTER.test(text)) throw refusal("encoding");
  return text.replace(/\r\n?/g, "\n").replace(COLOUR_CODE, "");
}
