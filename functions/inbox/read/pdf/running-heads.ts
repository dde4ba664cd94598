// Tells a PDF's body from its running heads: the headers, footers and page numbers.
import { type Line, linesOf, textOfLine } from "./lines.js";
import type { Page } from "./page.js";

/** The part of a page's height, at its top and at its bottom, in which running heads are looked for. */
const EDGE = 0.1;
/** "- 3 -", "Page 3 of 12" or "3/12" */
const PAGE_NUMBER = /^[-–\s]*((page|seite)\s+)?\d{1,4}(\s*(\/|of|von)\s*\d{1,4})?[-–\s]*$/i;
const MOST_NUMBERS_TRIED = 8;

const isAtEdge = (line: Line, pageHeight: number) => line.y < EDGE * pageHeight || line.y > (1 - EDGE) * pageHeight;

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

export function splitRunningHeads(pages: Page[]): { body: Line[]; runningHeads: Line[] } {
  const lines: Line[] = [];
  const keysAtEdge = new Map<Line, string[]>();
  for (const [pageIndex, { pieces, height }] of pages.entries()) {
    for (const line of linesOf(pieces)) {
      lines.push(line);
      if (isAtEdge(line, height)) keysAtEdge.set(line, keysOf(line, pageIndex));
    }
  }

  const counts = new Map<string, number>();
  for (const key of [...keysAtEdge.values()].flat()) counts.set(key, (counts.get(key) ?? 0) + 1);
  const leastCount = Math.max(2, pages.length / 3);
  const recurs = (key: string) => (counts.get(key) ?? 0) >= leastCount;

  const body: Line[] = [];
  const runningHeads: Line[] = [];
  for (const line of lines) {
    const keys = keysAtEdge.get(line);
    const isRunningHead = keys && (keys.some(recurs) || PAGE_NUMBER.test(textOfLine(line)));
    if (isRunningHead) runningHeads.push(line);
    else body.push(line);
  }
  return { body, runningHeads };
}
