import type { Sentence } from "../content/article.js";
import { sentencesOf } from "../content/article-parts.js";
import type { LeftOutPicture } from "../inbox/pictures/index.js";
import { nameOf } from "../inbox/queue.js";
import { getRecord, putRecord } from "../platform/records.js";
import type { Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { citablePassages } from "../writing/passages.js";
import type { HiddenName } from "../writing/privacy/names.js";
import type { Usage } from "../writing/writer.js";
import { type Draft, decisionOn, type PassedStage } from "./draft.js";
import { fingerprintOf } from "./draft-text.js";
import { EVIDENCE_FOLDER } from "./evidence-folder.js";
import { picturesLeftOutOf } from "./pictures-left-out.js";
import { findUse, useRecordKey } from "./used-texts.js";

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
  /** The sentences that were taken out because they still failed after the repair. */
  removed?: string[];
  /** The owner's brief for the source. */
  brief?: string;
  pictures_left_out?: LeftOutPicture[];
  /** The names that the writer withheld, which a correction must not bring in either. */
  withheld?: HiddenName[];
  /** The grounds that the owner overruled by releasing the source. */
  overruled?: string[];
  /** Null if nobody reviewed it. After an edit, `sentences` shows the text before it. */
  review: { approved_at: string; edited: boolean } | null;
  sentences: Sentence[];
  /** The cited passages, by number. */
  passages: Record<number, string | undefined>;
}

const postRecord = (slug: string) => `${EVIDENCE_FOLDER}${slug}.json`;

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
  const passages = citablePassages(text, draft.source_date, draft.article);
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
    removed: draft.removed,
    brief: draft.angle,
    pictures_left_out: draft.has_pictures ? picturesLeftOutOf(draft) : undefined,
    withheld: draft.withheld,
    overruled: draft.overruled,
    review: decision?.verdict === "approved" ? { approved_at: decision.at, edited: Boolean(decision.edit) } : null,
    sentences,
    passages: Object.fromEntries(cited.map((number) => [number, passages[number - 1]])),
  };
  await putRecord(files, postRecord(slug), evidence);
  return evidence;
}

/** For a text of which only the hash is at hand. That is enough to know a duplicate, and not a revision. */
export const markUsed = (files: Files, textHash: string, slug: string): Promise<boolean> =>
  putRecord(files, useRecordKey(textHash), { slug });

/** The post that this text has already become. */
export const usedFor = async (files: Files, text: string): Promise<string | undefined> =>
  (await findUse(files, sha256(text)))?.slug;
