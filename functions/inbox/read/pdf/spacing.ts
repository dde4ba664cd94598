// The width of a gap does not always tell a space from the room between two cells. The lines around it do.
import { textOf } from "../blocks.js";
import { type Cell, endOf, isBelow, type Line, overlaps, pitchBetween, type Stretch } from "./lines.js";
import { LIST_LABEL } from "./list-labels.js";
import { MOST_CELLS } from "./rows.js";

// These are in font sizes.
/** Edges or gaps that differ by less than this are the same. */
const TOLERANCE = 0.1;
/** Up to this width a line's spaces may differ, as they do where those after punctuation are stretched more. */
const WIDEST_UNEVEN_SPACE = 1.2;
const USUAL_SPACE = 0.3;
const CHARACTER_WIDTH = 0.6;
/** A layout may carry over a short word that would have fitted. */
const SPARE_ROOM = 4;
const DEEPEST_INDENT = 4;
const WIDEST_PITCH = { ofText: 2.4, ofRows: 3 };

/** So many lines above and below show where a column's margin is. */
const NEARBY_LINES = 8;

/** It has no capital. A row of headings or figures seldom has such a word. */
const WORD_INSIDE_SENTENCE = /(^|\s)[\p{Ll}\p{Lo}]/u;

const textOfCell = (cell?: Cell) => textOf(cell?.spans ?? []).trim();
const isSame = (one: number, other: number, { size }: Line) => Math.abs(one - other) < TOLERANCE * size;
const gapsBetween = (cells: Cell[]) => cells.slice(1).map((cell, index) => cell.start - (cells[index]?.end ?? 0));

/** A line's cells without the label of a list item, whose gap is not stretched with the others. */
const wordsOf = ({ cells }: Line) => (LIST_LABEL.test(textOfCell(cells[0])) ? cells.slice(1) : cells);

/** Whether all of a line's gaps could be spaces. Justifying stretches every space alike, so each word stands alone. */
function isSpacedAsText(line: Line): boolean {
  const words = wordsOf(line);
  const gaps = gapsBetween(words);
  if (words.slice(1).some((word) => word.isAfterRule)) return false;
  if (gaps.every((gap) => gap > 0 && gap < WIDEST_UNEVEN_SPACE * line.size)) return true;
  const isEven = gaps.every((gap) => gap > 0 && isSame(gap, gaps[0] ?? 0, line));
  return isEven && words.every((word) => !textOfCell(word).includes(" "));
}

/** Whether two lines have their cells in the same columns. */
function linesUp(line: Line, other: Line): boolean {
  const [cells, others] = [wordsOf(line), wordsOf(other)];
  const isAligned = ({ start, end }: Stretch, twin?: Stretch) =>
    twin !== undefined &&
    (isSame(start, twin.start, line) ||
      isSame(end, twin.end, line) ||
      isSame(start + end, twin.start + twin.end, line));
  return cells.length === others.length && cells.every((cell, index) => isAligned(cell, others[index]));
}

/** The lines right above and below one. */
function neighboursOf(lines: Line[], index: number, widestPitch: number): Line[] {
  const [above, line, below] = [lines[index - 1], lines[index], lines[index + 1]];
  if (!line) return [];
  const areClose = (upper: Line, lower: Line) => isBelow(upper, lower) && pitchBetween(upper, lower) < widestPitch;
  return [...(above && areClose(above, line) ? [above] : []), ...(below && areClose(line, below) ? [below] : [])];
}

/** A line is only stretched by the room that the next word did not fit into. */
function isStretchedFor(line: Line, next: Line): boolean {
  const stretch = gapsBetween(wordsOf(line)).reduce((sum, gap) => sum + gap / line.size - USUAL_SPACE, 0);
  const [nextWord = ""] = textOfCell(next.cells[0]).split(" ", 1);
  return stretch < nextWord.length * CHARACTER_WIDTH + SPARE_ROOM;
}

/** Whether two lines could be of one paragraph. Only a line that is plainly text can show that the other is indented. */
function areOfOneColumn(line: Line, other: Line): boolean {
  const [word, ...more] = wordsOf(other);
  const indent = Math.abs((word?.start ?? Infinity) - (wordsOf(line)[0]?.start ?? 0)) / line.size;
  const isPlainText = more.length === 0 && WORD_INSIDE_SENTENCE.test(textOfCell(word));
  return isSame(other.size, line.size, line) && indent < (isPlainText ? DEEPEST_INDENT : TOLERANCE);
}

/** `text` has the lines that are spaced as text. */
function isJustified(lines: Line[], index: number, text: Set<Line>): boolean {
  const [line, next] = [lines[index], lines[index + 1]];
  if (!line || !next || !text.has(line) || !text.has(next)) return false;
  const words = wordsOf(line);
  if (words.length < 2 || !words.some((word) => WORD_INSIDE_SENTENCE.test(textOfCell(word)))) return false;
  const neighbours = neighboursOf(lines, index, WIDEST_PITCH.ofText);
  // Two words always stand at the two margins, so it says nothing that they line up with two others.
  const areTwoWords = words.length === 2 && !words.some((word) => /\p{Nd}/u.test(textOfCell(word)));
  if (!areTwoWords && neighbours.some((other) => linesUp(line, other))) return false;

  const isAlike = (other: Line) => text.has(other) && areOfOneColumn(line, other) && !linesUp(line, other);
  const nearby = lines.slice(Math.max(0, index - NEARBY_LINES), index + NEARBY_LINES + 1);
  const endsAlike = (other: Line) => isSame(endOf(other), endOf(line), line);
  const endsAtMargin = nearby.some((other) => endsAlike(other) && isAlike(other));
  const isInParagraph = neighbours.some((other) => isAlike(other) || (text.has(other) && endsAlike(other)));
  return endsAtMargin && isInParagraph && isStretchedFor(line, next);
}

function closedUp(line: Line): Line {
  const words = wordsOf(line);
  const label = line.cells.slice(0, -words.length);
  const spans = words.flatMap((word, index) => (index > 0 ? [{ text: " " }, ...word.spans] : word.spans));
  return { ...line, cells: [...label, { spans, start: words[0]?.start ?? 0, end: endOf(line), seams: [] }] };
}

/** Cuts a cell at each seam that has one column of `row` to its left and the next to its right. */
function cutByColumns(cell: Cell, row: Cell[]): Cell[] {
  const parts: Cell[] = [];
  let part = cell;
  let firstSpan = 0;
  for (const seam of cell.seams) {
    const before = { start: part.start, end: seam.start };
    const after = { start: seam.end, end: cell.end };
    const left = row.findLast((column) => overlaps(column, before));
    const right = row.find((column) => overlaps(column, after));
    if (!left || !right || left.end > right.start) continue;
    parts.push({ ...part, ...before, spans: cell.spans.slice(firstSpan, seam.span), seams: [] });
    part = { ...after, spans: [], seams: [] };
    firstSpan = seam.span;
  }
  if (parts.length === 0) return [cell];
  return [...parts, { ...part, spans: cell.spans.slice(firstSpan) }];
}

/** Parts the tightly set cells of a row, if it then has the same columns as the row above or below. */
function parted(line: Line, neighbours: Line[]): Line {
  if (line.cells.length < 2) return line;
  for (const { cells: row } of neighbours) {
    if (row.length <= line.cells.length || row.length > MOST_CELLS) continue;
    const cells = line.cells.flatMap((cell) => cutByColumns(cell, row));
    const hasSameColumns = row.every((column, index) => cells[index] && overlaps(cells[index], column));
    if (cells.length === row.length && hasSameColumns) return { ...line, cells };
  }
  return line;
}

/** Makes one cell of each loosely set line of justified text, and two of cells that nearly touch in a table. */
export function withGapsSettled(lines: Line[]): Line[] {
  const text = new Set(lines.filter(isSpacedAsText));
  const closed = lines.map((line, index) => (isJustified(lines, index, text) ? closedUp(line) : line));
  return closed.map((line, index) => parted(line, neighboursOf(closed, index, WIDEST_PITCH.ofRows)));
}
