import { constants, inflateSync } from "node:zlib";
import { codeOf } from "../../../platform/errors.js";
import { budget, MAX_UNPACKED_BYTES, refusal } from "../limits.js";

/** Tells a picture with transparency by the size that `withoutPictures` gave it. */
export const isSeeThrough = (width: number, height: number): boolean => width === 2 && height === 1;

/** The dictionary of a picture of one or two unpacked pixels, in the same number of bytes. */
function shrunk(dictionary: string): string {
  const width = /\/S?Mask(?!\s*\/None)|\/ImageMask\s*true/.test(dictionary) ? 2 : 1;
  return dictionary
    .replace("/Filter", "/Unused")
    .replace(/\/(Width|Height)\s+\d+(\s+\d+\s+R)?/g, (all, side) =>
      `/${side} ${side === "Width" ? width : 1}`.padEnd(all.length),
    );
}

/**
 * A copy whose pictures keep their place but cost nothing to decode. PDF.js has no limit on what it unpacks,
 * so the other streams, but for attachments, are measured on the way.
 */
export function withoutPictures(bytes: Buffer): Uint8Array {
  const copy = new Uint8Array(bytes);
  const spend = budget(MAX_UNPACKED_BYTES, "unpacksTooLarge");
  const file = bytes.toString("latin1");
  const starts = /(?<!end)stream\r?\n?/g;
  let previous = 0;
  for (let start = starts.exec(file); start; start = starts.exec(file)) {
    const before = file.slice(previous, start.index);
    const dictionary = before.slice(before.lastIndexOf(" obj") + 1);
    const end = file.indexOf("endstream", starts.lastIndex);
    let data = bytes.subarray(starts.lastIndex, end < 0 ? undefined : end);
    starts.lastIndex += data.length;
    previous = starts.lastIndex;
    const isPicture = /\/Subtype\s*\/Image/.test(dictionary);
    if (isPicture) copy.set(Buffer.from(shrunk(dictionary), "latin1"), start.index - dictionary.length);
    if (isPicture || /\/Type\s*\/EmbeddedFile/.test(dictionary)) continue;
    try {
      // A stream may be packed several times over.
      for (let layer = 0; layer < 8 && ((data[0] ?? 0) & 0xf) === 8; layer++) {
        data = inflateSync(data, { maxOutputLength: MAX_UNPACKED_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
        spend(data.length);
      }
    } catch (error) {
      if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw refusal("unpacksTooLarge");
      if (!codeOf(error)?.startsWith("Z_")) throw error;
    }
  }
  return copy;
}
