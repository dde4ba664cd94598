import { UnusablePictureError } from "./errors.js";
import { formatOf } from "./formats.js";
import { cleanGif } from "./gif.js";
import { checkFileSize } from "./limits.js";
import { cleanPhoto } from "./photo.js";
import { cleanPng } from "./png.js";

export { cleanDataUrl, decodeDataUrl, replaceDataUrlsInCss } from "./data-urls.js";
export { checkFileSize, UnusablePictureError };

/**
 * A picture that looks the same, in the same format, without its metadata. Throws `UnusablePictureError` otherwise.
 * A large photo takes most of a Lambda function's memory, so clean one picture at a time.
 */
export async function cleanPicture(picture: Uint8Array): Promise<Buffer> {
  checkFileSize(picture.length);
  const bytes = Buffer.from(picture.buffer, picture.byteOffset, picture.length);
  const format = formatOf(bytes);
  switch (format) {
    case "jpeg":
    case "webp":
    case "avif":
      return cleanPhoto(bytes, format);
    case "png":
      return cleanPng(bytes);
    case "gif":
      return cleanGif(bytes);
    case "svg": {
      const { cleanSvg } = await import("./svg.js");
      return cleanSvg(bytes, cleanPicture);
    }
    case undefined:
      throw new UnusablePictureError("is not a JPEG, PNG, WebP, GIF, AVIF or SVG picture. Save it as one of them.");
  }
}
