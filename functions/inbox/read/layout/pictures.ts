// Tells a picture that hides what is under it from one that lets it show, as a logo or a signature does.
import { PNG } from "pngjs";
import type { Fill } from "./covers.js";

const JPEG = "\xff\xd8\xff";
const PNG_SIGNATURE = "\x89PNG";
/** Places in a PNG's header. */
const HEADER = { width: 16, height: 20, colourType: 25, interlace: 28, end: 33 };
const HAS_ALPHA = 4;
/** How many pixels of one file's pictures are unpacked. */
const MOST_PIXELS = 40_000_000;
/** A screenshot has round corners and a shadow, but hides what is under it all the same. */
const OPAQUE_SHARE = 0.8;

/** Where the first JPEG or PNG starts in a record that has a short header of its own. */
export function pictureWithin(record: Buffer): Buffer | undefined {
  const head = record.toString("latin1", 0, 64);
  const start = Math.max(head.indexOf(JPEG), head.indexOf(PNG_SIGNATURE));
  return start < 0 ? undefined : record.subarray(start);
}

/** A GIF's control block has a flag for a transparent colour. */
function isOpaqueGif(bytes: Buffer): boolean {
  const control = bytes.indexOf("\x21\xf9\x04", 0, "latin1");
  return control < 0 || ((bytes[control + 3] ?? 0) & 1) === 0;
}

function opaqueShareOf(bytes: Buffer): number {
  try {
    const { data } = PNG.sync.read(bytes.subarray(0, bytes.lastIndexOf("IEND") + 8));
    let opaque = 0;
    for (let alpha = 3; alpha < data.length; alpha += 4) if ((data[alpha] ?? 0) > 230) opaque++;
    return opaque / (data.length / 4);
  } catch {
    // A picture that cannot be unpacked is not shown either.
    return 0;
  }
}

export type PictureFill = (name: unknown, load: () => Promise<Buffer | undefined> | Buffer | undefined) => Fill;

/** Returns a function that gives the fill of a picture in one file. Each `name` is unpacked at most once. */
export function pictureFills(): PictureFill {
  const known = new Map<unknown, Promise<boolean>>();
  let pixels = 0;

  function isOpaquePng(bytes: Buffer): boolean {
    const hasAlpha = ((bytes[HEADER.colourType] ?? 0) & HAS_ALPHA) !== 0 || bytes.includes("tRNS");
    if (!hasAlpha) return true;
    // pngjs sets no limit on what an interlaced picture unpacks to, and would obey a second header.
    if (bytes[HEADER.interlace] || bytes.includes("IHDR", HEADER.end)) return false;
    const size = bytes.readUInt32BE(HEADER.width) * bytes.readUInt32BE(HEADER.height);
    if (pixels + size > MOST_PIXELS) return false;
    pixels += size;
    return opaqueShareOf(bytes) >= OPAQUE_SHARE;
  }

  function isOpaque(bytes: Buffer | undefined): boolean {
    if (!bytes || bytes.length < HEADER.end) return false;
    const signature = bytes.toString("latin1", 0, 4);
    if (signature === PNG_SIGNATURE) return isOpaquePng(bytes);
    if (signature === "GIF8") return isOpaqueGif(bytes);
    return signature.startsWith(JPEG) || signature.startsWith("BM");
  }

  return (name, load) => ({
    colour: undefined,
    isOpaque() {
      const answer = known.get(name) ?? Promise.resolve(load()).then(isOpaque);
      known.set(name, answer);
      return answer;
    },
  });
}
