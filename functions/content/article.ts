export interface Sentence {
  /** Plain text on one line. */
  text: string;
  /** Numbers of the passages behind it, from 1. */
  cites: number[];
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

/** A web address, less the punctuation after it. The check and `markdownOf` share it, so only a checked one is linked. */
export const WEB_ADDRESS =
  /(https?:\/\/(?:[\p{L}\p{M}\p{N}_.,;:!?/#%&=+~@$-]|\([\w%.,-]*\))*(?:[\p{L}\p{M}\p{N}_/=#-]|\([\w%.,-]*\)))/giu;

// A brace opens a template tag in Hugo, Jekyll and Eleventy, even after a backslash. %% opens a comment.
const escaped = (text: string): string =>
  text
    .replace(/&(?=#|\w+;)/g, "&amp;")
    .replace(/[\\`*_[\]<>|~#]/g, "\\$&")
    .replace(/%(?=%)/g, "\\%")
    .replaceAll("{", "&#123;");

/** One sentence as Markdown that shows exactly its text, with its web addresses as links. */
const markdownOf = ({ text }: Sentence): string =>
  text
    .replace(/\s+/g, " ")
    .trim()
    .split(WEB_ADDRESS)
    .map((part, index) => (index % 2 ? `<${part}>` : escaped(part)))
    .join("")
    .replace(/^[-+=:]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");

function blockMarkdown(block: ArticleBlock): string {
  if (block.kind === "markdown") return block.markdown;
  const sentences = block.sentences.map(markdownOf);
  if (block.kind === "list") return sentences.map((item) => `- ${item}`).join("\n");
  return `${block.kind === "heading" ? "## " : ""}${sentences.join(" ")}`;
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
