import type { Metadata, Sharp } from "sharp";
import { checkAvifCanBeKept } from "./avif.js";
import { type OpenPicture, openPicture, orDamaged } from "./decoder.js";

type PhotoFormat = "jpeg" | "webp" | "avif";
type Encoding = (image: Sharp) => Sharp;

// A file does not say at what quality it was saved. So these are tried in turn, until one is about the original's size.
const JPEG_QUALITIES = [92, 85, 75, 60];
const WEBP_QUALITIES = [90, 80, 65];
const AVIF_QUALITIES = [80, 70, 55];
const ALLOWED_GROWTH = 1.25;
/** A small picture never loses quality over this many bytes. */
const ALLOWED_EXTRA_BYTES = 4096;

function jpegEncodings(header: Metadata): Encoding[] {
  const chromaSubsampling = header.chromaSubsampling === "4:2:0" ? "4:2:0" : "4:4:4";
  const progressive = header.isProgressive;
  return JPEG_QUALITIES.map((quality) => (image) => image.jpeg({ quality, chromaSubsampling, progressive }));
}

function webpEncodings(original: Buffer): Encoding[] {
  const lossy: Encoding[] = WEBP_QUALITIES.map((quality) => (image) => image.webp({ quality, smartSubsample: true }));
  const hasLosslessFrame = original.includes("VP8L");
  return hasLosslessFrame ? [(image) => image.webp({ lossless: true }), ...lossy] : lossy;
}

function avifEncodings({ bitsPerSample }: Metadata): Encoding[] {
  const bitdepth = bitsPerSample === 10 || bitsPerSample === 12 ? bitsPerSample : 8;
  // More effort takes many times as long, and saves little.
  return AVIF_QUALITIES.map((quality) => (image) => image.avif({ quality, bitdepth, effort: 0 }));
}

/** From the best to the smallest. */
function encodingsFor(format: PhotoFormat, original: Buffer, header: Metadata): Encoding[] {
  if (format === "jpeg") return jpegEncodings(header);
  return format === "webp" ? webpEncodings(original) : avifEncodings(header);
}

/** The pixels as a viewer shows them. sharp writes no metadata but what it is told to keep. */
function asShown({ image, header }: OpenPicture): Sharp {
  const upright = image.clone().autoOrient();
  // A profile for print does not fit the RGB that is written, so its colours are converted to sRGB.
  if (header.space === "cmyk") return upright;
  return upright.keepIccProfile().toColourspace(header.space);
}

/** Encodes a picture again in its own format, upright, with its colour profile and nothing else. */
export async function cleanPhoto(original: Buffer, format: PhotoFormat): Promise<Buffer> {
  if (format === "avif") checkAvifCanBeKept(original);
  const picture = await openPicture(original, format);
  const allowedBytes = original.length * ALLOWED_GROWTH + ALLOWED_EXTRA_BYTES;
  let encoded: Buffer = Buffer.alloc(0);
  for (const encode of encodingsFor(format, original, picture.header)) {
    encoded = await orDamaged(encode(asShown(picture)).toBuffer());
    if (encoded.length <= allowedBytes) break;
  }
  // The WebAssembly build gives a view of its shared memory, which `fetch` refuses to send.
  return Buffer.from(encoded);
}
