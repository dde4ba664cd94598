// The structures of a Word 97-2003 file, under the names that the [MS-DOC] specification gives them.
import { decodeAs } from "../legacy-encoding.js";
import { budget, MAX_CHARACTERS, refusal } from "../limits.js";

export interface Streams {
  word: Buffer;
  table: Buffer;
  data: Buffer | undefined;
}

/** Operands by property code (sprm). */
export type Properties = Map<number, number> & { cellEdges?: number[]; cellShadings?: Buffer };

const PAGE = 512;
const HUGE_PAPX = 0x6646;
const TABLE_DEFINITION = 0xd608;
const CELL_SHADINGS = 0xd612;
export const SHADING = { character: 0xca71, paragraph: 0xc64d };
export const STYLE = 0x4600;

/** The structure in the table stream whose place and length the file's header holds at `offset`. */
export function structure({ word, table }: Streams, offset: number): Buffer {
  const start = word.readUInt32LE(offset);
  const length = word.readUInt32LE(offset + 4);
  if (length > 0 && start + length > table.length) throw refusal("damaged");
  return table.subarray(start, start + length);
}

/** A Plc: n + 1 positions, then n records of `size` bytes. */
export function ranges(plc: Buffer, size: number): { start: number; end: number; record: Buffer }[] {
  const count = Math.max(Math.floor((plc.length - 4) / (4 + size)), 0);
  if (count > MAX_CHARACTERS) throw refusal("tooLong");
  return Array.from({ length: count }, (_, index) => ({
    start: plc.readUInt32LE(index * 4),
    end: plc.readUInt32LE(index * 4 + 4),
    record: plc.subarray((count + 1) * 4 + index * size).subarray(0, size),
  }));
}

/** A grpprl. An operand of variable length is given as 1, and a shading as its background colour. */
export function properties(bytes: Buffer): Properties {
  const found: Properties = new Map();
  for (let at = 0; at + 2 < bytes.length; ) {
    const code = bytes.readUInt16LE(at);
    const fixed = [1, 1, 2, 4, 2, 2, 0, 3][code >> 13] ?? 0;
    if (fixed && at + 2 + fixed <= bytes.length) found.set(code, bytes.readUIntLE(at + 2, fixed));
    if (!fixed)
      found.set(
        code,
        Object.values(SHADING).includes(code) && at + 11 <= bytes.length ? bytes.readUInt32LE(at + 7) : 1,
      );
    if (code === TABLE_DEFINITION)
      found.cellEdges = Array.from({ length: bytes.readUInt8(at + 4) }, (_, cell) =>
        bytes.readInt16LE(at + 7 + 2 * cell),
      );
    if (code === CELL_SHADINGS) found.cellShadings = bytes.subarray(at + 3, at + 3 + bytes.readUInt8(at + 2));
    at += 2 + (fixed || 1 + (bytes[at + 2] ?? 0) + (code === TABLE_DEFINITION ? (bytes[at + 3] ?? 0) << 8 : 0));
  }
  return found;
}

/** All the text, put together from its pieces, and where in the file each character is. */
export function characters(streams: Streams): { text: string; places: number[] } {
  const clx = structure(streams, 0x1a2);
  let at = 0;
  while (clx[at] === 1) at += 3 + clx.readUInt16LE(at + 1);
  if (clx[at] !== 2) throw refusal("damaged");
  const spend = budget(5 * MAX_CHARACTERS, "tooLong");
  const places: number[] = [];
  const pieces = ranges(clx.subarray(at + 5), 8).map(({ start, end, record }) => {
    const fc = record.readUInt32LE(2);
    const width = fc & 0x40000000 ? 1 : 2;
    const place = width === 1 ? (fc & 0x3fffffff) >>> 1 : fc;
    const bytes = streams.word.subarray(place, place + (end - start) * width);
    if (start !== places.length || bytes.length !== (end - start) * width) throw refusal("damaged");
    spend(end - start);
    for (let index = 0; index < bytes.length; index += width) places.push(place + index);
    return width === 1 ? decodeAs(bytes, "windows-1252") : bytes.toString("utf16le");
  });
  return { text: pieces.join(""), places };
}

function paragraphProperties(page: Buffer, at: number, data: Buffer | undefined): Properties {
  const size = page.readUInt8(at);
  const bytes = size
    ? page.subarray(at + 1, at + 2 * size)
    : page.subarray(at + 2, at + 2 + 2 * page.readUInt8(at + 1));
  const found = properties(bytes.subarray(2));
  const huge = found.get(HUGE_PAPX);
  const all =
    huge !== undefined && data ? properties(data.subarray(huge + 2, huge + 2 + data.readUInt16LE(huge))) : found;
  return all.set(STYLE, bytes.readUInt16LE(0));
}

/** Returns a function that gives the properties of the character or paragraph at a place in the file. */
export function formatting(streams: Streams, of: "character" | "paragraph"): (place: number) => Properties {
  const pages = ranges(structure(streams, of === "character" ? 0xfa : 0x102), 4);
  let last = { start: 0, end: 0, found: new Map() as Properties };
  return (place) => {
    if (place >= last.start && place < last.end) return last.found;
    let [low, high] = [0, pages.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (place < (pages[middle]?.end ?? 0)) high = middle;
      else low = middle + 1;
    }
    const offset = ((pages[low]?.record.readUInt32LE(0) ?? 0) & 0x3fffff) * PAGE;
    const page = streams.word.subarray(offset, offset + PAGE);
    const size = of === "character" ? 1 : 13;
    const count = page.readUInt8(PAGE - 1);
    const runs = ranges(page.subarray(0, 4 + count * (4 + size)), size);
    // LibreOffice may leave the very last paragraph mark without formatting.
    if (of === "character" && low === pages.length - 1 && place === runs.at(-1)?.end) return new Map();
    const run = runs.find(({ end }) => place < end);
    // Without its formatting, hidden text cannot be told from the rest.
    if (!run || place < run.start) throw refusal("damaged");
    const at = run.record.readUInt8(0) * 2;
    let found: Properties = new Map();
    if (at && of === "paragraph") found = paragraphProperties(page, at, streams.data);
    else if (at) found = properties(page.subarray(at + 1, at + 1 + page.readUInt8(at)));
    last = { start: run.start, end: run.end, found };
    return found;
  };
}
