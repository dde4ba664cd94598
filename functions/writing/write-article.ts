import * as v from "valibot";
import type { Article } from "../content/article.js";
import { oneLine } from "../platform/text.js";
import { type Brief, GROUNDS, type Repair, type Written } from "./contract.js";
import type { Model } from "./models/model.js";
import { replyFormatOf } from "./models/reply-format.js";
import { numbered, passagesOf } from "./passages.js";
import { writerPrompt } from "./prompts/writer-prompt.js";

const MAX_TAGS = 5;

/** These could show a reader other text than the checks saw. The two joiners stay, as Persian and emoji need them. */
const INVISIBLE_CHARACTER = /(?!\u200c|\u200d)[\p{Cf}\p{Cs}]/gu;

const line = v.pipe(
  v.string(),
  v.transform((text) => oneLine(text.replace(INVISIBLE_CHARACTER, ""), Infinity)),
);
/** A refusal must count whatever its reason looks like. Otherwise an article beside it would be taken instead. */
const reason = v.fallback(v.optional(line, ""), "");
const cites = v.optional(v.array(v.pipe(v.number(), v.integer())), []);
const sentence = v.object({ text: line, cites });
const nonEmptySentence = v.object({ text: v.pipe(line, v.nonEmpty()), cites });
const withheldName = v.object({ name: line, isPerson: v.optional(v.pipe(v.boolean(), v.examples([true])), true) });
const block = v.object({ kind: v.picklist(["paragraph", "heading", "list"]), sentences: v.array(sentence) });

const articleShape = v.object({
  // This has no default, because a model that leaves it out has not said that there is nobody to protect.
  withheld: v.array(withheldName),
  title: nonEmptySentence,
  description: nonEmptySentence,
  tags: v.optional(v.array(line), []),
  blocks: v.array(block),
});

/** The model is asked for one object with every field. It fills them in this order, so it decides before it writes. */
export const REPLY_FORMAT = replyFormatOf(
  v.object({ thin: v.boolean(), private: v.boolean(), reason, ...articleShape.entries }),
);

/** A refusal is accepted with nothing but its flag. The first of these that fits is taken. */
const acceptedReply = v.union([
  v.object({ private: v.literal(true), reason }),
  v.object({ thin: v.literal(true), reason }),
  v.object({ thin: v.optional(v.literal(false)), ...articleShape.entries }),
]);

export interface Naming {
  /** Names that the article may use, although they could be taken for private ones. */
  mayBeNamed: string[];
  /** The entries of `privacy.never` that the source holds. */
  neverUse: string[];
}

/** Whether the owner has overruled anything that says "do not publish". */
export const isCleared = ({ overruled = [] }: Brief): boolean => overruled.includes(GROUNDS.private);

/** Has the model write, or rewrite, the article in one call. */
export async function writeArticle(model: Model, brief: Brief, naming: Naming, repair?: Repair): Promise<Written> {
  const system = writerPrompt({
    exampleReply: REPLY_FORMAT.example,
    rules: brief.rules,
    isCleared: isCleared(brief),
    isWantedAnyway: brief.overruled?.includes(GROUNDS.thin) ?? false,
    isRepair: Boolean(repair),
  });
  const user = userMessage(brief, naming, repair);
  const reply = await model.ask({ system, user, schema: REPLY_FORMAT.schema }, acceptedReply);

  if ("private" in reply) return { refused: "private", reason: oneLine(reply.reason) || "The model gave no reason." };
  if (reply.thin) {
    return { refused: "thin", reason: oneLine(reply.reason) || "The model found too little in it for an article." };
  }
  return { article: tidyArticle(reply), withheld: reply.withheld.filter(({ name }) => name !== "") };
}

function userMessage(brief: Brief, naming: Naming, repair: Repair | undefined): string {
  return JSON.stringify({
    today: brief.date,
    recentTitles: brief.recentTitles,
    ...naming,
    sourceName: brief.sourceName,
    passages: numbered(passagesOf(brief.source)),
    repair: repair && {
      article: repair.article,
      findings: repair.findings.map(({ sentence, problem }) => ({ sentence, problem })),
    },
  });
}

/** Drops empty sentences and blocks, and tags that are empty, repeated or too many. */
function tidyArticle(reply: v.InferOutput<typeof articleShape>): Article {
  const blocks = reply.blocks
    .map(({ kind, sentences }) => ({ kind, sentences: sentences.filter(({ text }) => text !== "") }))
    .filter(({ sentences }) => sentences.length > 0);
  const tags = [...new Set(reply.tags)].filter(Boolean).slice(0, MAX_TAGS);
  return { title: reply.title, description: reply.description, tags, blocks };
}
