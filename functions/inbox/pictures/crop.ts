// Works out which of a picture's pixels its document shows.
import type { Region } from "sharp";
import { formatOf } from "../../content/pictures/formats.js";
import type { FoundPicture, Sides, Size } from "../read/found-picture.js";
import { unusable } from "./reasons.js";

const POINTS_PER_INCH = 72;
const SCREEN_DPI = 96;
/** What LibreOffice takes for a JPEG that states no resolution. */
const PHOTO_DPI = 300;
const CENTIMETRES_PER_INCH = 2.54;
/** By how much the proportions of a crop may differ from those of its frame. */
const PROPORTION_TOLERANCE = 0.03;
const UNCROPPED: Sides = { left: 0, top: 0, right: 0, bottom: 0 };

/** Places in the JFIF segment that opens a JPEG, and in a PNG's pHYs chunk from its name on. */
const JFIF = { name: 6, unit: 13, density: 14, perInch: 1, perCentimetre: 2 };
const PHYS = { density: 4, unit: 12, perMetre: 1 };

/** The resolution that LibreOffice goes by. sharp prefers the one in the EXIF data, and invents one if there is none. */
function statedDpi(bytes: Buffer): number | undefined {
  if (bytes.toString("latin1", JFIF.name, JFIF.name + 4) === "JFIF") {
    const density = bytes.readUInt16BE(JFIF.density);
    if (bytes[JFIF.unit] === JFIF.perInch) return density;
    return bytes[JFIF.unit] === JFIF.perCentimetre ? density * CENTIMETRES_PER_INCH : undefined;
  }
  const chunk = bytes.subarray(0, Math.max(bytes.indexOf("IDAT"), 0)).indexOf("pHYs");
  if (chunk < 0 || bytes[chunk + PHYS.unit] !== PHYS.perMetre) return undefined;
  return (bytes.readUInt32BE(chunk + PHYS.density) / 100) * CENTIMETRES_PER_INCH;
}

function asShares({ left, top, right, bottom }: Sides, pixels: Size, dpi: number): Sides {
  const width = (pixels.width / dpi) * POINTS_PER_INCH;
  const height = (pixels.height / dpi) * POINTS_PER_INCH;
  return { left: left / width, top: top / height, right: right / width, bottom: bottom / height };
}

function fitsFrame({ left, top, right, bottom }: Sides, pixels: Size, frame: Partial<Size>): boolean {
  if (!frame.width || !frame.height || left + right >= 1) return false;
  const proportion = (pixels.width * (1 - left - right)) / (pixels.height * (1 - top - bottom));
  return Math.abs(proportion / (frame.width / frame.height) - 1) <= PROPORTION_TOLERANCE;
}

/** Programs disagree on a picture's printed size, so a crop in points counts only if the result fits its frame. */
function cropOf({ edits = {}, shownSize }: FoundPicture, bytes: Buffer, pixels: Size): Sides {
  const { crop = UNCROPPED, cropInPoints } = edits;
  if (!cropInPoints) return crop;
  const usualDpi = formatOf(bytes) === "jpeg" ? PHOTO_DPI : SCREEN_DPI;
  const candidates = [statedDpi(bytes) || usualDpi, SCREEN_DPI].map((dpi) => asShares(cropInPoints, pixels, dpi));
  const fitting = shownSize && candidates.find((candidate) => fitsFrame(candidate, pixels, shownSize));
  if (!fitting) throw unusable("unclearCrop");
  return fitting;
}

/** Keeps a cut of exactly 30 pixels from being rounded up to 31. */
const ROUNDING_ERROR = 0.01;

/** A pixel that is partly cut off goes whole. */
export function shownRegion(picture: FoundPicture, bytes: Buffer, pixels: Size): Region {
  const crop = cropOf(picture, bytes, pixels);
  const cut = (share: number, length: number) => Math.max(Math.ceil(share * length - ROUNDING_ERROR), 0);
  const left = cut(crop.left, pixels.width);
  const top = cut(crop.top, pixels.height);
  const width = pixels.width - left - cut(crop.right, pixels.width);
  const height = pixels.height - top - cut(crop.bottom, pixels.height);
  const leavesSomething = width > 0 && height > 0;
  if (!leavesSomething) throw unusable("unclearCrop");
  return { left, top, width, height };
}
