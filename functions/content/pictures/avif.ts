import { UnusablePictureError } from "./errors.js";

// An AVIF may name its colours by these codes of ITU-T H.273, and have no profile. sharp takes them all for sRGB.
const PRIMARIES_LIKE_SRGB = { bt709: 1, unspecified: 2, pal: 5, ntsc: 6 };
const TRANSFERS_UNLIKE_SRGB = { linear: 8, pq: 16, hlg: 18 };
const COLOUR_CODES_BOX = "colrnclx";

function hasColoursBeyondSrgb(header: Buffer): boolean {
  const box = header.indexOf(COLOUR_CODES_BOX);
  const codes = box + COLOUR_CODES_BOX.length;
  if (box < 0 || codes + 4 > header.length) return false;
  const primaries = header.readUInt16BE(codes);
  const transfer = header.readUInt16BE(codes + 2);
  if (Object.values(TRANSFERS_UNLIKE_SRGB).includes(transfer)) return true;
  const hasProfile = header.includes("colrprof") || header.includes("colrrICC");
  return !hasProfile && !Object.values(PRIMARIES_LIKE_SRGB).includes(primaries);
}

/** Refuses the two kinds of AVIF that would not look the same after sharp has encoded them again. */
export function checkAvifCanBeKept(avif: Buffer): void {
  const brands = avif.subarray(0, avif.readUInt32BE(0));
  if (brands.includes("avis")) {
    throw new UnusablePictureError("is an animated AVIF, whose frames cannot be kept. Save it as WebP or GIF.");
  }
  if (hasColoursBeyondSrgb(avif)) {
    throw new UnusablePictureError("is an HDR or wide-gamut AVIF, whose colours cannot be kept. Save it as JPEG.");
  }
}
