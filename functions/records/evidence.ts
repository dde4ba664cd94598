import { sentencesOf } from "../content/article.js";
import { nameOf } from "../inbox/queue.js";
import { getRecord, putRecord } from "../platform/records.js";
import type { Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { passagesOf } from "../writing/passages.js";
import type { HiddenName } from "../writing/privacy/names.js";
import type { Usage } from "../writing/writer.js";
import { type Draft, decisionOn, type PassedStage } from "./draft.js";
import { fingerprintOf } from "./draft-text.js";

/** Why a post says what it says. Never public. */
export interface Evidence {
  slug: string;
  date: string;
  /** The draft's fingerprint. */
  draft: string;
  source: { name: string; sha256?: string; text_sha256: string };
  model: string;
  calls: number;
  input_tokens: number;
  output_tokens: number;
  usd: number;
  repaired: boolean;
  /** The names that the writer withheld, which a correction must not bring in either. */
  withheld?: HiddenName[];
  /** The grounds that the owner overruled by releasing the source. */
  overruled?: string[];
  /** Null if nobody reviewed it. After an edit, `sentences` shows the text before it. */
  review: { approved_at: string; edited: boolean } | null;
  sentences: { text: string; cites: number[] }[];
  /** The cited passages, by number. */
  passages: Record<number, string | undefined>;
}

const postRecord = (slug: string) => `evidence/posts/${slug}.json`;
const sourceRecord = (textHash: string) => `evidence/sources/${textHash}.json`;

export const findEvidence = async (files: Files, slug: string): Promise<Evidence | undefined> =>
  (await getRecord<Evidence>(files, postRecord(slug)))?.value;

export async function saveEvidence(
  files: Files,
  draft: Draft<PassedStage>,
  { slug, date }: Pick<Evidence, "slug" | "date">,
): Promise<Evidence> {
  const { source, usage, text } = draft;
  const decision = decisionOn(draft);
  const sum = (field: keyof Usage) => usage.reduce((total, call) => total + call[field], 0);
  const sentences = sentencesOf(draft.article);
  const passages = passagesOf(text);
  const cited = sentences.flatMap(({ cites }) => cites);
  const evidence: Evidence = {
    slug,
    date,
    draft: fingerprintOf(draft),
    source: { name: nameOf(source.key), sha256: source.sha256, text_sha256: sha256(text) },
    model: draft.model,
    calls: usage.length,
    input_tokens: sum("inputTokens"),
    output_tokens: sum("outputTokens"),
    usd: sum("usd"),
    repaired: draft.repaired,
    withheld: draft.withheld,
    overruled: draft.overruled,
    review: decision?.verdict === "approved" ? { approved_at: decision.at, edited: Boolean(decision.edit) } : null,
    sentences,
    passages: Object.fromEntries(cited.map((number) => [number, passages[number - 1]])),
  };
  await putRecord(files, postRecord(slug), evidence);
  return evidence;
}

/** Files the text's hash by name, so that finding a duplicate takes one read however large the archive is. */
export const markUsed = (files: Files, textHash: string, slug: string): Promise<boolean> =>
  putRecord(files, sourceRecord(textHash), { slug });

/** The post that this text has already become. */
export const usedFor = async (files: Files, text: string): Promise<string | undefined> =>
  (await getRecord<{ slug: string }>(files, sourceRecord(sha256(text))))?.value.slug;
