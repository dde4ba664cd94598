import { isUtf8 } from "node:buffer";
import { refusal } from "./limits.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: in text copied from a terminal
const COLOUR_CODE = /\x1b\[[\d;]*m/g;

/** Text in one Unicode composition, without the characters that show nothing. */
export const normalise = (text: string): string =>
  text
    .replace(COLOUR_CODE, "")
    .replace(/[\u00ad\u200b\u2060\ufeff]|[^\P{Cc}\t\n]/gu, "")
    .normalize("NFC");

/** Text with LF line ends. `declared` is the charset that the file names, if any. */
export async function decode(bytes: Buffer, declared?: string): Promise<string> {
  const text =
    isUtf8(bytes) && !bytes.includes(0) && !bytes.includes("\x1b$B")
      ? new TextDecoder().decode(bytes)
      : (await import("./legacy-encoding.js")).decodeLegacy(bytes, declared);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: no text file holds these
  if (/[\0-\x08\x0e-\x19]/.test(text)) throw refusal("encoding");
  return text.replace(/\r\n?/g, "\n").replace(COLOUR_CODE, "");
}
