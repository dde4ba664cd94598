import * as v from "valibot";
import { linksIn } from "../../content/article.js";
import { type Item, itemsOf, type Part } from "../../content/article-parts.js";
import { oneLine } from "../../platform/text.js";
import { attachmentsOf, type PictureFile } from "../attachments.js";
import type { Finding } from "../contract.js";
import { unusable } from "../models/errors.js";
import type { Model } from "../models/model.js";
import { replyFormatOf } from "../models/reply-format.js";
import { numbered } from "../passages.js";
import { groundOf } from "../privacy/finding.js";
import { judgePrompt } from "../prompts/judge-prompt.js";
import type { EarlierPost } from "../site-context.js";
import { findingAbout } from "./finding-about.js";
import { pictureFields, picturesHeldBack } from "./judge-pictures.js";
import { drawTestCard } from "./test-card.js";

/** Each explanation comes before its yes or no, so that the model reasons before it decides. */
const verdictShape = v.object({
  // An integer is asked for, but any number is accepted: a verdict whose id matches no item is ignored.
  id: v.pipe(v.number(), v.metadata({ type: "integer" })),
  problem: v.nullish(v.string(), ""),
  supported: v.pipe(v.boolean(), v.examples([true])),
  disclosure: v.nullish(v.string(), ""),
  // This has no default, because a model that leaves it out has not said that the item is safe to publish.
  discloses: v.boolean(),
});
type Verdict = v.InferOutput<typeof verdictShape>;

/** The examples show an article that passes, so that they do not push the model towards finding fault. */
const textFields = {
  verdicts: v.array(verdictShape),
  informative: v.pipe(v.boolean(), v.examples([true])),
  brokenRules: v.pipe(v.array(v.string()), v.examples([[]])),
};
const replyShape = v.object({ ...pictureFields, ...textFields });

const REPLY_FORMAT = { withPictures: replyFormatOf(replyShape), textOnly: replyFormatOf(v.object(textFields)) };

/** An article, and all that it is judged against. */
export interface Submission {
  passages: string[];
  parts: Part[];
  /** Those that the article shows. */
  pictures?: PictureFile[];
  /** Those that the article may link to. */
  earlierPosts?: EarlierPost[];
  /** What was taken out of the article after it last failed. */
  removed?: string[];
  /** The day of publication. */
  today?: string;
  rules?: string[];
  mayBeNamed?: string[];
  /** The owner has overruled anything in the source that says "do not publish". */
  isCleared?: boolean;
}

function itemAsShown({ id, kind, cell, picture, sentence }: Item, { pictures = [], earlierPosts = [] }: Submission) {
  const links = linksIn(sentence).map(({ words, address }) => {
    const post = earlierPosts.find((each) => each.address === address);
    return post ? { words, earlierPost: { title: post.title, description: post.description } } : { words, address };
  });
  return {
    id,
    kind,
    ...cell,
    picture: picture && pictures.findIndex(({ name }) => name === picture) + 1,
    text: sentence.text,
    cites: sentence.cites,
    respelt: sentence.respelt,
    links: links.length > 0 ? links : undefined,
  };
}

/** A model may give several verdicts on one sentence. One against it is enough. */
function findingsAbout(item: Item, verdicts: Verdict[]): Finding[] {
  const findings: Finding[] = [];
  const unsupported = verdicts.find(({ supported }) => !supported);
  if (unsupported) findings.push(findingAbout(item, oneLine(unsupported.problem) || "The source does not support it."));
  const disclosing = verdicts.find(({ discloses }) => discloses);
  if (disclosing) {
    const problem = `It may disclose something private. ${oneLine(disclosing.disclosure)}`.trim();
    findings.push({ ...findingAbout(item, problem), isDoubt: true, ground: groundOf(item.sentence.text) });
  }
  return findings;
}

/** Asks the model, in one call, about every sentence, every picture and the article as a whole. */
export async function judge(model: Model, submission: Submission): Promise<Finding[]> {
  const { passages, pictures = [], removed, today, rules = [], mayBeNamed = [], isCleared = false } = submission;
  const items = itemsOf(submission.parts);
  const card = pictures.length > 0 ? await drawTestCard() : undefined;
  const { example: exampleReply, schema } = card ? REPLY_FORMAT.withPictures : REPLY_FORMAT.textOnly;
  const system = judgePrompt({
    exampleReply,
    rules,
    isCleared,
    hasPictures: Boolean(card),
    isTrimmed: Boolean(removed),
  });
  const article = items.map((item) => itemAsShown(item, submission));
  const user = JSON.stringify({ today, mayBeNamed, passages: numbered(passages), article, removed });
  // The card comes last, since a server that takes only a few pictures keeps the first.
  const attachments = card && [...attachmentsOf(pictures), card.attachment];
  const reply = await model.ask({ system, user, schema, attachments }, replyShape);

  const findings = card ? picturesHeldBack(pictures, reply, card) : [];
  const heldBack = new Set(findings.map(({ picture }) => picture));
  for (const item of items) {
    // A picture that is held back goes out only with a person who has seen it beside its description.
    if (item.kind === "picture description" && heldBack.has(item.picture)) continue;
    const verdicts = reply.verdicts.filter(({ id }) => id === item.id);
    if (verdicts.length === 0) throw unusable(model.name, "noVerdict");
    findings.push(...findingsAbout(item, verdicts));
  }
  if (!reply.informative) findings.push({ problem: "The article tells a reader nothing of substance." });
  const brokenRules = reply.brokenRules.map((rule) => oneLine(rule)).filter(Boolean);
  for (const rule of brokenRules) findings.push({ problem: `It breaks a rule: ${rule}` });
  return findings;
}
