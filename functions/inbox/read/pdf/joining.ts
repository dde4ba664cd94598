// Joins the lines of one paragraph or cell.
import { type Span, textOf } from "../blocks.js";
import { hyphenBetween, type Spelling } from "./hyphens.js";

/** Chinese and Japanese have no spaces between words. */
const ENDS_IN_UNSPACED_SCRIPT = /[\u3001-\u30ff\u4e00-\u9fff]$/;
/** As in "10–12" or "this—that". A dash with a space before it also has one after it. */
const ENDS_IN_ATTACHED_DASH = /[\p{L}\p{N}][–—]$/u;
/** A word may be split into several spans, at worst one for each letter. */
const SPANS_IN_LAST_WORD = 40;

/** Adds a line to `spans`. `isAfterBreak` says that the line before was ended on purpose. */
export function appendLine(spans: Span[], line: Span[], spelling: Spelling, isAfterBreak = false): void {
  const above = textOf(spans.slice(-SPANS_IN_LAST_WORD));
  const hyphen = hyphenBetween(above, textOf(line), spelling);
  const last = spans.at(-1);
  if (last && hyphen === "added") spans.splice(-1, 1, { ...last, text: last.text.trimEnd().slice(0, -1) });

  const end = above.slice(-2);
  const isInsideWord = hyphen === "added" || hyphen === "joining";
  const needsSpace = !isInsideWord && !ENDS_IN_UNSPACED_SCRIPT.test(end) && !ENDS_IN_ATTACHED_DASH.test(end);
  if (isAfterBreak && hyphen !== "added") spans.push({ text: "\n" });
  else if (needsSpace) spans.push({ text: " " });
  for (const span of line) spans.push(span);
}

export function joinLines([first = [], ...rest]: Span[][], spelling: Spelling): Span[] {
  const spans = [...first];
  for (const line of rest) appendLine(spans, line, spelling);
  return spans;
}
