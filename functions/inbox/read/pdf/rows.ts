// Gathers the lines of one row of a table. Most programs draw a row cell by cell, each cell with all of its lines.
import { type Span, textOf } from "../blocks.js";
import { type Cell, isBelow, type Line, overlaps, type Stretch } from "./lines.js";

export interface RowCell extends Stretch {
  lines: Span[][];
  /** As that of the piece it starts with. */
  rule?: number;
  /** The baselines of its first and last line. */
  top: number;
  bottom: number;
}

export interface Row {
  cells: RowCell[];
  /** The index of the first line after it. */
  next: number;
  top: number;
  bottom: number;
  size: number;
}

/** A row with the column of each of its cells. */
export interface PlacedRow {
  row: Row;
  places: number[];
}

/** A taller cell is taken for a column of the page. */
const MOST_LINES_IN_CELL = 14;
export const MOST_CELLS = 64;
// These are in font sizes.
const NARROWEST_PITCH = 0.9;
const WIDEST_PITCH_IN_CELL = 1.55;
/** Baselines that are nearer than this count as level. */
const LEVEL = 0.3;
const LEAST_GAP = 0.35;
/** How far above its left neighbour a cell may start, if the row's cells are centred or set at the bottom. */
const HIGHEST_RISE = 8;

const FIGURE = /^[^\p{L}]*\p{Nd}[^\p{L}]*$/u;

const rowCellOf = ({ spans, start, end, rule }: Cell, y: number): RowCell => ({
  lines: [spans],
  rule,
  start,
  end,
  top: y,
  bottom: y,
});

/** Whether a line goes back up, to start the next cell on the right. */
function startsNextCell(line: Line, head: Cell, last: RowCell, first: RowCell): boolean {
  const middle = (last.top + last.bottom) / 2;
  const isLevel = line.y < middle + LEVEL * line.size && line.y > last.top - HIGHEST_RISE * line.size;
  // Cells that are merged with the row below stand lower than those between them.
  const isLevelWithFirst = Math.abs(line.y - (first.top + first.bottom) / 2) < LEVEL * line.size;
  return head.start > last.end + LEAST_GAP * line.size && (isLevel || isLevelWithFirst);
}

function continuesCell(line: Line, head: Cell, cells: RowCell[], rowPitch: number): boolean {
  const [last, left] = [cells.at(-1), cells.at(-2)];
  if (!last || last.lines.length >= MOST_LINES_IN_CELL) return false;
  const pitch = (line.y - last.bottom) / line.size;
  const isUnder = pitch > LEVEL && pitch < WIDEST_PITCH_IN_CELL && overlaps(head, last);
  const staysInColumn = !left || head.start > left.end;
  // Further cells start on a cell's later line if the row is centred or set at the bottom. Otherwise it is the next row.
  const isCentred = left !== undefined && (line.y < left.bottom + LEVEL * line.size || pitch < NARROWEST_PITCH);
  const isTighterThanRows = pitch < rowPitch - LEVEL;
  const [, second] = line.cells;
  const isRowOfItsOwn = second !== undefined && (overlaps(second, last) || !(isCentred || isTighterThanRows));
  // Figures do not wrap, so one under another is in the next row.
  const areFigures = FIGURE.test(textOf(head.spans)) && FIGURE.test(textOf(last.lines.at(-1) ?? []));
  return isUnder && staysInColumn && !isRowOfItsOwn && !areFigures;
}

/** Returns whether the line belongs to the row. */
function addToRow(line: Line, cells: RowCell[], rowPitch: number): boolean {
  const [head, ...rest] = line.cells;
  const [first, last] = [cells[0], cells.at(-1)];
  if (!head || !first || !last) return false;
  if (startsNextCell(line, head, last, first)) {
    cells.push(rowCellOf(head, line.y));
  } else if (continuesCell(line, head, cells, rowPitch)) {
    last.lines.push(head.spans);
    last.start = Math.min(last.start, head.start);
    last.end = Math.max(last.end, head.end);
    last.bottom = line.y;
  } else {
    return false;
  }
  for (const cell of rest) cells.push(rowCellOf(cell, line.y));
  return true;
}

/**
 * The baseline of the text that is drawn just before a row and stands over its first cell. A line that goes back up
 * that far is beside that text, as the label of the next box is, and so is no cell of the row.
 */
function ceilingOf(first: Line, before: Line | undefined): number {
  const [head] = first.cells;
  const isOver = head && before && isBelow(before, first) && before.cells.some((cell) => overlaps(cell, head));
  return isOver ? before.y : -Infinity;
}

/** The row that starts at a line. Where there is no table, it has one cell. `above` is the row before it. */
export function rowAt(lines: Line[], start: number, above?: Row): Row | undefined {
  const first = lines[start];
  if (!first) return undefined;
  const cells = first.cells.map((cell) => rowCellOf(cell, first.y));
  const rowPitch = above ? (first.y - above.bottom) / first.size : 0;
  const ceiling = ceilingOf(first, lines[start - 1]);
  let next = start + 1;
  for (let line = lines[next]; line && cells.length <= MOST_CELLS; line = lines[++next]) {
    const isAlike =
      line.page === first.page && line.turn === first.turn && Math.abs(line.size - first.size) < LEVEL * first.size;
    if (!isAlike || line.y < ceiling + LEVEL * line.size || !addToRow(line, cells, rowPitch)) break;
  }
  if (cells.length > MOST_CELLS) return undefined;
  const top = Math.min(...cells.map((cell) => cell.top));
  const bottom = Math.max(...cells.map((cell) => cell.bottom));
  return { cells, next, top, bottom, size: first.size };
}
