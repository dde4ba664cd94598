// The fonts of a .doc, which are known by their number.
import { type Streams, structure } from "./binary.js";

/** Offset in the file's header. */
const FONTS = 0x112;
const FIRST_FONT = 4;
/** Offset in a font (FFN), which starts with its length. */
const NAME = 40;

export function facesIn(streams: Streams): string[] {
  const table = structure(streams, FONTS);
  const faces: string[] = [];
  for (let at = FIRST_FONT; at + NAME < table.length; at += 1 + table.readUInt8(at)) {
    faces.push(table.toString("utf16le", at + NAME, at + 1 + table.readUInt8(at)).split("\0")[0] ?? "");
  }
  return faces;
}
