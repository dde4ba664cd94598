import { constants, inflateSync } from "node:zlib";
import { codeOf } from "../../../platform/errors.js";
import { budget, MAX_UNPACKED_BYTES, refusal } from "../limits.js";

/** PDF.js has no limit on what it unpacks, so the streams are measured first. Pictures and attachments stay packed. */
export function checkUnpackedSize(bytes: Buffer): void {
  const spend = budget(MAX_UNPACKED_BYTES, "unpacksTooLarge");
  const file = bytes.toString("latin1");
  const starts = /(?<!end)stream\r?\n?/g;
  for (let start = starts.exec(file); start; start = starts.exec(file)) {
    const before = file.slice(Math.max(0, start.index - 1000), start.index);
    const dictionary = before.slice(before.lastIndexOf(" obj") + 1);
    const end = file.indexOf("endstream", starts.lastIndex);
    let data = bytes.subarray(starts.lastIndex, end < 0 ? undefined : end);
    starts.lastIndex += data.length;
    if (/\/Subtype\s*\/Image|\/Type\s*\/EmbeddedFile/.test(dictionary)) continue;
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
}
