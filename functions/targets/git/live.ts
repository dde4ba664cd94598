// Tells whether the owner's site shows a post. Its theme writes no revision tag, so the text itself is compared.

import { createMarkdownExit } from "markdown-exit/core";
import type { Post } from "../../content/post.js";
import { anyOf } from "../../platform/patterns.js";
import { blocksOf, normalise, type PageBlock, withoutFootnoteMarks } from "../page-text.js";
import { escapeMarkdown } from "./escape-markdown.js";
import { withCellCodeAsMarkdown } from "./kramdown-tables.js";
import { DESCRIPTION } from "./markup.js";
import { notesOf } from "./notes.js";
import type { GitSite } from "./presets.js";

/** What a page may show as something else. U+2060 is the joiner that escaping adds. */
const UNPREDICTABLE = anyOf(
  [
    /\{\u2060?[{%:#][^\n]{0,500}?[}%]?\}/, // a template tag that the owner typed: {{ a }}
    /<\u2060?[a-z/][^<>]*>/, // HTML that the owner typed: <b>
    /\|/, // a bar, which kramdown takes for a table
    /[\w.+-]{1,64}@[\w.-]+/, // an e-mail address, which the host may mask
  ],
  "i",
);

// Each generator shows footnotes and images in its own way, or in its own place.
/** `[^1]: A note`, with the lines that continue it. */
const FOOTNOTE = /^\[\^[^\]\n]+\]:.*(\n+ {4}.*|\n.+)*/gm;
/** A generator without footnotes shows each as a paragraph that starts like this. */
const FOOTNOTE_AS_TEXT = /^\[\^[^\]]+\]:/;
const IMAGE = new RegExp(String.raw`!\[${DESCRIPTION}\]\([^()\n]*\)`, "g");

/** Bounds the work on a page in which the post's first words occur very often. */
const MAX_STARTS_TO_TRY = 20;

/** Normalised text that the page must have: either a whole block, or a piece of one. */
interface Passage {
  text: string;
  isWholeBlock: boolean;
}

/** How far the page has been matched. */
interface Position {
  blockIndex: number;
  /** In that block's text. */
  offset: number;
  /** The block just matched, if it is certainly the post's: a whole block or a heading. */
  postsBlock?: PageBlock;
}

const isHeading = (tag: string) => /^h\d$/.test(tag);

function passagesIn({ text, raw, tag }: PageBlock): Passage[] {
  // Themes add anchors to headings and line numbers to code.
  const themeMayAddText = isHeading(tag) || tag === "pre";
  if (!themeMayAddText && !UNPREDICTABLE.test(raw)) return [{ text, isWholeBlock: true }];
  const pieces = withoutFootnoteMarks(raw)
    .split("\n")
    .flatMap((line) => line.split(UNPREDICTABLE));
  return pieces.map((piece) => ({ text: normalise(piece), isWholeBlock: false }));
}

function passagesOf(post: Post, { generator, language }: GitSite): Passage[] {
  // The tag is unpredictable, so the text on either side of an image is looked for in pieces.
  const comparable = post.body.replace(FOOTNOTE, "").replace(IMAGE, "<img>");
  const escaped = withCellCodeAsMarkdown(escapeMarkdown(comparable, generator));
  const markdown = [escaped, ...notesOf(post, language)].join("\n\n");
  const html = createMarkdownExit().render(markdown);
  return blocksOf(html).flatMap(passagesIn);
}

/** The passage's offset in the block, at or after `from`, or else -1. */
function offsetIn(block: PageBlock, passage: Passage, from: number): number {
  if (!passage.isWholeBlock) return block.text.indexOf(passage.text, from);
  return from === 0 && block.text === passage.text ? 0 : -1;
}

/** The position just after the passage. Undefined if it is missing, or if text of another revision comes first. */
function matchNext(passage: Passage, page: PageBlock[], from: Position): Position | undefined {
  for (let blockIndex = from.blockIndex; ; blockIndex++) {
    const block = page[blockIndex];
    if (!block) return undefined;
    const alreadyMatched = blockIndex === from.blockIndex ? from.offset : 0;
    const offset = offsetIn(block, passage, alreadyMatched);
    if (offset >= 0) {
      const isCertain = passage.isWholeBlock || (passage.text !== "" && isHeading(block.tag));
      return { blockIndex, offset: offset + passage.text.length, postsBlock: isCertain ? block : undefined };
    }

    // What a theme inserts has an element of its own around it. A paragraph right beside ours is from another revision.
    const isProse = block.tag === "p" || block.tag === "li";
    const isBesideOurs = block.parent === from.postsBlock?.parent;
    if (alreadyMatched === 0 && isProse && isBesideOurs) return undefined;
  }
}

function hasPassagesFrom(blockIndex: number, passages: Passage[], page: PageBlock[]): boolean {
  let position: Position | undefined = { blockIndex, offset: 0 };
  for (const passage of passages) {
    position = matchNext(passage, page, position);
    if (!position) return false;
  }
  return true;
}

/** A page with no title of any kind, such as one without a layout, is not expected to show the post's. */
function lacksTitle(page: PageBlock[], post: Post): boolean {
  const showsSomeTitle = page.some(({ tag }) => tag === "title" || tag === "h1");
  const title = normalise(post.title);
  return showsSomeTitle && !page.some(({ text }) => text.includes(title));
}

export function showsTitle(html: string, title: string): boolean {
  const wanted = normalise(title);
  return blocksOf(html).some(({ tag, text }) => (tag === "title" || isHeading(tag)) && text.includes(wanted));
}

/** True if the page shows this revision's title, text and notes, in whatever theme. */
export function showsText(html: string, post: Post, site: GitSite): boolean {
  const page = blocksOf(html).filter(({ raw }) => !FOOTNOTE_AS_TEXT.test(raw));
  if (lacksTitle(page, post)) return false;

  // A theme may repeat the opening words above the article, so each block that has them is tried as the start.
  const passages = passagesOf(post, site);
  const opening = passages[0]?.text ?? "";
  const starts = page.flatMap(({ text }, index) => (text.includes(opening) ? [index] : []));
  return starts.slice(0, MAX_STARTS_TO_TRY).some((start) => hasPassagesFrom(start, passages, page));
}
