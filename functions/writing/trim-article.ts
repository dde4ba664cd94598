import type { Article, ArticleBlock, Sentence } from "../content/article.js";
import { itemsOf, partsOf, sentencesOf } from "../content/article-parts.js";
import type { Finding } from "./contract.js";

export interface Trimmed {
  article: Article;
  /** The texts that are gone, in reading order. */
  removed: string[];
}

type Stands = (sentence: Sentence) => boolean;

/** A row with a gap would say that there is no such value, so it goes whole. A table goes with its header. */
function tableWithout([header = [], ...body]: Sentence[][], stands: Stands): ArticleBlock[] {
  const rows = body.filter((row) => row.every(stands));
  return header.every(stands) && rows.length > 0 ? [{ kind: "table", rows: [header, ...rows] }] : [];
}

function blockWithout(block: ArticleBlock, stands: Stands): ArticleBlock[] {
  switch (block.kind) {
    case "markdown":
      return [block];
    case "table":
      return tableWithout(block.rows, stands);
    case "code":
      return stands(block.code) ? [block] : [];
    case "picture": {
      const caption = block.caption && stands(block.caption) ? block.caption : undefined;
      return stands(block.description) ? [{ ...block, caption }] : [];
    }
    case "quotation":
      return block.sentences.every(stands) ? [block] : [];
    default: {
      const sentences = block.sentences.filter(stands);
      return sentences.length > 0 ? [{ ...block, sentences }] : [];
    }
  }
}

function withoutEmptySections(blocks: ArticleBlock[]): ArticleBlock[] {
  const hasContent = (next: ArticleBlock | undefined) => next !== undefined && next.kind !== "heading";
  return blocks.filter((block, index) => block.kind !== "heading" || hasContent(blocks[index + 1]));
}

/** Each sentence alone, but the cells of a row together. */
function linesOf(article: Article): Sentence[][] {
  const rows = article.blocks.flatMap((block) => (block.kind === "table" ? block.rows : []));
  const lines = sentencesOf(article).map((sentence) => rows.find((row) => row.includes(sentence)) ?? [sentence]);
  return [...new Set(lines)];
}

/**
 * The article without the sentences that have findings. Undefined if that cannot save it: when no sentence is to blame,
 * when its title is, or when no text would be left.
 */
export function trimArticle(article: Article, findings: Finding[]): Trimmed | undefined {
  const failingIds = new Set(findings.map(({ item }) => item));
  const failing = itemsOf(partsOf(article)).filter(({ id }) => failingIds.has(id));
  const stands: Stands = (sentence) => !failing.some((item) => item.sentence === sentence);
  if (failing.length === 0 || !stands(article.title)) return undefined;

  const blocks = withoutEmptySections(article.blocks.flatMap((block) => blockWithout(block, stands)));
  const [opening] = blocks.flatMap((block) => (block.kind === "paragraph" ? block.sentences : []));
  const description = stands(article.description) ? article.description : opening && { ...opening, marks: undefined };
  if (!description || blocks.every(({ kind }) => kind === "picture" || kind === "heading")) return undefined;

  const failingTags = failing.filter(({ kind }) => kind === "tag").map(({ sentence }) => sentence.text);
  const trimmed = { ...article, description, tags: article.tags.filter((tag) => !failingTags.includes(tag)), blocks };
  const kept = new Set(sentencesOf(trimmed));
  const removed = linesOf(article).map((line) => line.filter((sentence) => sentence.text && !kept.has(sentence)));
  const texts = removed.map((line) => line.map(({ text }) => text).join(" | ")).filter(Boolean);
  return { article: trimmed, removed: [...failingTags, ...texts] };
}
