import { type Block, itemWithLabel, type Paragraph, type Span, textOf } from "../blocks.js";
import { type Line, spansOf, wordsOf } from "./lines.js";

const LABEL = /^\s*([•◦▪●‣○■\uf0b7\uf0a7]|[-–*](?=\s)|\d{1,2}[.)](?=\s))\s*/;
const startOf = (line: Line) => line.cells[0]?.start ?? 0;
const endOf = (line: Line) => line.cells.at(-1)?.end ?? 0;

/** The sizes above that of most of the text, from the largest down. */
function headingSizesOf(lines: Line[]) {
  const amounts = new Map<number, number>();
  for (const line of lines)
    amounts.set(Math.round(line.size), (amounts.get(Math.round(line.size)) ?? 0) + wordsOf(line).length);
  const [body = 0] = [...amounts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return [...amounts.keys()].filter((size) => size >= 1.15 * body).sort((a, b) => b - a);
}

/** A line's cells under the columns of `header`, if each lies under exactly one. */
function rowUnder(header: Line, line: Line): Span[][] | undefined {
  const row: Span[][] = header.cells.map(() => []);
  for (const [index, { spans, start, end }] of line.cells.entries()) {
    const above = header.cells.flatMap((cell, column) => (start < cell.end && end > cell.start ? [column] : []));
    const column =
      line.cells.length === row.length && above.length < 2 ? index : above.length === 1 ? above[0] : undefined;
    if (column === undefined || row[column]?.length) return undefined;
    row[column] = spans;
  }
  return row;
}

function tableAt(lines: Line[], start: number): Span[][][] {
  const header = lines[start];
  const rows: Span[][][] = [];
  for (let line = header; header && line && line.cells.length > 1; line = lines[start + rows.length]) {
    const row = header.cells.length <= 64 && !LABEL.test(wordsOf(line)) && rowUnder(header, line);
    if (!row) break;
    rows.push(row);
  }
  return rows;
}

/** Whether `line` goes on with the paragraph whose last line is `above`. */
function continues(above: Line, line: Line, usualPitch: number): boolean {
  if (Math.abs(above.size - line.size) > 0.5 || above.cells.length + line.cells.length > 3) return false;
  const pitch = (line.y - above.y) / line.size;
  // A sentence runs on into the next column or page.
  if (pitch <= 0) return /[\p{Ll},-]$/u.test(wordsOf(above).trimEnd()) && /^\p{Ll}/u.test(wordsOf(line));
  const endsEarly = /[.!?:]\s*$/.test(wordsOf(above)) && endOf(above) < endOf(line) - 10 * line.size;
  // A raised figure pushes its line down.
  const midSentence = /^\p{Ll}/u.test(wordsOf(line)) && !/[.!?:]\s*$/.test(wordsOf(above));
  return pitch < (midSentence ? 1.5 : 1.2) * usualPitch && !endsEarly;
}

/** Whether the line before `index` was ended on purpose: the next word would have fitted on it with room to spare. */
function isBroken(lines: Line[], index: number): boolean {
  const [above, line] = [lines[index - 1], lines[index]];
  if (!above || !line) return false;
  const column = lines.slice(Math.max(0, index - 8), index + 8).filter((near) => startOf(near) < endOf(above));
  const word = wordsOf(line).trim().split(/\s/, 1)[0] ?? "";
  const room = Math.max(...column.map(endOf)) - endOf(above);
  return room > (word.length + 8) * 0.6 * line.size && !/^\p{Ll}/u.test(word);
}

function append(paragraph: Paragraph, spans: Span[], words: Set<string>, gap: string): void {
  const last = paragraph.spans.at(-1);
  const before = /(\p{L}{1,40})[-\u00ad]$/u.exec(last?.text.slice(-41) ?? "")?.[1];
  const after = /^\p{L}+/u.exec(textOf(spans))?.[0];
  // A hyphen at a line's end is dropped only where the document has the same word without one.
  if (last && before && words.has((before + after).toLowerCase())) last.text = last.text.slice(0, -1);
  const joined =
    (before && !/^(and|or|und|oder)$/.test(after ?? "")) || /[\u3001-\u30ff\u4e00-\u9fff]$/.test(last?.text ?? "");
  if (!joined || gap !== " ") paragraph.spans.push({ text: gap });
  for (const span of spans) paragraph.spans.push(span);
}

function withoutLabel(spans: Span[], length: number): Span[] {
  let left = length;
  return spans.map((span) => {
    const text = span.text.slice(left);
    left = Math.max(left - span.text.length, 0);
    return { ...span, text };
  });
}

/** Finds headings by their size, lists by their labels, and tables by cells that line up. */
export function blocksOf(lines: Line[]): Block[] {
  const headingSizes = headingSizesOf(lines);
  const words = new Set(
    lines.flatMap((line) =>
      wordsOf(line)
        .toLowerCase()
        .split(/\P{L}+/u),
    ),
  );
  const pitches = lines.map((line, index) => (line.y - (lines[index - 1]?.y ?? line.y)) / line.size);
  const sorted = pitches.filter((pitch) => pitch > 0.9).sort((a, b) => a - b);
  const usualPitch = Math.min(sorted[sorted.length >> 2] ?? 1.2, sorted.length > 8 ? 2.4 : 1.4);
  const blocks: Block[] = [];
  let open: Paragraph | undefined;
  let listStart = 0;
  for (let index = 0, line = lines[0]; line; line = lines[++index]) {
    const rows = tableAt(lines, index);
    const above = lines[index - 1];
    const spans = spansOf(line);
    const heading = headingSizes.indexOf(Math.round(line.size)) + 1;
    const follows = open && above && continues(above, line, usualPitch);
    const [label, marker = ""] = heading ? [] : (LABEL.exec(textOf(spans)) ?? []);
    // "3. May" or a dash may simply be where a line broke.
    const listed = label && (!follows || open?.item || !/^([-–]|[2-9]|\d\d)/.test(marker));

    if (rows.length > 1) {
      blocks.push({ rows });
      index += rows.length - 1;
      open = undefined;
    } else if (open && follows && !listed && !(open.item && startOf(line) < listStart + 1))
      append(open, spans, words, isBroken(lines, index) && !open.heading ? "\n" : " ");
    else {
      if (!open?.item || startOf(line) < listStart) listStart = startOf(line);
      const depth = Math.floor((startOf(line) - listStart) / line.size);
      open = listed ? itemWithLabel(marker, depth, withoutLabel(spans, label.length)) : { spans, heading };
      blocks.push(open);
    }
  }
  return blocks;
}
