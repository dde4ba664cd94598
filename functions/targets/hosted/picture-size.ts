import { imageMeta } from "image-meta";
import type { Size } from "../../content/prose/addresses.js";
import { UnreadableFileError } from "../../platform/errors.js";
import type { Files } from "../../platform/seams.js";

/** Enough for any metadata that comes before a picture's size. */
const HEAD_BYTES = 512 * 1024;
/** From this EXIF orientation on, a picture lies on its side. */
const FIRST_TURNED = 5;

/** As a browser shows it. Undefined for a damaged picture, of which the owner hears when it is cleaned. */
export function sizeOfPicture(bytes: Uint8Array): Size | undefined {
  try {
    const { width, height, orientation = 1 } = imageMeta(bytes);
    if (!(width > 0 && height > 0)) return undefined;
    const [across, down] = orientation >= FIRST_TURNED ? [height, width] : [width, height];
    return { width: Math.round(across), height: Math.round(down) };
  } catch {
    return undefined;
  }
}

export async function sizeOfPictureFile(files: Files, key: string): Promise<Size | undefined> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of (await files.getStream(key)) ?? []) {
      chunks.push(chunk);
      length += chunk.length;
      if (length >= HEAD_BYTES) break;
    }
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
  }
  return sizeOfPicture(Buffer.concat(chunks).subarray(0, HEAD_BYTES));
}
