import type { Article, ArticleBlock, CodeBlock, PictureBlock, Sentence } from "./article.js";
import { pictureAddress } from "./post-pictures.js";
import { backticksAround, escapeInline, sentenceMarkdown } from "./sentence-markdown.js";

/** Lets a caller put something around each sentence's Markdown. */
export type Wrap = (markdown: string, sentence: Sentence) => string;

const asItIs: Wrap = (markdown) => markdown;
const SHORTEST_FENCE = 3;

function codeMarkdown({ code, language }: CodeBlock): string {
  const fence = backticksAround(code.text, SHORTEST_FENCE);
  return `${fence}${language}\n${code.text}\n${fence}`;
}

export function pictureMarkdown({ name, description, caption }: PictureBlock, wrap = asItIs): string {
  const picture = `![${escapeInline(description.text)}](${pictureAddress(name)})`;
  if (!caption) return picture;
  // The whole caption is emphasised, which is how Markdown's writers show one.
  const marks = caption.marks?.filter(({ kind }) => kind !== "emphasis");
  return `${picture}\n*${wrap(sentenceMarkdown({ ...caption, marks }), caption)}*`;
}

function tableMarkdown(rows: Sentence[][], wrap: Wrap): string {
  const cellMarkdown = (cell: Sentence) => cell.text && wrap(sentenceMarkdown(cell, { isInTable: true }), cell);
  const [header = [], ...body] = rows.map((row) => row.map(cellMarkdown));
  const rule = header.map(() => "---");
  return [header, rule, ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function blockMarkdown(block: ArticleBlock, stepsBefore: number, wrap: Wrap): string {
  const each = (sentences: Sentence[]) => sentences.map((sentence) => wrap(sentenceMarkdown(sentence), sentence));
  switch (block.kind) {
    case "markdown":
      return block.markdown;
    case "heading":
      return `## ${each(block.sentences).join(" ")}`;
    case "paragraph":
      return each(block.sentences).join(" ");
    case "quotation":
      return `> ${each(block.sentences).join(" ")}`;
    case "list":
      return each(block.sentences)
        .map((item) => `- ${item}`)
        .join("\n");
    case "steps":
      return each(block.sentences)
        .map((step, index) => `${stepsBefore + index + 1}. ${step}`)
        .join("\n");
    case "table":
      return tableMarkdown(block.rows, wrap);
    case "code":
      return codeMarkdown(block);
    case "picture":
      return pictureMarkdown(block, wrap);
  }
}

/** Indents a block as far as the text of the step with this number. */
function insideStep(markdown: string, step: number): string {
  const indent = " ".repeat(`${step}. `.length);
  const lines = markdown.split("\n").map((line) => line && indent + line);
  return lines.join("\n");
}

function seriesMarkdown({ lead, links }: NonNullable<Article["series"]>): string {
  const text = `${lead} ${links.map(({ words }) => words).join(" · ")}`;
  return sentenceMarkdown({ text, cites: [], marks: links.map((link) => ({ kind: "link", ...link })) });
}

const isShown = (block: ArticleBlock) => block.kind !== "picture" || !block.heldBack;

/** The article's Markdown, without its title. Code or a picture after a step belongs to it, and the steps count on. */
export function bodyOf(article: Article, wrap = asItIs): string {
  const blocks: string[] = [];
  let steps = 0;
  for (const block of article.blocks.filter(isShown)) {
    const markdown = blockMarkdown(block, steps, wrap);
    const belongsToStep = steps > 0 && (block.kind === "code" || block.kind === "picture");
    blocks.push(belongsToStep ? insideStep(markdown, steps) : markdown);
    if (block.kind === "steps") steps += block.sentences.length;
    else if (!belongsToStep) steps = 0;
  }
  if (article.series) blocks.push(seriesMarkdown(article.series));
  return `${blocks.join("\n\n")}\n`;
}
