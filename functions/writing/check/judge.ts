import * as v from "valibot";
import { oneLine } from "../../platform/text.js";
import type { Finding } from "../contract.js";
import { unusable } from "../models/errors.js";
import type { Model } from "../models/model.js";
import { replyFormatOf } from "../models/reply-format.js";
import { numbered } from "../passages.js";
import { groundOf } from "../privacy/finding.js";
import { judgePrompt } from "../prompts/judge-prompt.js";
import type { Part } from "./code-check.js";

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
const replyShape = v.object({
  verdicts: v.array(verdictShape),
  informative: v.pipe(v.boolean(), v.examples([true])),
  brokenRules: v.pipe(v.array(v.string()), v.examples([[]])),
});

const REPLY_FORMAT = replyFormatOf(replyShape);

/** An article, and all that it is judged against. */
export interface Submission {
  passages: string[];
  parts: Part[];
  rules?: string[];
  mayBeNamed?: string[];
  /** The owner has overruled anything in the source that says "do not publish". */
  isCleared?: boolean;
}

/** Asks the model, in one call, about every sentence and about the article as a whole. */
export async function judge(model: Model, submission: Submission): Promise<Finding[]> {
  const { passages, parts, rules = [], mayBeNamed = [], isCleared = false } = submission;
  const items = parts
    .flatMap(({ kind, sentences }) => sentences.map((sentence) => ({ kind, ...sentence })))
    .map((item, index) => ({ id: index + 1, ...item }));
  const system = judgePrompt({ exampleReply: REPLY_FORMAT.example, rules, isCleared });
  const user = JSON.stringify({ mayBeNamed, passages: numbered(passages), article: items });
  const reply = await model.ask({ system, user, schema: REPLY_FORMAT.schema }, replyShape);

  const findings: Finding[] = [];
  for (const item of items) {
    const verdicts = reply.verdicts.filter(({ id }) => id === item.id);
    if (verdicts.length === 0) throw unusable(model.name, "noVerdict");
    findings.push(...findingsAbout(item.text, verdicts));
  }
  if (!reply.informative) findings.push({ problem: "The article tells a reader nothing of substance." });
  const brokenRules = reply.brokenRules.map((rule) => oneLine(rule)).filter(Boolean);
  for (const rule of brokenRules) findings.push({ problem: `It breaks a rule: ${rule}` });
  return findings;
}

/** A model may give several verdicts on one sentence. One against it is enough. */
function findingsAbout(sentence: string, verdicts: Verdict[]): Finding[] {
  const findings: Finding[] = [];
  const unsupported = verdicts.find(({ supported }) => !supported);
  if (unsupported) {
    findings.push({ sentence, problem: oneLine(unsupported.problem) || "The source does not support it." });
  }
  const disclosing = verdicts.find(({ discloses }) => discloses);
  if (disclosing) {
    const problem = `It may disclose something private. ${oneLine(disclosing.disclosure)}`.trim();
    findings.push({ sentence, problem, isDoubt: true, ground: groundOf(sentence) });
  }
  return findings;
}
