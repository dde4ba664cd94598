import type { Article, ArticleBlock, Sentence, TextBlock } from "./article.js";

type PartKind =
  | TextBlock["kind"]
  | "title"
  | "description"
  | "tag"
  | "table header"
  | "table cell"
  | "code"
  | "picture description"
  | "caption";

/** A piece of an article that a reader sees, and that the checks take as a whole. */
export interface Part {
  kind: PartKind;
  sentences: Sentence[];
  /** What a table cell stands under. A row's first cell is its name, and so has no `row`. */
  cell?: { row?: string; column: string };
  /** The name of the picture that it describes or is the caption of. */
  picture?: string;
}

/** One sentence with what its part says of it. Ids count from 1, in reading order. */
export interface Item extends Omit<Part, "sentences"> {
  id: number;
  sentence: Sentence;
}

function partsOfTable([header = [], ...body]: Sentence[][]): Part[] {
  const headers = header.map((sentence): Part => ({ kind: "table header", sentences: [sentence] }));
  const cells = body.flatMap((row) =>
    row.map((sentence, index): Part => {
      const cell = { row: index > 0 ? row[0]?.text : undefined, column: header[index]?.text ?? "" };
      return { kind: "table cell", sentences: [sentence], cell };
    }),
  );
  return [...headers, ...cells].filter(({ sentences }) => sentences[0]?.text);
}

function partsOfBlock(block: ArticleBlock): Part[] {
  switch (block.kind) {
    case "markdown":
      return [];
    case "table":
      return partsOfTable(block.rows);
    case "code":
      return [{ kind: "code", sentences: [block.code] }];
    case "picture": {
      const { name: picture, description, caption } = block;
      const described: Part = { kind: "picture description", sentences: [description], picture };
      return caption ? [described, { kind: "caption", sentences: [caption], picture }] : [described];
    }
    default:
      return [block];
  }
}

export const partsOf = (article: Article): Part[] => [
  { kind: "title", sentences: [article.title] },
  { kind: "description", sentences: [article.description] },
  ...article.tags.map((text): Part => ({ kind: "tag", sentences: [{ text, cites: [] }] })),
  ...article.blocks.flatMap(partsOfBlock),
];

export const itemsOf = (parts: Part[]): Item[] =>
  parts
    .flatMap(({ sentences, ...part }) => sentences.map((sentence) => ({ ...part, sentence })))
    .map((item, index) => ({ id: index + 1, ...item }));

/** Title, description, then all of the body that cites the source, in reading order. */
export const sentencesOf = (article: Article): Sentence[] =>
  partsOf(article).flatMap(({ kind, sentences }) => (kind === "tag" ? [] : sentences));
