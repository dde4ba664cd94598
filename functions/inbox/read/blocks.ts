// What every format's reader produces, and render.ts turns into Markdown.

export interface Reading {
  /** The content, as Markdown. */
  text: string;
  /** Never content, but may carry a confidentiality mark: headers, footers, watermarks, labels. */
  margins: string;
  /** What a Markdown file's comments say, one a line. One may ask not to publish the file. */
  comments?: string;
}

export interface Span {
  text: string;
  shift?: "super" | "sub";
  href?: string;
}

export interface Paragraph {
  spans: Span[];
  heading?: number;
  /** A list item, with a bullet unless it has a number. The outermost depth is 0. */
  item?: { depth: number; number?: number };
  quote?: boolean;
  code?: boolean;
  /** Its line ends only wrap the text, as in a plain text file. */
  wrapped?: boolean;
}

export type Block = Paragraph | { rows: Span[][][] };

export const textOf = (spans: Span[]): string => spans.map((span) => span.text).join("");
export const hasText = (spans: Span[]): boolean => spans.some((span) => /\S/.test(span.text));
export const partsOf = (block: Block): Span[][] => ("rows" in block ? block.rows.flat() : [block.spans]);

/** Blocks as one run of text, for a table cell or a footnote. A semicolon keeps neighbouring figures apart. */
export function flatten(blocks: Block[]): Span[] {
  const parts = blocks.flatMap(partsOf).filter(hasText);
  return parts.flatMap((spans, index) => {
    const before = parts[index - 1]?.findLast((span) => /\S/.test(span.text))?.text.trimEnd();
    return before ? [{ text: /[.,:;!?]/.test(before.slice(-1)) ? " " : "; " }, ...spans] : spans;
  });
}

/** A table whose cells hold blocks. With a single column it is only a frame around them. */
export function table(rows: Block[][][]): Block[] {
  return rows.every((row) => row.length < 2) ? rows.flat(2) : [{ rows: rows.map((row) => row.map(flatten)) }];
}

/** Numbers footnotes in the order of their marks. */
export class Footnotes {
  readonly blocks: Block[] = [];

  mark(note: Block[]): Span {
    const label = `[${this.blocks.length + 1}]`;
    const spans = flatten(note);
    const [first, ...rest] = spans.slice(spans.findIndex((span) => hasText([span])));
    this.blocks.push({ spans: [{ text: `${label} ` }, { ...first, text: first?.text.trimStart() ?? "" }, ...rest] });
    return { text: ` ${label}` };
  }
}

/** The address in a Word field such as HYPERLINK "https://example.com". */
export const fieldLink = (instruction: string): string | undefined =>
  /^\s*HYPERLINK\s+"([^"]+)"/.exec(instruction)?.[1];

/** The heading level that one of Word's built-in style names stands for. */
export function headingOfStyle(name = ""): number | undefined {
  return /^title$/i.test(name) ? 1 : Number(/^heading ([1-9])$/i.exec(name)?.[1]) || undefined;
}

/** A list item from the label that a word processor shows before it. Letters and 1.2 stay part of the text. */
export function labelled(label: string, depth: number, spans: Span[]): Paragraph {
  const number = /^(\d{1,9})[.)]?$/.exec(label.trim())?.[1];
  if (number) return { spans, item: { depth, number: Number(number) } };
  return { spans: /\w[.)]|\d/.test(label) ? [{ text: `${label.trim()} ` }, ...spans] : spans, item: { depth } };
}

/** A document property as a line for the margins, if it is one that labelling tools write. */
export const labelProperty = (name: string, value: string): string[] =>
  /^MSIP_Label_.*_Name$|classif|sensitiv|confidential|vertraulich|^(keywords?|category|contentStatus)$/i.test(name)
    ? [/^(true|yes)$/i.test(value) ? name : value]
    : [];
