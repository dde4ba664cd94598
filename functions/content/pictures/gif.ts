import { checkDecodes, openPicture } from "./decoder.js";
import { damaged } from "./errors.js";

// sharp would choose each frame's colours anew, and can make a GIF much larger. So the blocks that draw it are copied.

const FRAME = 0x2c;
const EXTENSION = 0x21;
const TRAILER = 0x3b;
const FRAME_TIMING = 0xf9;
const APPLICATION = 0xff;
/** The applications that say how often an animation plays, and the one that holds a colour profile. */
const KEPT_APPLICATIONS = ["NETSCAPE2.0", "ANIMEXTS1.0", "ICCRGBG1012"];

const SCREEN = { bytes: 13, flagsAt: 10 };
const FRAME_HEADER = { bytes: 10, flagsAt: 9 };

function byteAt(gif: Buffer, position: number): number {
  const byte = gif[position];
  if (byte === undefined) throw damaged();
  return byte;
}

function paletteBytes(flags: number): number {
  const hasPalette = (flags & 0x80) !== 0;
  const colours = 2 << (flags & 0x07);
  return hasPalette ? colours * 3 : 0;
}

/** Data comes in pieces that each start with their length, up to an empty one. */
function endOfData(gif: Buffer, start: number): number {
  let position = start;
  while (byteAt(gif, position) > 0) position += 1 + byteAt(gif, position);
  return position + 1;
}

function endOfBlock(gif: Buffer, start: number): number {
  if (gif[start] === EXTENSION) return endOfData(gif, start + 2);
  if (gif[start] !== FRAME) throw damaged();
  const palette = paletteBytes(byteAt(gif, start + FRAME_HEADER.flagsAt));
  const codeSizeByte = 1;
  return endOfData(gif, start + FRAME_HEADER.bytes + palette + codeSizeByte);
}

function affectsAppearance(block: Buffer): boolean {
  const [kind, label] = block;
  if (kind === FRAME || label === FRAME_TIMING) return true;
  return label === APPLICATION && KEPT_APPLICATIONS.includes(block.toString("latin1", 3, 14));
}

export async function cleanGif(original: Buffer): Promise<Buffer> {
  await checkDecodes(await openPicture(original, "gif"));

  let start = SCREEN.bytes + paletteBytes(byteAt(original, SCREEN.flagsAt));
  const kept = [original.subarray(0, start)];
  // Some programs leave out the trailer, and browsers do not miss it.
  while (start < original.length && original[start] !== TRAILER) {
    const block = original.subarray(start, endOfBlock(original, start));
    if (affectsAppearance(block)) kept.push(block);
    start += block.length;
  }
  return Buffer.concat([...kept, Buffer.of(TRAILER)]);
}
