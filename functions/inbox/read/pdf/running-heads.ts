// Tells a PDF's body from its running heads: the headers, footers and page numbers.
import { endOf, isBelow, type Line, linesOf, pitchBetween, startOf, textOfLine } from "./lines.js";
import type { Page } from "./page.js";

/** The part of a page's height, at its top and at its bottom, in which running heads are looked for. */
const EDGE = 0.1;
/** "- 3 -", "Page 3 of 12" or "3/12" */
const PAGE_NUMBER = /^[-–\s]*((page|seite)\s+)?\d{1,4}(\s*(\/|of|von)\s*\d{1,4})?[-–\s]*$/i;
const ENDS_MID_SENTENCE = /[\p{Ll},]$/u;
const MOST_NUMBERS_TRIED = 8;
/** In font sizes. A running head stands further from the text than this. */
const WIDEST_PITCH = { ofText: 1.5, ofRows: 2.6 };
/** As a part of the size of its figure. */
const LARGEST_CAPTION = 0.7;

const isAtEdge = ({ y, pageHeight }: Line) => y < EDGE * pageHeight || y > (1 - EDGE) * pageHeight;

/**
 * Keys of which a running head shares one with its copies on other pages. Each has the line's height and its text:
 * as it is, or with one number counted from the page's own. No other number may differ, since rows of figures also
 * look alike from page to page.
 */
function keysOf(line: Line, pageIndex: number): string[] {
  const text = textOfLine(line);
  const numbers = [...text.matchAll(/\d+/g)].slice(0, MOST_NUMBERS_TRIED);
  const variants = numbers.map(({ 0: digits, index }) => {
    const before = text.slice(0, index);
    const after = text.slice(index + digits.length);
    return `${before}#${Number(digits) - pageIndex}#${after}`;
  });
  return [text, ...variants].map((variant) => `${Math.round(line.y)} ${variant}`);
}

/** A table's header recurs at the top of each page too, but has a row with the same columns right under it. */
function headsTable(line: Line, below: Line | undefined): boolean {
  if (!below || !isBelow(line, below) || pitchBetween(line, below) > WIDEST_PITCH.ofRows) return false;
  const isNearlyAsFull = Math.abs(line.cells.length - below.cells.length) <= 1;
  return line.cells.length > 1 && below.cells.length > 1 && isNearlyAsFull;
}

/** Whether a sentence wraps onto a line. A figure alone on such a line is no page number. */
function isWrappedOnto(above: Line | undefined, line: Line): boolean {
  if (!above || !isBelow(above, line) || pitchBetween(above, line) > WIDEST_PITCH.ofText) return false;
  const isAligned = Math.abs(startOf(above) - startOf(line)) < 1 && above.size === line.size;
  return isAligned && above.cells.length === 1 && ENDS_MID_SENTENCE.test(textOfLine(above));
}

/** Whether a line is a large figure with a caption right above or under it, and so no page number. */
function isCaptioned(line: Line, caption: Line | undefined): boolean {
  if (!caption || caption.size > LARGEST_CAPTION * line.size) return false;
  const isStacked = isBelow(line, caption) || isBelow(caption, line);
  const isClose = Math.abs(line.y - caption.y) < WIDEST_PITCH.ofText * line.size;
  return isStacked && isClose && startOf(caption) < endOf(line) && endOf(caption) > startOf(line);
}

export function splitRunningHeads(pages: Page[]): { body: Line[]; runningHeads: Line[] } {
  const lines: Line[] = [];
  const keysAtEdge = new Map<Line, string[]>();
  const pagesWithKey = new Map<string, Set<number>>();
  for (const [pageIndex, { pieces }] of pages.entries()) {
    for (const line of linesOf(pieces)) {
      lines.push(line);
      if (!isAtEdge(line)) continue;
      const keys = keysOf(line, pageIndex);
      keysAtEdge.set(line, keys);
      for (const key of keys) pagesWithKey.set(key, (pagesWithKey.get(key) ?? new Set<number>()).add(pageIndex));
    }
  }

  // Columns of one page may begin alike, so it is the pages that count.
  const fewestPages = Math.max(2, pages.length / 3);
  const recurs = (key: string) => (pagesWithKey.get(key)?.size ?? 0) >= fewestPages;

  const isRepeated = (line: Line) => keysAtEdge.get(line)?.some(recurs) ?? false;
  const unlessRepeated = (line?: Line) => (line && !isRepeated(line) ? line : undefined);

  function isRunningHead(line: Line, index: number): boolean {
    if (!keysAtEdge.has(line)) return false;
    const above = unlessRepeated(lines[index - 1]);
    const below = unlessRepeated(lines[index + 1]);
    if (!PAGE_NUMBER.test(textOfLine(line))) return isRepeated(line) && !headsTable(line, below);
    return isRepeated(line) || !(isWrappedOnto(above, line) || isCaptioned(line, above) || isCaptioned(line, below));
  }

  const runningHeads = new Set(lines.filter(isRunningHead));
  return { body: lines.filter((line) => !runningHeads.has(line)), runningHeads: [...runningHeads] };
}
