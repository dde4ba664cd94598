// Makes a new file of the pixels that a document shows. Nothing else of the original gets into it.
import type { Region, Sharp } from "sharp";
import { openPicture, orDamaged } from "../../content/pictures/decoder.js";
import { formatOf, type RasterFormat } from "../../content/pictures/formats.js";
import { checkFileSize } from "../../content/pictures/limits.js";
import type { Edits, FoundPicture, Size } from "../read/found-picture.js";
import { shownRegion } from "./crop.js";
import { unusable } from "./reasons.js";

const LONGEST_SIDE = 1600;
const MAX_BYTES = 1_000_000;
const WHITE = "#ffffff";
const CHANNELS = 3;
/** In a screenshot or drawing, at least this share of the pixels is exactly like the one before. */
const FLAT_SHARE = 0.6;

/** A picture whose header has been read. */
export interface Original {
  image: Sharp;
  format: RasterFormat;
  region: Region;
  isWhole: boolean;
  edits: Edits;
}

export interface Redrawn {
  bytes: Buffer;
  extension: "jpg" | "png";
}

interface Pixels extends Size {
  data: Buffer;
}

interface Encoding {
  extension: Redrawn["extension"];
  apply(image: Sharp): Sharp;
}

const fitInto = (side: number) => ({ width: side, height: side, fit: "inside", withoutEnlargement: true }) as const;
const jpeg = (quality: number, side = LONGEST_SIDE): Encoding => ({
  extension: "jpg",
  apply: (image) => image.resize(fitInto(side)).jpeg({ quality }),
});
// Each list runs from the best to the smallest. Even pure noise fits with the last.
const FOR_PHOTOS = [jpeg(85), jpeg(70), jpeg(60, 1200), jpeg(50, 800)];
const FOR_DRAWINGS: Encoding[] = [
  { extension: "png", apply: (image) => image.resize(fitInto(LONGEST_SIDE)).png() },
  ...FOR_PHOTOS,
];

export async function openOriginal(picture: FoundPicture, bytes: Buffer): Promise<Original> {
  checkFileSize(bytes.length);
  const format = formatOf(bytes);
  if (!format || format === "svg") throw unusable("format");
  const { edits = {} } = picture;
  const { image, header } = await openPicture(bytes, format, "first");
  const { width, height } = edits.ignoresExif ? header : header.autoOrient;
  const region = shownRegion(picture, bytes, { width, height });
  const isWhole = region.width === width && region.height === height;
  return { image: edits.ignoresExif ? image : image.autoOrient(), format, region, isWhole, edits };
}

async function decode({ image, region, isWhole }: Original): Promise<Pixels> {
  // A JPEG that is not cropped can be scaled while it is decoded, which is much faster.
  const cropped = isWhole ? image : image.extract(region);
  const opaque = cropped.resize(fitInto(LONGEST_SIDE)).flatten({ background: WHITE }).toColourspace("srgb");
  const { data, info } = await orDamaged(opaque.raw().toBuffer({ resolveWithObject: true }));
  return { data, width: info.width, height: info.height };
}

function whitenCorners({ data, width, height }: Pixels, corners: Size): void {
  const across = corners.width * width;
  const down = corners.height * height;
  for (let row = 0; row < height; row++) {
    const fromEdge = Math.min(row, height - 1 - row);
    if (fromEdge >= down) continue;
    const inset = Math.ceil(across * (1 - Math.sqrt(1 - (1 - fromEdge / down) ** 2)));
    const start = row * width * CHANNELS;
    const end = start + width * CHANNELS;
    data.fill(255, start, start + inset * CHANNELS);
    data.fill(255, end - inset * CHANNELS, end);
  }
}

/** The share of the pixels that are exactly like the one before. */
function flatShareOf({ data }: Pixels): number {
  let alike = 0;
  for (let at = CHANNELS; at < data.length; at += CHANNELS) {
    if (data[at] === data[at - 3] && data[at + 1] === data[at - 2] && data[at + 2] === data[at - 1]) alike++;
  }
  return alike / (data.length / CHANNELS - 1);
}

async function imageOf({ data, width, height }: Pixels): Promise<Sharp> {
  const { default: sharp } = await import("sharp");
  return sharp(data, { raw: { width, height, channels: CHANNELS } });
}

/** sharp mirrors before it turns, as the documents do. */
async function turned(pixels: Pixels, { isMirrored = false, turn = 0 }: Edits): Promise<Pixels> {
  if (!isMirrored && !turn) return pixels;
  const image = (await imageOf(pixels)).flop(isMirrored).rotate(turn, { background: WHITE });
  const { data, info } = await orDamaged(image.raw().toBuffer({ resolveWithObject: true }));
  return { data, width: info.width, height: info.height };
}

export async function redraw(original: Original): Promise<Redrawn> {
  const { edits, format } = original;
  const pixels = await decode(original);
  const flatShare = flatShareOf(pixels);
  if (flatShare === 1) throw unusable("blank");
  if (edits.corners) whitenCorners(pixels, edits.corners);
  const shown = await turned(pixels, edits);

  const isDrawing = format !== "jpeg" && flatShare >= FLAT_SHARE;
  for (const { extension, apply } of isDrawing ? FOR_DRAWINGS : FOR_PHOTOS) {
    const bytes = await orDamaged(apply(await imageOf(shown)).toBuffer());
    if (bytes.length < MAX_BYTES) return { bytes, extension };
  }
  throw unusable("missing");
}
