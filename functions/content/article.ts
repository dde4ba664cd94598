// An article is data. A model fills it in, and article-markdown.ts alone turns it into markup.

/** A figure or date that a sentence spells in another way than its source does. */
export interface Respelling {
  /** The sentence's words: "2.4 GHz". */
  written: string;
  /** The source's words: "two point four gigahertz". */
  original: string;
}

/** Some words of a sentence that are set apart. */
export type Mark = { kind: "code" | "emphasis"; words: string } | { kind: "link"; words: string; address: string };

export interface Sentence {
  /** Plain text on one line. */
  text: string;
  /** The numbers of the source's passages that support it. The first passage is 1. */
  cites: number[];
  marks?: Mark[];
  respelt?: Respelling[];
}

/** In a list and in steps, each sentence is one item. */
export interface TextBlock {
  kind: "heading" | "paragraph" | "list" | "steps" | "quotation";
  sentences: Sentence[];
}

/** The first row is the header, and the first cell of any other row names that row. */
export interface TableBlock {
  kind: "table";
  rows: Sentence[][];
}

export interface CodeBlock {
  kind: "code";
  /** Copied from the one passage that it cites, with its line breaks. */
  code: Sentence;
  /** The first and the last line that were copied, from 1. Empty for all. */
  lines: number[];
  language: string;
}

export interface PictureBlock {
  kind: "picture";
  name: string;
  /** For readers who cannot see it. */
  description: Sentence;
  caption?: Sentence;
  /** Why the judge did not clear it. It is then published only if a person chooses it. */
  heldBack?: string;
}

/** The owner's own Markdown. Only the verbatim writer makes one. */
export interface MarkdownBlock {
  kind: "markdown";
  markdown: string;
}

export type ArticleBlock = TextBlock | TableBlock | CodeBlock | PictureBlock | MarkdownBlock;

export interface Article {
  title: Sentence;
  description: Sentence;
  tags: string[];
  blocks: ArticleBlock[];
  /** For a part of a longer source: a closing line that links to the other parts. No model writes it. */
  series?: { lead: string; links: { words: string; address: string }[] };
  /** Unset in a stored article whose passages were cut with no regard for code and tables, and so have other numbers. */
  citesWholeBlocks?: true;
}

/** Such as (planet) in https://en.wikipedia.org/wiki/Mercury_(planet). */
const IN_BRACKETS = /\([\w%.,-]*\)/u.source;
const ADDRESS_CHARACTER = /[\p{L}\p{M}\p{N}_.,;:!?/#%&=+~@$-]/u.source;
/** Leaves out the punctuation that may follow an address in a sentence. */
const LAST_ADDRESS_CHARACTER = /[\p{L}\p{M}\p{N}_/=#-]/u.source;

/** A web address, as one group. The check of links uses this same pattern, so only a checked address is linked. */
export const WEB_ADDRESS = new RegExp(
  `(https?://(?:${ADDRESS_CHARACTER}|${IN_BRACKETS})*(?:${LAST_ADDRESS_CHARACTER}|${IN_BRACKETS}))`,
  "giu",
);

export const picturesIn = (article: Article): PictureBlock[] =>
  article.blocks.filter((block) => block.kind === "picture");

export const heldBackIn = (article: Article): PictureBlock[] => picturesIn(article).filter(({ heldBack }) => heldBack);

export const linksIn = ({ marks = [] }: Sentence) => marks.filter((mark) => mark.kind === "link");
