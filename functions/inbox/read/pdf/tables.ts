// A PDF has no tables, only lines whose cells stand below one another.
import type { Span } from "../blocks.js";
import { type Cell, type Line, textOfLine } from "./lines.js";
import { labelOf } from "./list-labels.js";

const MOST_COLUMNS = 64;

/** The columns of `header` that a cell overlaps. */
function columnsAbove({ start, end }: Cell, header: Line): number[] {
  return header.cells.flatMap((above, column) => (start < above.end && end > above.start ? [column] : []));
}

/** A line's cells in the columns of `header`, unless one of them has no clear place. */
function rowUnder(header: Line, line: Line): Span[][] | undefined {
  const row: Span[][] = header.cells.map(() => []);
  const fillsEveryColumn = line.cells.length === header.cells.length;
  for (const [index, cell] of line.cells.entries()) {
    const above = columnsAbove(cell, header);
    if (above.length > 1) return undefined;
    // A figure that is set to the right may miss its short heading. In a full row its place is clear all the same.
    const column = fillsEveryColumn ? index : above[0];
    if (column === undefined) return undefined;
    const isTaken = Boolean(row[column]?.length);
    if (isTaken) return undefined;
    row[column] = cell.spans;
  }
  return row;
}

/** The gap after a bullet may be as wide as that between cells. */
const mayBeRow = (line: Line) => line.cells.length > 1 && !labelOf(textOfLine(line));

/** The rows of the table that starts at a line, if one does. */
export function tableAt(lines: Line[], start: number): Span[][][] | undefined {
  const header = lines[start];
  if (!header || header.cells.length > MOST_COLUMNS) return undefined;
  const rows: Span[][][] = [];
  let line: Line | undefined = header;
  while (line && mayBeRow(line)) {
    const row = rowUnder(header, line);
    if (!row) break;
    rows.push(row);
    line = lines[start + rows.length];
  }
  return rows.length > 1 ? rows : undefined;
}
