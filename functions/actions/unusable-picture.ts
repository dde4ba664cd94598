import { checkDecodes, openPicture } from "../content/pictures/decoder.js";
import { UnusablePictureError } from "../content/pictures/errors.js";
import { formatOf } from "../content/pictures/formats.js";
import { isPictureFile } from "../inbox/picture-files.js";
import type { Platform } from "../platform/seams.js";
import type { SentFile } from "./add-sent.js";

/** A form's answer must not wait for many large photos. The run looks at each of them again. */
const DECODING_MS = 10_000;

async function isUnusable(bytes: Buffer, mayDecode: boolean): Promise<boolean> {
  const format = formatOf(bytes);
  if (!format) return true;
  if (format === "svg" || !mayDecode) return false;
  try {
    await checkDecodes(await openPicture(bytes, format, "first"));
    return false;
  } catch (error) {
    if (error instanceof UnusablePictureError) return true;
    throw error;
  }
}

/** The first picture that could not be published, such as one that was cut off on its way. */
export async function findUnusablePicture({ now }: Platform, files: SentFile[]): Promise<SentFile | undefined> {
  const until = now() + DECODING_MS;
  for (const file of files) {
    if (isPictureFile(file.name) && (await isUnusable(Buffer.from(file.bytes), now() < until))) return file;
  }
  return undefined;
}
