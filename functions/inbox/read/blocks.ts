// What every format's reader produces, and render.ts turns into Markdown.

import { type FoundPicture, type Illustrated, leftOutPicture } from "./found-picture.js";

export interface Reading {
  /** The content, as Markdown. */
  text: string;
  /** Never content, but may carry a confidentiality mark: headers, footers, watermarks, labels. */
  margins: string;
  /** What a Markdown file's comments say, one a line. One may ask not to publish the file. */
  comments?: string;
  /** Set if it has pictures. `text` is without them, since a source is known by its text. */
  illustrated?: Illustrated;
  /** `YYYY-MM-DD`, if the file says apart from its text when it was written. */
  date?: string;
}

export interface Span {
  text: string;
  shift?: "super" | "sub";
  href?: string;
  /** It then has no text. */
  picture?: FoundPicture;
}

/** It has a bullet unless it has a number. */
export interface ListItem {
  /** From 0 for the outermost list. */
  depth: number;
  number?: number;
}

/** What a word processor shows before a list item. */
export interface ListLabel {
  depth: number;
  /** Such as "3." or "(b)". A bullet has none. */
  text?: string;
}

/** Word processors have nine levels of lists. */
export const DEEPEST_ITEM = 8;

export interface Paragraph {
  spans: Span[];
  heading?: number;
  item?: ListItem;
  quote?: boolean;
  code?: boolean;
  /** Its line ends only wrap the text, as in a plain text file. */
  wrapped?: boolean;
  /** For a picture within the paragraph before: how many of its lines the picture follows. */
  afterLine?: number;
}

export type Block = Paragraph | { rows: Span[][][] };

export const textOf = (spans: Span[]): string => spans.map((span) => span.text).join("");
export const hasText = (spans: Span[]): boolean => spans.some((span) => /\S/.test(span.text));
/** The cells of a table, or the one text of a paragraph. */
export const partsOf = (block: Block): Span[][] => ("rows" in block ? block.rows.flat() : [block.spans]);

/** A semicolon keeps neighbouring figures apart, unless there is punctuation already. */
function separatorAfter(spans: Span[]): Span {
  const lastWords = spans.findLast((span) => /\S/.test(span.text))?.text ?? "";
  const lastCharacter = lastWords.trimEnd().slice(-1);
  return { text: /[.,:;!?]/.test(lastCharacter) ? " " : "; " };
}

/** Outside a list, an item's number has to be part of its text. */
function partsWithNumber(block: Block): Span[][] {
  if ("rows" in block || block.item?.number === undefined || !hasText(block.spans)) return partsOf(block);
  return [[{ text: `${block.item.number}. ` }, ...block.spans]];
}

/** Blocks as one run of text, for a table cell or a footnote. */
export function flatten(blocks: Block[]): Span[] {
  let previous: Span[] | undefined;
  return blocks.flatMap(partsWithNumber).flatMap((spans) => {
    if (!hasText(spans)) return spans.filter((span) => span.picture);
    const separated = previous ? [separatorAfter(previous), ...spans] : spans;
    previous = spans;
    return separated;
  });
}

/** A table whose cells hold blocks. With a single column it is only a frame around them, and is left out. */
export function table(rows: Block[][][]): Block[] {
  const hasOneColumn = rows.every((row) => row.length < 2);
  if (hasOneColumn) return rows.flat(2);
  return [{ rows: rows.map((row) => row.map(flatten)) }];
}

/** Numbers footnotes in the order of their marks. */
export class Footnotes {
  readonly blocks: Block[] = [];
  readonly pictures: FoundPicture[] = [];

  /** Adds a note, and returns the mark that stands for it in the text. */
  mark(note: Block[]): Span {
    const label = `[${this.blocks.length + 1}]`;
    const flat = flatten(note);
    for (const span of flat) if (span.picture) this.pictures.push(leftOutPicture("footnote"));
    const spans = flat.filter((span) => !span.picture);
    const firstWithText = spans.findIndex((span) => hasText([span]));
    const [first, ...rest] = spans.slice(firstWithText);
    const trimmed = { ...first, text: first?.text.trimStart() ?? "" };
    this.blocks.push({ spans: [{ text: `${label} ` }, trimmed, ...rest] });
    return { text: ` ${label}` };
  }
}

/** "3", "3." or "3)" */
const NUMBER_LABEL = /^(\d{1,9})[.)]?$/;
/** "3", "a)", "iv." or "1.2", but no bullet. */
const COUNTING_LABEL = /\w[.)]|\d/;

/** A paragraph, as a list item if it has a label. A label that is no plain number stays in the text. */
export function labelled(spans: Span[], label: ListLabel | undefined): Paragraph {
  if (!label) return { spans };
  const { depth } = label;
  const text = label.text?.trim();
  if (!text || !hasText(spans)) return { spans, item: { depth } };
  const number = NUMBER_LABEL.exec(text)?.[1];
  if (number) return { spans, item: { depth, number: Number(number) } };
  return { spans: [{ text: `${text} ` }, ...spans], item: { depth } };
}

/** A list item from the characters that are shown before it, which may be a bullet. */
export function itemWithLabel(label: string, depth: number, spans: Span[]): Paragraph {
  return labelled(spans, { depth, text: COUNTING_LABEL.test(label) ? label : undefined });
}
