// The shape in which a model gives an article, and the way from there to an Article and back.

import * as v from "valibot";
import type { Article, ArticleBlock, Mark, Sentence } from "../content/article.js";
import { piecesOf } from "../content/marks.js";
import { oneLine } from "../platform/text.js";
import { copyCode } from "./copy-code.js";

const MAX_TAGS = 5;

/** These could show a reader other text than the checks saw. The two joiners stay, as Persian and emoji need them. */
const INVISIBLE_CHARACTER = /(?!\u200c|\u200d)[\p{Cf}\p{Cs}]/gu;

export const line = v.pipe(
  v.string(),
  v.transform((text) => oneLine(text.replace(INVISIBLE_CHARACTER, ""), Infinity)),
);
const integer = v.pipe(v.number(), v.integer());
const listOf = <Item extends v.GenericSchema>(item: Item) => v.nullish(v.array(item), []);

const mark = v.object({ kind: v.picklist(["code", "emphasis", "link"]), words: line, address: v.nullish(line, "") });
const plainFields = { cites: listOf(integer), respelt: listOf(v.object({ written: line, original: line })) };
const sentence = v.object({ text: line, ...plainFields, marks: listOf(mark) });
const titleOrDescription = v.object({ text: v.pipe(line, v.nonEmpty()), ...plainFields });

/** One flat shape for every kind, since not all servers can enforce a choice between shapes. */
const block = v.object({
  kind: v.picklist(["paragraph", "heading", "list", "steps", "quotation", "table", "code", "picture"]),
  sentences: listOf(sentence),
  rows: listOf(v.array(sentence)),
  ref: v.nullish(integer, 0),
  lines: listOf(integer),
});

export const articleShape = v.object({
  title: titleOrDescription,
  description: titleOrDescription,
  tags: listOf(line),
  blocks: v.array(block),
});

type SentenceReply = v.InferOutput<typeof titleOrDescription> & { marks?: v.InferOutput<typeof mark>[] };

/** What the numbers in a reply refer to. */
export interface References {
  passages: string[];
  pictures: { name: string }[];
}

const EMPTY_CELL: Sentence = { text: "", cites: [] };

function sentenceFrom({ text, cites, respelt, marks: given = [] }: SentenceReply): Sentence {
  const all = given.map(
    ({ kind, words, address }): Mark => (kind === "link" ? { kind, words, address } : { kind, words }),
  );
  const marks = piecesOf({ text, cites, marks: all }).flatMap((piece) => piece.mark ?? []);
  return { text, cites, ...(marks.length > 0 && { marks }), ...(respelt.length > 0 && { respelt }) };
}

/** Rows of equal length. A header alone is no table. */
function tableFrom(given: SentenceReply[][]): ArticleBlock[] {
  const filled = given.filter((row) => row.some(({ text }) => text !== ""));
  const width = Math.max(0, ...filled.map((row) => row.length));
  const padded = (row: Sentence[]) => Array.from({ length: width }, (_, column) => row[column] ?? EMPTY_CELL);
  const rows = filled.map((row) => padded(row.map(sentenceFrom)));
  return rows.length > 1 ? [{ kind: "table", rows }] : [];
}

/** Nothing for an empty block. */
function blockFrom(reply: v.InferOutput<typeof block>, { passages, pictures }: References): ArticleBlock[] {
  const { kind, ref } = reply;
  const sentences = reply.sentences.filter(({ text }) => text !== "").map(sentenceFrom);
  switch (kind) {
    case "table":
      return tableFrom(reply.rows);
    case "code":
      return [copyCode(passages, ref, reply.lines)];
    case "picture": {
      const [description, caption] = sentences;
      const name = pictures[ref - 1]?.name;
      return name && description ? [{ kind, name, description, caption }] : [];
    }
    default:
      return sentences.length > 0 ? [{ kind, sentences }] : [];
  }
}

function withEachPictureOnce(blocks: ArticleBlock[]): ArticleBlock[] {
  const firstWith = (name: string) => blocks.find((each) => each.kind === "picture" && each.name === name);
  return blocks.filter((each) => each.kind !== "picture" || each === firstWith(each.name));
}

export function articleFrom(reply: v.InferOutput<typeof articleShape>, references: References): Article {
  return {
    title: sentenceFrom(reply.title),
    description: sentenceFrom(reply.description),
    tags: [...new Set(reply.tags)].filter(Boolean).slice(0, MAX_TAGS),
    blocks: withEachPictureOnce(reply.blocks.flatMap((each) => blockFrom(each, references))),
    citesWholeBlocks: true,
  };
}

function blockAsReply(block: ArticleBlock, { pictures }: References): object {
  switch (block.kind) {
    case "code":
      return { kind: block.kind, ref: block.code.cites[0], lines: block.lines };
    case "picture": {
      const ref = pictures.findIndex(({ name }) => name === block.name) + 1;
      return { kind: block.kind, ref, sentences: [block.description, block.caption].filter(Boolean) };
    }
    default:
      return block;
  }
}

/** An article as its writer gave it, for the repair. */
export function asReply({ title, description, tags, blocks }: Article, references: References): object {
  return { title, description, tags, blocks: blocks.map((each) => blockAsReply(each, references)) };
}
