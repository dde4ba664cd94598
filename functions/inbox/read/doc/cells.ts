// The colour of the table cell that a place in a .doc is in.
import { type Colour, windowsColour } from "../colours.js";
import type { Properties } from "./properties.js";
import { MARK } from "./text.js";

const ROW_END = 0x2417;
const TABLE_DEPTH = 0x6649;
/** Shading in the form of Word 97, and shading of the whole table. Neither is worked out. */
const OTHER_SHADING = [0xd609, 0xd660];
const TABLE_STYLE = 0x563a;
/** A cell's shading (a Shd) is the colour of its pattern, the colour behind that, and the pattern. */
const SHADING = { background: 4, pattern: 8, size: 10 };
const PATTERN = { none: 0, solid: 1, nil: 0xffff };

function colourOfCell(row: Properties, column: number, behind: Colour): Colour {
  const { cellShadings } = row;
  if (!cellShadings) return [...OTHER_SHADING, TABLE_STYLE].some((code) => row.has(code)) ? undefined : behind;
  const shading = cellShadings.subarray(column * SHADING.size, (column + 1) * SHADING.size);
  if (shading.length < SHADING.size) return undefined;
  const pattern = shading.readUInt16LE(SHADING.pattern);
  if (pattern === PATTERN.solid) return windowsColour(shading.readUInt32LE(0));
  const unshaded = row.has(TABLE_STYLE) ? undefined : behind;
  if (pattern === PATTERN.nil) return unshaded;
  return pattern === PATTERN.none ? (windowsColour(shading.readUInt32LE(SHADING.background)) ?? unshaded) : undefined;
}

/** Returns a function that gives a cell's colour. A row is described at its end, so the function looks ahead. */
export function cellColours(text: string, paragraphAt: (at: number) => Properties) {
  let row = { start: 0, end: -1, properties: new Map() as Properties };
  return (at: number, paragraph: Properties, column: number, behind: Colour): Colour => {
    if ((paragraph.get(TABLE_DEPTH) ?? 1) > 1) return undefined;
    if (at < row.start || at > row.end) {
      let end = text.indexOf(MARK.cellEnd, at);
      while (end >= 0 && !paragraphAt(end).get(ROW_END)) end = text.indexOf(MARK.cellEnd, end + 1);
      row =
        end < 0
          ? { start: at, end: text.length, properties: new Map() }
          : { start: at, end, properties: paragraphAt(end) };
    }
    return colourOfCell(row.properties, column, behind);
  };
}
