// Gathers a page's pieces of text into lines.
import { type Span, textOf } from "../blocks.js";
import { CELL_GAP, LINE_GAP, type Piece, WORD_GAP } from "./piece.js";
import { inReadingOrder } from "./right-to-left.js";

export interface Cell {
  spans: Span[];
  start: number;
  end: number;
}

export interface Line {
  /** The line's text, cut at each wide gap. */
  cells: Cell[];
  /** The baseline and the size of its largest text. */
  y: number;
  size: number;
}

// These are parts of the size of the text beside it.
/** Raised or lowered text is smaller than this. */
const LARGEST_SHIFTED = 0.9;
const LEAST_SHIFT = 0.06;
const LEAST_RISE_OF_NOTE_NUMBER = 0.15;

const cellOf = ({ text, x, width }: Piece): Cell => ({ spans: [{ text }], start: x, end: x + width });

const startsNewLine = (piece: Piece, line: Line) =>
  Math.abs(piece.y - line.y) > LINE_GAP * Math.max(piece.size, line.size);

function shiftOf(piece: Piece, line: Line): Span["shift"] {
  const rise = line.y - piece.y;
  const isShifted = piece.size < LARGEST_SHIFTED * line.size && Math.abs(rise) > LEAST_SHIFT * line.size;
  if (!isShifted) return undefined;
  return rise > 0 ? "super" : "sub";
}

/** Whether the line so far is small and raised beside `piece`, as the number that opens a footnote is. */
function isNoteNumber(line: Line, piece: Piece): boolean {
  const rise = piece.y - line.y;
  return line.size < LARGEST_SHIFTED * piece.size && rise > LEAST_RISE_OF_NOTE_NUMBER * piece.size;
}

/** `cell` is the last one of the line. */
function addToLine(line: Line, cell: Cell, piece: Piece, isAfterSpace: boolean): void {
  const { text, x, width, size } = piece;
  if (isNoteNumber(line, piece)) {
    for (const span of cell.spans) span.shift = "super";
  }
  // In a right-to-left line, the piece lies to the left of the cell.
  const gap = Math.max(x - cell.end, cell.start - x - width);
  if (gap > CELL_GAP * Math.max(size, line.size)) {
    line.cells.push(cellOf(piece));
  } else {
    const space = isAfterSpace || gap > WORD_GAP * size ? " " : "";
    cell.spans.push({ text: space + text, shift: shiftOf(piece, line) });
    cell.start = Math.min(cell.start, x);
    cell.end = Math.max(cell.end, x + width);
  }
  if (size > line.size) {
    line.y = piece.y;
    line.size = size;
  }
}

/** Stretches a cell over hidden text that follows it, so that the text after that stays in the same cell. */
function bridgeBlank(line: Line, cell: Cell, { x, y, width, size }: Piece): void {
  const followsCell = Math.abs(y - line.y) < LINE_GAP * size && Math.abs(x - cell.end) < CELL_GAP * size;
  if (followsCell) cell.end = x + width;
}

/** Takes the pieces in the order they are drawn, which keeps a column's lines together. */
export function linesOf(pieces: Piece[]): Line[] {
  const lines: Line[] = [];
  let isAfterSpace = false;
  for (const piece of inReadingOrder(pieces)) {
    const line = lines.at(-1);
    const cell = line?.cells.at(-1);
    if (!piece.text.trim()) {
      if (piece.text) isAfterSpace = true;
      if (piece.blanked && line && cell) bridgeBlank(line, cell, piece);
      continue;
    }
    if (line && cell && !startsNewLine(piece, line)) addToLine(line, cell, piece, isAfterSpace);
    else lines.push({ cells: [cellOf(piece)], y: piece.y, size: piece.size });
    isAfterSpace = false;
  }
  return lines;
}

/** A line's text, with a tab between its cells. */
export const spansOf = (line: Line): Span[] =>
  line.cells.flatMap(({ spans }, index) => (index > 0 ? [{ text: "\t" }, ...spans] : spans));

export const textOfLine = (line: Line): string => textOf(spansOf(line));
export const startOf = (line: Line): number => line.cells[0]?.start ?? 0;
export const endOf = (line: Line): number => line.cells.at(-1)?.end ?? 0;
