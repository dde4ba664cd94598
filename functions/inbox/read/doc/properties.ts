// A .doc gives all formatting as lists of properties (grpprl), each a code (sprm) followed by its value.
import { afterByteLength } from "./binary.js";

/** Values by code. A table row's cells have more to them than one number. */
export type Properties = Map<number, number> & { cellEdges?: number[]; cellShadings?: Buffer };

export const STYLE = 0x4600;
export const SHADING = { character: 0xca71, paragraph: 0xc64d };
const TABLE_DEFINITION = 0xd608;
const CELL_SHADINGS = 0xd612;

const CODE_SIZE = 2;
/** The value starts with its own length. */
const VARIABLE = 0;
/** The size of a value in bytes, by the top three bits of its code. */
const VALUE_SIZES = [1, 1, 2, 4, 2, 2, VARIABLE, 3];
/** Stands in for a value of variable size that is not read. */
const PRESENT = 1;

/** Offsets in a shading's value: its length, then the colours of its pattern and its background. */
const SHADING_VALUE = { background: 5, backgroundEnd: 9 };
/** Offsets in a table definition's value: its length, the number of cells, the row's left edge, each right edge. */
const TABLE_VALUE = { cellCount: 2, rightEdges: 5 };

/** A value of two bytes that may be negative. */
export const signed = (value = 0) => (value << 16) >> 16;

const fixedSizeOf = (code: number) => VALUE_SIZES[code >> 13] ?? VARIABLE;

/** Includes the length that the value starts with. */
function variableSizeAt(bytes: Buffer, at: number, code: number): number {
  const lowByte = bytes[at] ?? 0;
  // Only a table definition has a length of two bytes. That length counts one of the two already.
  const highByte = code === TABLE_DEFINITION ? (bytes[at + 1] ?? 0) : 0;
  return 1 + lowByte + 256 * highByte;
}

/** A shading is given as its background colour. */
function variableValueAt(bytes: Buffer, at: number, code: number): number {
  const isShading = code === SHADING.character || code === SHADING.paragraph;
  const isComplete = at + SHADING_VALUE.backgroundEnd <= bytes.length;
  return isShading && isComplete ? bytes.readUInt32LE(at + SHADING_VALUE.background) : PRESENT;
}

function cellEdgesAt(bytes: Buffer, at: number): number[] {
  const count = bytes.readUInt8(at + TABLE_VALUE.cellCount);
  return Array.from({ length: count }, (_, cell) => bytes.readInt16LE(at + TABLE_VALUE.rightEdges + 2 * cell));
}

export function properties(bytes: Buffer): Properties {
  const found: Properties = new Map();
  let at = 0;
  while (at + CODE_SIZE < bytes.length) {
    const code = bytes.readUInt16LE(at);
    at += CODE_SIZE;
    const size = fixedSizeOf(code);
    if (size === VARIABLE) {
      found.set(code, variableValueAt(bytes, at, code));
      if (code === TABLE_DEFINITION) found.cellEdges = cellEdgesAt(bytes, at);
      if (code === CELL_SHADINGS) found.cellShadings = afterByteLength(bytes, at);
      at += variableSizeAt(bytes, at, code);
    } else {
      if (at + size <= bytes.length) found.set(code, bytes.readUIntLE(at, size));
      at += size;
    }
  }
  return found;
}
