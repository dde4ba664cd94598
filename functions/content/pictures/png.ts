import { crc32 } from "node:zlib";
import { checkDecodes, openPicture } from "./decoder.js";
import { damaged } from "./errors.js";

// sharp would drop a PNG's animation and gamma, and can make it much larger. So the chunks that draw it are copied.
const PIXEL_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
const APPEARANCE_CHUNKS = ["iCCP", "sRGB", "gAMA", "cHRM", "cICP", "mDCV", "cLLI", "sBIT", "pHYs"];
const ANIMATION_CHUNKS = ["acTL", "fcTL", "fdAT"];
const KEPT_CHUNKS = new Set([...PIXEL_CHUNKS, ...APPEARANCE_CHUNKS, ...ANIMATION_CHUNKS]);

const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const CHUNK_FRAME_BYTES = 12;
const UPRIGHT = 1;

/** Each chunk up to the one that ends the picture. */
function* chunksOf(png: Buffer): Generator<{ type: string; bytes: Buffer }> {
  let start = SIGNATURE_BYTES;
  while (start + CHUNK_FRAME_BYTES <= png.length) {
    const end = start + CHUNK_FRAME_BYTES + png.readUInt32BE(start);
    const type = png.toString("latin1", start + 4, start + 8);
    yield { type, bytes: png.subarray(start, end) };
    if (type === "IEND") return;
    start = end;
  }
  throw damaged();
}

/** An EXIF chunk whose only field is the orientation. */
function orientationChunk(orientation: number): Buffer {
  const tiffHeader = [0x4d, 0x4d, 0, 42, 0, 0, 0, 8];
  const fieldCount = [0, 1];
  const field = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0];
  const noMoreFields = [0, 0, 0, 0];
  const exif = Buffer.from([...tiffHeader, ...fieldCount, ...field, ...noMoreFields]);

  const chunk = Buffer.alloc(CHUNK_FRAME_BYTES + exif.length);
  chunk.writeUInt32BE(exif.length, 0);
  chunk.write("eXIf", 4);
  exif.copy(chunk, 8);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

export async function cleanPng(original: Buffer): Promise<Buffer> {
  const picture = await openPicture(original, "png");
  await checkDecodes(picture);
  const { orientation = UPRIGHT } = picture.header;

  const kept = [original.subarray(0, SIGNATURE_BYTES)];
  for (const { type, bytes } of chunksOf(original)) {
    if (KEPT_CHUNKS.has(type)) kept.push(bytes);
    if (type === "IHDR" && orientation !== UPRIGHT) kept.push(orientationChunk(orientation));
  }
  return Buffer.concat(kept);
}
