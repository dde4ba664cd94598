import type { Metadata, Sharp } from "sharp";
import { damaged } from "./errors.js";
import type { RasterFormat } from "./formats.js";
import { checkPixels } from "./limits.js";

const ALLOWED_LOADERS = [
  "VipsForeignLoadJpegBuffer",
  "VipsForeignLoadPngBuffer",
  "VipsForeignLoadNsgifBuffer",
  "VipsForeignLoadWebpBuffer",
  "VipsForeignLoadHeifBuffer",
];

/** The library is 9 MB of WebAssembly, so it loads with the first picture. */
export async function loadSharp() {
  const { default: sharp } = await import("sharp");
  // Above all this keeps out the SVG loader, which can read other files.
  sharp.block({ operation: ["VipsForeignLoad"] });
  sharp.unblock({ operation: ALLOWED_LOADERS });
  // No picture is read twice, so the cache would only hold on to memory.
  sharp.cache(false);
  return sharp;
}

export interface OpenPicture {
  /** Nothing is decoded until an output is asked for. */
  image: Sharp;
  header: Metadata;
}

/** Awaits the library's work on a picture. Its complaints say little that an owner could act on. */
export async function orDamaged<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    throw damaged(cause);
  }
}

/** Reads a picture's header, and refuses one that is too large to decode. */
export async function openPicture(
  bytes: Buffer,
  format: RasterFormat,
  frames: "all" | "first" = "all",
): Promise<OpenPicture> {
  const sharp = await loadSharp();
  // Only WebP's frames are encoded again. The other pages of an AVIF are not frames, and no browser shows them.
  const animated = format === "webp" && frames === "all";
  // Many cameras write files that draw a warning, and that every browser shows.
  const image = sharp(bytes, { animated, failOn: "error", limitInputPixels: false });
  const header = await orDamaged(image.metadata());
  const frameHeight = header.pageHeight ?? header.height;
  checkPixels(format, header.width * frameHeight, animated ? header.pages : 1);
  return { image, header };
}

/** Decodes every row of the first frame, and keeps none. */
export async function checkDecodes({ image }: OpenPicture): Promise<void> {
  await orDamaged(image.resize(1, 1, { fit: "fill", kernel: "linear" }).raw().toBuffer());
}
