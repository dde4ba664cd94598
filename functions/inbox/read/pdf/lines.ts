// Gathers a page's pieces of text into lines.
import { type Span, textOf } from "../blocks.js";
import { CELL_GAP, LINE_GAP, type Piece, WORD_GAP } from "./piece.js";
import { inReadingOrder } from "./right-to-left.js";
import { withSignsInPlace } from "./strays.js";

/** The room that something takes along a line. */
export interface Stretch {
  start: number;
  end: number;
}

/** A gap inside a cell that is wider than a space. It may turn out to part two cells. */
export interface Seam extends Stretch {
  /** The index of the span after it. */
  span: number;
}

export interface Cell extends Stretch {
  spans: Span[];
  seams: Seam[];
  /** A table's rule stands in the narrow gap before it. */
  isAfterRule?: boolean;
  /** As that of its first piece. */
  rule?: number;
}

export interface Line {
  /** The line's text, cut at each wide gap. */
  cells: Cell[];
  /** The baseline and the size of its largest text. */
  y: number;
  size: number;
  /** As those of its pieces. */
  turn: number;
  page: number;
  pageHeight: number;
}

// These are parts of the size of the text beside it.
/** Raised or lowered text is smaller than this. */
const LARGEST_SHIFTED = 0.9;
/** A figure does not go on in text that is smaller than this. */
const LARGEST_CAPTION = 0.8;
/** Text that is smaller than this is only raised or lowered if it is a mark. */
const SMALLEST_SHIFTED = 0.5;
const NARROWEST_SEAM = 0.4;
const LEAST_SHIFT = 0.06;
const LEAST_RISE_OF_NOTE_NUMBER = 0.15;

/** As short as an exponent or the number of a footnote, such as "12" or "-3", and no word. */
const MARK = /^(?!\p{L}{3})\S{1,3}$/u;
/** Longer than the "max" or "nd" that may be lowered or raised. */
const WORD = /\p{L}{4}/u;
/** The last character of one piece and the first of the next. */
const FIGURE_MEETS_TEXT = /^([\p{Nd}%][\p{L}\p{Nd}]|\p{L}\p{Nd})$/u;

const cellOf = ({ text, x, width, startsCell, rule }: Piece): Cell => ({
  spans: [{ text }],
  seams: [],
  start: x,
  end: x + width,
  isAfterRule: startsCell,
  rule,
});

const lineOf = (piece: Piece): Line => {
  const { y, size, turn, page, pageHeight } = piece;
  return { cells: [cellOf(piece)], y, size, turn, page, pageHeight };
};

const isMark = ({ text }: Piece) => MARK.test(text.trim());

/** Whether a piece could be an exponent, an index or a footnote's number beside text of this size. */
function mayBeShifted(piece: Piece, size: number): boolean {
  if (piece.size >= LARGEST_SHIFTED * size) return false;
  const hasWord = WORD.test(piece.text);
  return piece.size >= SMALLEST_SHIFTED * size ? !hasWord : isMark(piece);
}

/** Whether a piece stands over or under the text before it, as the caption of a large figure does. */
function isStacked(piece: Piece, previous: Piece, cell: Cell, line: Line): boolean {
  const size = Math.min(piece.size, previous.size);
  const overlap = Math.min(cell.end, piece.x + piece.width) - Math.max(cell.start, piece.x);
  const isOnAnotherLevel = Math.abs(piece.y - previous.y) > LINE_GAP * size;
  // A letter may have both an exponent and an index.
  const areShifted = mayBeShifted(piece, line.size) && mayBeShifted(previous, line.size);
  return isOnAnotherLevel && overlap > WORD_GAP * size && !areShifted;
}

/** In a right-to-left line, the piece lies to the left of the cell. */
const gapBetween = (cell: Cell, { x, width }: Piece) => Math.max(x - cell.end, cell.start - x - width);

/** Whether a piece goes back up the page to start something else, as a large figure does after its neighbour's caption. */
function goesBackUp(piece: Piece, cell: Cell, line: Line): boolean {
  const size = Math.min(piece.size, line.size);
  const isHigher = line.y - piece.y > LINE_GAP * size;
  // A smaller word after no more than a space is only raised.
  const leastGap = piece.size > line.size ? WORD_GAP : CELL_GAP;
  return isHigher && gapBetween(cell, piece) > leastGap * size && !mayBeShifted(piece, line.size);
}

function continuesLine(piece: Piece, previous: Piece, cell: Cell, line: Line): boolean {
  const isLevel = Math.abs(piece.y - line.y) <= LINE_GAP * Math.max(piece.size, line.size);
  return (
    piece.turn === line.turn && isLevel && !isStacked(piece, previous, cell, line) && !goesBackUp(piece, cell, line)
  );
}

/** Whether a figure and its caption meet here. Their sizes keep them apart, so they may be set without a space. */
function isCaptionEdge(previous: Piece, piece: Piece): boolean {
  const [small, large] = previous.size < piece.size ? [previous, piece] : [piece, previous];
  const isMuchSmaller = small.size < LARGEST_CAPTION * large.size;
  const isLevel = Math.abs(small.y - large.y) <= LEAST_SHIFT * large.size;
  const isCaption = isMuchSmaller && (isLevel || !mayBeShifted(small, large.size));
  return isCaption && FIGURE_MEETS_TEXT.test(previous.text.slice(-1) + piece.text.charAt(0));
}

function shiftOf(piece: Piece, line: Line): Span["shift"] {
  const rise = line.y - piece.y;
  const isShifted = mayBeShifted(piece, line.size) && Math.abs(rise) > LEAST_SHIFT * line.size;
  if (!isShifted) return undefined;
  return rise > 0 ? "super" : "sub";
}

/** Whether the line so far is small and raised beside `piece`, as the number that opens a footnote is. */
function isNoteNumber(line: Line, previous: Piece, piece: Piece): boolean {
  const rise = piece.y - line.y;
  const isSmall = line.size < LARGEST_SHIFTED * piece.size && mayBeShifted(previous, piece.size);
  return isSmall && rise > LEAST_RISE_OF_NOTE_NUMBER * piece.size;
}

/** `cell` is the last one of the line, and `previous` the last piece in that. */
function addToLine(line: Line, cell: Cell, previous: Piece, piece: Piece, isAfterSpace: boolean): void {
  const { text, x, width, size } = piece;
  if (isNoteNumber(line, previous, piece)) {
    for (const span of cell.spans) span.shift = "super";
  }
  const gap = gapBetween(cell, piece);
  if (piece.startsCell || gap > CELL_GAP * Math.max(size, line.size)) {
    line.cells.push(cellOf(piece));
  } else {
    const space = isAfterSpace || gap > WORD_GAP * size || isCaptionEdge(previous, piece) ? " " : "";
    if (x - cell.end > NARROWEST_SEAM * size) cell.seams.push({ start: cell.end, end: x, span: cell.spans.length });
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
  let previous: Piece | undefined;
  let isAfterSpace = false;
  for (const piece of inReadingOrder(withSignsInPlace(pieces))) {
    const line = lines.at(-1);
    const cell = line?.cells.at(-1);
    if (!piece.text.trim()) {
      if (piece.text) isAfterSpace = true;
      if (piece.blanked && line && cell) bridgeBlank(line, cell, piece);
      continue;
    }
    if (line && cell && previous && continuesLine(piece, previous, cell, line)) {
      addToLine(line, cell, previous, piece, isAfterSpace);
    } else {
      lines.push(lineOf(piece));
    }
    previous = piece;
    isAfterSpace = false;
  }
  return lines;
}

/** A line's text, with a tab between its cells. */
export const spansOf = (line: Line): Span[] =>
  line.cells.flatMap(({ spans }, index) => (index > 0 ? [{ text: "\t" }, ...spans] : spans));

export const textOfLine = (line: Line): string => textOf(spansOf(line));
export const overlaps = (one: Stretch, other: Stretch): boolean => one.start < other.end && one.end > other.start;
/** The distance from one baseline to the next, in font sizes. */
export const pitchBetween = (above: Line, line: Line): number => (line.y - above.y) / line.size;
export const isBelow = (above: Line, line: Line): boolean =>
  above.page === line.page && above.turn === line.turn && line.y > above.y;
export const startOf = (line: Line): number => line.cells[0]?.start ?? 0;
export const endOf = (line: Line): number => line.cells.at(-1)?.end ?? 0;
