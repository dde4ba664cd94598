import { isUtf8 } from "node:buffer";
import { refusal } from "./limits.js";

/** Text with LF line ends. `declared` is the charset that the file names, if any. */
export async function decode(bytes: Buffer, declared?: string): Promise<string> {
  const text =
    isUtf8(bytes) && !bytes.includes(0) && !bytes.includes("\x1b$B")
      ? new TextDecoder().decode(bytes)
      : (await import("./legacy-encoding.js")).decodeLegacy(bytes, declared);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: no text file holds these
  if (/[\0-\x08\x0e-\x19]/.test(text)) throw refusal("encoding");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes, in text copied from a terminal
  return text.replace(/\x1b\[[\d;]*m/g, "").replace(/\r\n?/g, "\n");
}
