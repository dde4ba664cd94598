import * as v from "valibot";
import { oneLine } from "../platform/text.js";
import { articleFrom, articleShape, asReply, line, type References } from "./article-reply.js";
import { attachmentsOf } from "./attachments.js";
import { type Brief, GROUNDS, type Repair, type Written } from "./contract.js";
import { divisionFrom, partsShape } from "./division.js";
import type { Model } from "./models/model.js";
import { replyFormatOf } from "./models/reply-format.js";
import { citablePassages, numbered, passagesOf } from "./passages.js";
import type { HiddenName } from "./privacy/names.js";
import { writerPrompt } from "./prompts/writer-prompt.js";

/** A refusal must count whatever its reason looks like. Otherwise an article beside it would be taken instead. */
const reason = v.fallback(v.optional(line, ""), "");
const withheldName = v.object({ name: line, isPerson: v.optional(v.pipe(v.boolean(), v.examples([true])), true) });
/** `withheld` has no default, because a model that leaves it out has not said that there is nobody to protect. */
const articleFields = { withheld: v.array(withheldName), ...articleShape.entries };

/** The model is asked for one object with every field. It fills them in this order, so it decides before it writes. */
export const REPLY_FORMAT = replyFormatOf(
  v.object({ thin: v.boolean(), private: v.boolean(), reason, ...articleFields }),
);

const REPLY_FORMAT_WITH_PARTS = replyFormatOf(
  v.object({ thin: v.boolean(), private: v.boolean(), reason, parts: partsShape, ...articleFields }),
);

/** A refusal is accepted with nothing but its flag. The first of these that fits is taken. */
const refusals = [v.object({ private: v.literal(true), reason }), v.object({ thin: v.literal(true), reason })] as const;
const article = v.object({ thin: v.optional(v.literal(false)), ...articleFields });
const division = v.object({ parts: v.pipe(partsShape, v.minLength(2)), withheld: articleFields.withheld });
const acceptedReply = v.union([...refusals, article]);
const acceptedReplyWithParts = v.union([...refusals, division, article]);

/** What the settings tell the writer. */
export interface Background {
  site: { title: string; description?: string; author?: string; audience?: string };
  /** Names that the article may use, although they could be taken for private ones. */
  mayBeNamed: string[];
  /** The entries of `privacy.never` that the source holds. */
  neverUse: string[];
}

/** Whether the owner has overruled anything that says "do not publish". */
export const isCleared = ({ overruled = [] }: Brief): boolean => overruled.includes(GROUNDS.private);

function userMessage(brief: Brief, background: Background, references: References, repair?: Repair): string {
  return JSON.stringify({
    today: brief.date,
    ...background,
    recentTitles: brief.recentTitles,
    ...brief.site,
    sourceName: brief.sourceName,
    passages: numbered(references.passages),
    pictures: brief.pictures?.map(({ description, after }, index) => ({ n: index + 1, description, after })),
    repair: repair && {
      article: asReply(repair.article, references),
      findings: repair.findings.map(({ sentence, problem }) => ({ sentence, problem })),
    },
  });
}

const named = (withheld: HiddenName[]) => withheld.filter(({ name }) => name !== "");

/** Has the model write or rewrite the article in one call, or else divide the source into at most `maxParts`. */
export async function writeArticle(
  model: Model,
  brief: Brief,
  background: Background,
  { repair, maxParts }: { repair?: Repair; maxParts: number },
): Promise<Written> {
  const format = maxParts > 1 ? REPLY_FORMAT_WITH_PARTS : REPLY_FORMAT;
  const { pictures = [] } = brief;
  const references = { passages: citablePassages(brief.source, brief.sourceDate), pictures };
  const system = writerPrompt({
    exampleReply: format.example,
    maxParts,
    isPart: brief.origin?.part !== undefined,
    rules: brief.rules,
    angle: brief.angle,
    hasPictures: pictures.length > 0,
    isCleared: isCleared(brief),
    isWantedAnyway: brief.overruled?.includes(GROUNDS.thin) ?? false,
    isRepair: Boolean(repair),
  });
  const user = userMessage(brief, background, references, repair);
  const prompt = { system, user, schema: format.schema, attachments: attachmentsOf(pictures) };
  const reply = await model.ask<v.InferOutput<typeof acceptedReplyWithParts>>(
    prompt,
    maxParts > 1 ? acceptedReplyWithParts : acceptedReply,
  );

  if ("private" in reply) return { refused: "private", reason: oneLine(reply.reason) || "The model gave no reason." };
  if ("parts" in reply) {
    const parts = divisionFrom(reply.parts, passagesOf(brief.source), maxParts);
    if (parts.length > 1) return { division: parts, withheld: named(reply.withheld) };
    return writeArticle(model, brief, background, { maxParts: 1 });
  }
  if (reply.thin) {
    return { refused: "thin", reason: oneLine(reply.reason) || "The model found too little in it for an article." };
  }
  return { article: articleFrom(reply, references), withheld: named(reply.withheld) };
}
