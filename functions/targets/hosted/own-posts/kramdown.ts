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
/** Each cut copies the block, so a longer one is not cut with care: it goes whole, or keeps an empty item. */
const LONGEST_BLOCK = 10_000;

/** A span ends in one of these, and a list's marker or a tag may stand before attributes too. */
const CAN_TAKE_ATTRIBUTES = /([)\]*_`>}]|^[\s>]*([*+-]|\d+\.)?\s*)$/;
const MARKER_OF_ITEM = /^([ \t>]*)([*+-]|\d+\.)[ \t]+$/;

/** Where attributes stand in the post as it was typed. */
export interface Place {
  body: string;
  /** What is before them on their line. */
  lineBefore: string;
  end: number;
}

/** Amid a sentence, as in "format it with {:#x} first", Jekyll shows them too. */
export function areText(attributes: string, { body, lineBefore, end }: Place): boolean {
  const endsLine = /^[ \t]*(\n|$)/.test(body.slice(end));
  return !endsLine && !HIDING.test(attributes) && !CAN_TAKE_ATTRIBUTES.test(lineBefore);
}

/** The table of contents would take the place of a list of one item. */
function withoutLastListItem(block: string): string {
  const lastLineStart = block.trimEnd().lastIndexOf("\n") + 1;
  return LIST_ITEM.test(block.slice(lastLineStart)) ? block.slice(0, lastLineStart) : block;
}

/** Empty unless a span's start is clear, since hiding too much is the lesser harm. */
function beforeLastSpan(block: string): string {
  const span = block.length > LONGEST_BLOCK ? null : LAST_SPAN.exec(block);
  return block.slice(0, span?.index ?? 0);
}

function endOfNextBlock(body: string, from: number): number {
  const endOfBlock = /\S[ \t]*\n[ \t]*\n/g;
  endOfBlock.lastIndex = from;
  const found = endOfBlock.exec(body);
  return found ? found.index + 1 : body.length;
}

/** An item goes on up to the next one that is no deeper, or to a block that is no deeper. */
function endOfItem(body: string, from: number, depth: number): number {
  const noDeeper = String.raw`[ \t>]{0,${depth}}`;
  const next = new RegExp(String.raw`(?<=\n)(?:${noDeeper}(?:[*+-]|\d+\.)\s|[ \t]*\n${noDeeper}\S)`, "g");
  next.lastIndex = from;
  return next.exec(body)?.index ?? body.length;
}

function hide(text: ExpandedText, { body, lineBefore, end }: Place): number {
  const margin = MARKER_OF_ITEM.exec(lineBefore)?.[1];
  if (margin !== undefined) {
    text.block = text.block.length > LONGEST_BLOCK ? `${text.block}\n` : text.block.slice(0, -lineBefore.length);
    return endOfItem(body, end, margin.length);
  }
  const opensBlock = text.block.trim() === "";
  // They then belong to a tag on the line above, which was left out.
  const alsoEndsIt = text.block.includes("\n") && /^[ \t]*\n[ \t]*\n/.test(body.slice(end));
  if (opensBlock && !alsoEndsIt) return endOfNextBlock(body, end);
  text.block = beforeLastSpan(text.block);
  return end;
}

/** `text` is all before the attributes. Gives the offset in the post at which to go on. */
export function applyAttributes(attributes: string, text: ExpandedText, place: Place): number {
  if (TABLE_OF_CONTENTS.test(attributes)) {
    text.block = withoutLastListItem(text.block);
    text.endBlock();
    return place.end;
  }
  return HIDING.test(attributes) ? hide(text, place) : place.end;
}
