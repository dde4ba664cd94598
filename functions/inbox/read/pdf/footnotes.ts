// Takes the footnotes from the foot of each page, where they would stand in the middle of a sentence.
import { type Span, textOf } from "../blocks.js";
import { isBelow, type Line, pitchBetween, spansOf } from "./lines.js";

/** In font sizes. The lines of one note are closer than this. */
const WIDEST_PITCH = 1.5;
const WIDEST_ROW_PITCH = 2.6;
/** In points. */
const SIZE_TOLERANCE = 0.5;

const LABEL = /^(\d{1,4})\s+\S/;
/** One or several, as in "3,4". */
const MARKS = /\d+/g;

/** The number that a line opens with, raised or followed by a space. */
function labelOf(line: Line): number | undefined {
  const spans = spansOf(line);
  const [first] = spans;
  const isRaised = first?.shift === "super" && spans.length > 1;
  const digits = isRaised ? /^\d+$/.exec(first.text.trim())?.[0] : LABEL.exec(textOf(spans))?.[1];
  return digits && line.cells.length <= 2 ? Number(digits) : undefined;
}

function marksIn(line: Line): number[] {
  const raised = spansOf(line).filter(({ shift }, index) => index > 0 && shift === "super");
  return raised.flatMap(({ text }) => text.match(MARKS) ?? []).map(Number);
}

/** A note's lines. The gap after its label is no gap between cells. */
function linesOfNote(lines: Line[]): Span[][] {
  return lines.map((line) => spansOf(line).map((span) => (span.text === "\t" ? { text: " " } : span)));
}

/** The notes from the line at `start` on, and the index of the line after them. */
function notesAt(lines: Line[], start: number, first: number, marks: Map<number, Line>) {
  const notes: Line[][] = [];
  let end = start;
  for (let line = lines[end]; line; line = lines[++end]) {
    const above = notes.at(-1)?.at(-1);
    if (above && (!isBelow(above, line) || Math.abs(above.size - line.size) > SIZE_TOLERANCE)) break;
    const number = first + notes.length;
    const goesOn = above && line.cells.length === 1 && pitchBetween(above, line) < WIDEST_PITCH;
    if (labelOf(line) === number && marks.has(number)) notes.push([line]);
    else if (goesOn) notes.at(-1)?.push(line);
    else break;
  }
  return { notes, end };
}

/** A footnote has a raised mark on its page, counts on from the last one or starts at 1, and has no text under it. */
export function splitFootnotes(lines: Line[]): { text: Line[]; footnotes: Span[][][] } {
  const text: Line[] = [];
  const footnotes: Span[][][] = [];
  /** The marks on this page, each with its line. */
  const marks = new Map<number, Line>();
  let nextNumber = 1;
  /** The lines before this index are footnotes, or looked like them but had text under them. */
  let judged = { end: 0, areNotes: false };

  function judge(line: Line, index: number): void {
    const number = labelOf(line) ?? 0;
    const marked = marks.get(number);
    const isNext = number === nextNumber || number === 1;
    if (!marked || !isNext || line.size > marked.size + SIZE_TOLERANCE) return;
    // Under a row of a table, a line that is no smaller is rather the next row.
    const above = lines[index - 1];
    const mayBeRow = above && above.cells.length === line.cells.length && line.cells.length > 1;
    if (mayBeRow && line.size > above.size - SIZE_TOLERANCE && pitchBetween(above, line) < WIDEST_ROW_PITCH) return;

    const { notes, end } = notesAt(lines, index, number, marks);
    const [last, next] = [lines[end - 1], lines[end]];
    judged = { end, areNotes: !(last && next && isBelow(last, next)) };
    if (!judged.areNotes) return;
    for (const note of notes) footnotes.push(linesOfNote(note));
    nextNumber = number + notes.length;
  }

  for (const [index, line] of lines.entries()) {
    if (line.page !== lines[index - 1]?.page) marks.clear();
    if (index >= judged.end) judge(line, index);
    if (index < judged.end && judged.areNotes) continue;
    text.push(line);
    for (const mark of marksIn(line)) marks.set(mark, line);
  }
  return { text, footnotes };
}
