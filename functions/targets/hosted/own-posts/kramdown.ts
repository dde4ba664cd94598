// Jekyll's Markdown gives a block or a span its attributes with {: .notice}. Pages drop those, so what they hid must go.

import { anyOf } from "../../../platform/patterns.js";
import type { ExpandedText } from "./expanded-text.js";

const HIDING = /\.(hidden|d-none|sr-only|visually-hidden)\b|display\s*:\s*none|\bhidden=/;
const TABLE_OF_CONTENTS = /^\s*toc\b/;
const LIST_ITEM = /^\s*([*+-]|\d+\.)\s/;
const LAST_SPAN = anyOf([
  /(?<!\S)!?\[[^[\]]*\]\([^()]*\)$/, // [a link](/a/) or a picture
  /(?<!\S)(\*\*?|__?|`)(?!\s)[^*_`]+(\*\*?|__?|`)$/, // *emphasis* or `code`
]);
/** Looking for spans takes quadratic time in a block's length. */
const LONGEST_PARAGRAPH = 10_000;

/** A span ends in one of these, and a list's marker or a tag may stand before attributes too. */
const CAN_TAKE_ATTRIBUTES = /([)\]*_`>}]|(^|\n)[\s>]*([*+-]|\d+\.)?\s*)$/;

/** Amid a sentence, as in "format it with {:#x} first", Jekyll shows them too. */
export function areText(attributes: string, body: string, start: number, end: number): boolean {
  const endsLine = /^[ \t]*(\n|$)/.test(body.slice(end));
  return !endsLine && !HIDING.test(attributes) && !CAN_TAKE_ATTRIBUTES.test(body.slice(Math.max(0, start - 20), start));
}

/** The table of contents would take the place of a list of one item. */
function withoutLastListItem(block: string): string {
  const lastLineStart = block.trimEnd().lastIndexOf("\n") + 1;
  return LIST_ITEM.test(block.slice(lastLineStart)) ? block.slice(0, lastLineStart) : block;
}

/** Empty unless a span's start is clear, since hiding too much is the lesser harm. */
function beforeLastSpan(block: string): string {
  const span = block.length > LONGEST_PARAGRAPH ? null : LAST_SPAN.exec(block);
  return block.slice(0, span?.index ?? 0);
}

function endOfNextBlock(body: string, from: number): number {
  const endOfBlock = /\S[ \t]*\n[ \t]*\n/g;
  endOfBlock.lastIndex = from;
  const found = endOfBlock.exec(body);
  return found ? found.index + 1 : body.length;
}

/** `text` is all before the attributes, which end at `end` in `body`. Gives the place in `body` at which to go on. */
export function applyAttributes(attributes: string, text: ExpandedText, body: string, end: number): number {
  if (TABLE_OF_CONTENTS.test(attributes)) {
    text.block = withoutLastListItem(text.block);
    text.endBlock();
  } else if (HIDING.test(attributes)) {
    const opensBlock = text.block.trim() === "";
    // They then belong to a tag on the line above, which was left out.
    const alsoEndsIt = text.block.includes("\n") && /^[ \t]*\n[ \t]*\n/.test(body.slice(end));
    if (opensBlock && !alsoEndsIt) return endOfNextBlock(body, end);
    text.block = beforeLastSpan(text.block);
  }
  return end;
}
