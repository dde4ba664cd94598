// Finds columns of running text that are drawn row by row, and puts each column's lines together.
import { textOf } from "../blocks.js";
import { type Cell, isBelow, type Line, overlaps, pitchBetween, type Stretch } from "./lines.js";

const MOST_COLUMNS = 6;
/** A line after a wider step than this is past the columns' end. In font sizes. */
const WIDEST_PITCH = { inOneColumn: 1.7, inSeveral: 3.5 };
const FEWEST_LINES = 2;
const FEWEST_WORDS_IN_LINE = 3.5;
/** The part of a column's lines that must go on with the sentence above them. */
const LEAST_RUNNING_ON = 0.4;
/** A line that wrapped fills this part of its column. */
const LEAST_FILLED = 0.7;

const ENDS_MID_SENTENCE = /[\p{L}\p{N},;\u2010-]$/u;
const STARTS_IN_LOWER_CASE = /^\p{Ll}/u;
const SENTENCE_END = /\p{L}[.!?]["”’)]?(\s|$)/u;

interface Column extends Stretch {
  lines: Line[];
}

/** Adds a line's cells to the columns that they stand in, unless one of them is in none or in two. */
function addToColumns(line: Line, columns: Column[]): boolean {
  const touched = line.cells.map((cell) => columns.filter((column) => overlaps(cell, column)));
  if (touched.some((own) => own.length !== 1)) return false;
  for (const column of columns) {
    const cells = line.cells.filter((_, index) => touched[index]?.[0] === column);
    if (cells.length === 0) continue;
    column.lines.push({ ...line, cells });
    column.start = Math.min(column.start, cells[0]?.start ?? Infinity);
    column.end = Math.max(column.end, cells.at(-1)?.end ?? 0);
  }
  return true;
}

function followsClosely(above: Line, line: Line): boolean {
  const widest = line.cells.length > 1 ? WIDEST_PITCH.inSeveral : WIDEST_PITCH.inOneColumn;
  return isBelow(above, line) && pitchBetween(above, line) < widest;
}

const textOfCells = (cells: Cell[]) => cells.map(({ spans }) => textOf(spans).trim()).join(" ");

/** A table's cells each start anew, while the lines of running text fill their column and go on in mid-sentence. */
function isRunningText({ lines, start, end }: Column): boolean {
  const texts = lines.map(({ cells }) => textOfCells(cells));
  const whole = texts.join(" ");
  const hasLongLines = whole.split(/\s+/).length >= FEWEST_WORDS_IN_LINE * lines.length;
  const runningOn = lines.filter(({ cells }, index) => {
    const isFilled = (cells.at(-1)?.end ?? 0) - start >= LEAST_FILLED * (end - start);
    return isFilled && ENDS_MID_SENTENCE.test(texts[index] ?? "") && STARTS_IN_LOWER_CASE.test(texts[index + 1] ?? "");
  });
  const runsOn = runningOn.length >= LEAST_RUNNING_ON * (lines.length - 1);
  return lines.length >= FEWEST_LINES && hasLongLines && runsOn && SENTENCE_END.test(whole);
}

/** In a table with wrapped cells, the cells of each row start their sentences on the same line, row after row. */
function startTogether(columns: Column[]): boolean {
  const [first = [], ...others] = columns.map(({ lines }) => {
    const starts = lines.filter(({ cells }) => !STARTS_IN_LOWER_CASE.test(textOfCells(cells)));
    return starts.map(({ y }) => y);
  });
  return first.length > 2 && others.every((starts) => starts.join() === first.join());
}

/** The columns that the line at `start` opens, and the index of the first line after them. */
function columnsAt(lines: Line[], start: number): { columns: Column[]; end: number } {
  const cells = lines[start]?.cells ?? [];
  if (cells.length < 2 || cells.length > MOST_COLUMNS) return { columns: [], end: start + 1 };
  const columns = cells.map((cell): Column => ({ start: cell.start, end: cell.end, lines: [] }));
  let end = start;
  for (let line = lines[end]; line; line = lines[++end]) {
    const above = end > start ? lines[end - 1] : undefined;
    if (above && !followsClosely(above, line)) break;
    if (!addToColumns(line, columns)) break;
  }
  return { columns, end: Math.max(end, start + 1) };
}

export function columnByColumn(lines: Line[]): Line[] {
  const parts: Line[][] = [];
  let start = 0;
  while (start < lines.length) {
    const { columns, end } = columnsAt(lines, start);
    const isText = columns.length > 0 && columns.every(isRunningText) && !startTogether(columns);
    parts.push(isText ? columns.flatMap((column) => column.lines) : lines.slice(start, end));
    start = end;
  }
  return parts.flat();
}
