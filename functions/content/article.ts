/** A figure or date that a sentence spells in another way than its source does. */
export interface Respelling {
  /** The sentence's words: "2.4 GHz". */
  written: string;
  /** The source's words: "two point four gigahertz". */
  original: string;
}

export interface Sentence {
  /** Plain text on one line. */
  text: string;
  /** The numbers of the source's passages that support it. The first passage is 1. */
  cites: number[];
  respelt?: Respelling[];
}

/** In a list, each sentence is one item. */
export interface TextBlock {
  kind: "heading" | "paragraph" | "list";
  sentences: Sentence[];
}

/** The owner's own Markdown. Only the verbatim writer makes one. */
export interface MarkdownBlock {
  kind: "markdown";
  markdown: string;
}

export type ArticleBlock = TextBlock | MarkdownBlock;

export interface Article {
  title: Sentence;
  description: Sentence;
  tags: string[];
  blocks: ArticleBlock[];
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

/** The & of &copy; or &#169;. */
const ENTITY_OPENER = /&(?=#|\w+;)/g;
const INLINE_MARKUP = /[\\`*_[\]<>|~#]/g;
/** The first % of %%, which opens an Obsidian comment. */
const COMMENT_OPENER = /%(?=%)/g;
/** At the start of a line, these can make a list item, a heading's underline or a definition. */
const LEADING_MARKER = /^[-+=:]/;
/** Such as "2026. " or "1) ", which would start a numbered list. */
const LEADING_NUMBER = /^(\d+)([.)])(?= |$)/;

function escapeInline(text: string): string {
  const escaped = text.replace(ENTITY_OPENER, "&amp;").replace(INLINE_MARKUP, "\\$&").replace(COMMENT_OPENER, "\\%");
  // A brace opens a template tag in Hugo, Jekyll and Eleventy, even after a backslash.
  return escaped.replaceAll("{", "&#123;");
}

/** One sentence as Markdown that shows exactly its text, with its web addresses as links. */
function sentenceMarkdown({ text }: Sentence): string {
  const line = text.replace(/\s+/g, " ").trim();
  // Splitting at a group keeps what it matched, so text and addresses alternate.
  const parts = line.split(WEB_ADDRESS).map((part, index) => {
    const isAddress = index % 2 === 1;
    return isAddress ? `<${part}>` : escapeInline(part);
  });
  return parts.join("").replace(LEADING_MARKER, "\\$&").replace(LEADING_NUMBER, "$1\\$2");
}

function blockMarkdown(block: ArticleBlock): string {
  if (block.kind === "markdown") return block.markdown;
  const sentences = block.sentences.map(sentenceMarkdown);
  switch (block.kind) {
    case "heading":
      return `## ${sentences.join(" ")}`;
    case "paragraph":
      return sentences.join(" ");
    case "list":
      return sentences.map((item) => `- ${item}`).join("\n");
  }
}

/** The article's Markdown, without its title. */
export const bodyOf = (article: Article): string => `${article.blocks.map(blockMarkdown).join("\n\n")}\n`;

export const textBlocksOf = (article: Article): TextBlock[] =>
  article.blocks.filter((block) => block.kind !== "markdown");

/** Title, description, then the body's sentences and headings in reading order. */
export const sentencesOf = (article: Article): Sentence[] => [
  article.title,
  article.description,
  ...textBlocksOf(article).flatMap((block) => block.sentences),
];
