import { UnusablePictureError } from "./errors.js";
import type { RasterFormat } from "./formats.js";

// These keep the work on any one picture inside a Lambda function's 1,536 MB and well inside its time.

const MAX_FILE_MB = 50;
export const MAX_SVG_MB = 10;

/** Of one frame. WebP and AVIF need several times JPEG's memory for a pixel. */
const MAX_MEGAPIXELS: Record<RasterFormat, number> = { jpeg: 52, png: 52, gif: 52, webp: 17, avif: 13 };
/** Of all frames that are encoded again. */
const MAX_ANIMATION_MEGAPIXELS = 100;

export function checkFileSize(bytes: number, maxMb = MAX_FILE_MB): void {
  if (bytes > maxMb * 2 ** 20) throw new UnusablePictureError(`is larger than ${maxMb} MB. Save a smaller copy.`);
}

export function checkPixels(format: RasterFormat, pixelsInFrame: number, frames = 1): void {
  const maxMegapixels = MAX_MEGAPIXELS[format];
  if (pixelsInFrame > maxMegapixels * 1e6) {
    throw new UnusablePictureError(`has more than ${maxMegapixels} megapixels. Save a smaller copy.`);
  }
  if (pixelsInFrame * frames > MAX_ANIMATION_MEGAPIXELS * 1e6) {
    throw new UnusablePictureError(
      `has more than ${MAX_ANIMATION_MEGAPIXELS} megapixels in all its frames. Save a smaller or shorter copy.`,
    );
  }
}
