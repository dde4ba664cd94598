import { type Span, textOf } from "../blocks.js";
import { inReadingOrder } from "./right-to-left.js";

/** A piece of text on a page, in points from the top left. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** Hidden text was taken out, which leaves no gap between columns. */
  blanked?: boolean;
}

export interface Line {
  /** The line's text, cut at each wide gap. */
  cells: { spans: Span[]; start: number; end: number }[];
  y: number;
  size: number;
}

/** Gathers pieces into lines, in the order they are drawn, which keeps a column's lines together. */
export function linesOf(pieces: Piece[]): Line[] {
  const lines: Line[] = [];
  let spaced = false;
  for (const { text, x, y, width, size, blanked } of inReadingOrder(pieces)) {
    const line = lines.at(-1);
    const cell = line?.cells.at(-1);
    if (!text.trim()) {
      spaced ||= text !== "";
      if (blanked && line && cell && Math.abs(y - line.y) < 0.6 * size && Math.abs(x - cell.end) < 0.7 * size)
        cell.end = x + width;
      continue;
    }
    const fresh = { spans: [{ text }], start: x, end: x + width };
    if (!line || !cell || Math.abs(y - line.y) > 0.6 * Math.max(size, line.size))
      lines.push({ cells: [fresh], y, size });
    else {
      const gap = Math.max(x - cell.end, cell.start - x - width);
      const rise = line.y - y;
      const shifted = size < 0.9 * line.size && Math.abs(rise) > 0.06 * line.size;
      // A line may open with a footnote's raised number.
      if (line.size < 0.9 * size && rise < -0.15 * size) for (const span of cell.spans) span.shift = "super";
      if (gap > 0.7 * Math.max(size, line.size)) line.cells.push(fresh);
      else {
        const space = spaced || gap > 0.2 * size ? " " : "";
        cell.spans.push({ text: space + text, shift: shifted ? (rise > 0 ? "super" : "sub") : undefined });
        cell.start = Math.min(cell.start, x);
        cell.end = Math.max(cell.end, x + width);
      }
      if (size > line.size) Object.assign(line, { y, size });
    }
    spaced = false;
  }
  return lines;
}

export const spansOf = (line: Line): Span[] =>
  line.cells.flatMap(({ spans }, index) => (index > 0 ? [{ text: "\t" }, ...spans] : spans));

export const wordsOf = (line: Line): string => textOf(spansOf(line));
