// The picture for a shared link to a page that has none: the icon's rising sun, in the site's accent. It has two
// colours, and written as such a PNG it takes a hundredth of the time that an image library needs to load.

import { crc32, deflateSync } from "node:zlib";

const [WIDTH, HEIGHT] = [1200, 630];
const SUN = { radius: 190, foot: 380 };
const HORIZON = { halfWidth: 240, top: 420, bottom: 455 };
const [BITS_PER_PIXEL, WITH_PALETTE] = [8, 3];

function chunk(type: string, data: Buffer): Buffer {
  const named = Buffer.concat([Buffer.from(type), data]);
  const whole = Buffer.alloc(named.length + 8);
  whole.writeUInt32BE(data.length);
  named.copy(whole, 4);
  whole.writeUInt32BE(crc32(named), named.length + 4);
  return whole;
}

/** How far the white reaches to each side of the middle in this row. */
function halfWidthAt(row: number): number {
  if (row >= HORIZON.top && row < HORIZON.bottom) return HORIZON.halfWidth;
  const height = SUN.foot - row;
  return height > 0 && height < SUN.radius ? Math.round(Math.sqrt(SUN.radius ** 2 - height ** 2)) : 0;
}

/** `accent` is #abc or #aabbcc. */
export function sharePicture(accent: string): Buffer {
  // Each row opens with a byte for its filter, which is none.
  const rows = Buffer.alloc((WIDTH + 1) * HEIGHT);
  for (let row = 0; row < HEIGHT; row++) {
    const middle = row * (WIDTH + 1) + 1 + WIDTH / 2;
    rows.fill(1, middle - halfWidthAt(row), middle + halfWidthAt(row));
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, BITS_PER_PIXEL, WITH_PALETTE, 0, 0, 0]);
  header.writeUInt32BE(WIDTH, 0);
  header.writeUInt32BE(HEIGHT, 4);
  const digits = accent.length === "#abc".length ? accent.slice(1).replace(/./g, "$&$&") : accent.slice(1);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    chunk("PLTE", Buffer.from(`${digits}ffffff`, "hex")),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
