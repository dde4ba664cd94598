import type { Inbox } from "../inbox/queue.js";
import type { Platform } from "../platform/seams.js";
import { MINUTE } from "../platform/time.js";
import { isOpen, lastClaim } from "../records/claim.js";
import { isAt, type SavedDraft } from "../records/draft.js";
import { listDrafts } from "../records/draft-store.js";
import { needsReview } from "../records/review-week.js";
import { type Facts, type KnownSources, recallKnown, type Waiting, withDrafts } from "./inbox-cache.js";
import { type ReadOptions, readInbox } from "./read-inbox.js";
import { findOvertaken, findSuperseded, supersededSummary, type Version } from "./supersede.js";

const MARKED_AS_DRAFT = 'Its front matter says "draft: true", and no review is due that could settle it.';

export type Superseded = { kind: "superseded"; reason: string; older: Version; newer: Version };

/** What a run will make of a queued file, as far as that can be known without a model. No reason quotes a source. */
export type Verdict =
  /** Words are counted up to MOST_WORDS_COUNTED. */
  | { kind: "usable"; words: number }
  | { kind: "unusable"; reason: string }
  | Superseded
  /** It is still being written, or there was no time for it yet. */
  | { kind: "unread" };

/** A verdict for each queued key. Superseded ones come last, the oldest first. */
export type Assessment = Map<string, Verdict>;

function verdictOn({ draft }: Waiting, facts: Facts | undefined, isReviewDue: boolean): Verdict {
  if (draft?.stage === "refused") return { kind: "unusable", reason: draft.refusal.summary };
  if (!facts) return { kind: "unread" };
  if (facts.refusal) return { kind: "unusable", reason: facts.refusal };
  const isReviewed = isReviewDue || isAt(draft, "held", "decided");
  if (facts.needsReview && !isReviewed) return { kind: "unusable", reason: MARKED_AS_DRAFT };
  return { kind: "usable", words: facts.text?.words ?? 0 };
}

async function assess(platform: Platform, waiting: Waiting[], known: KnownSources): Promise<Assessment> {
  const isReviewDue = [...known.values()].some((facts) => facts.needsReview) && (await needsReview(platform));
  const claim = await lastClaim(platform);
  const assessment: Assessment = new Map();
  const versions: Version[] = [];
  for (const source of waiting) {
    const facts = known.get(source.key);
    const verdict = verdictOn(source, facts, isReviewDue);
    assessment.set(source.key, verdict);
    if (!facts?.text || (verdict.kind !== "usable" && !facts.isMarked)) continue;
    const isClaimed = isOpen(claim) && claim.draft === source.draft?.key;
    versions.push({ ...source, sha256: facts.sha256, text: facts.text, isClaimed });
  }
  for (const { older, newer } of findSuperseded(versions)) {
    // A marked source has a reason of its own.
    if (assessment.get(older.key)?.kind !== "usable") continue;
    assessment.delete(older.key);
    assessment.set(older.key, { kind: "superseded", reason: supersededSummary(older, newer), older, newer });
  }
  for (const { overtaken, released } of findOvertaken(versions)) {
    if (assessment.get(overtaken.key)?.kind !== "usable") continue;
    const reason = `It is a version of ${released.key}, which you released, and which goes first.`;
    assessment.set(overtaken.key, { kind: "unusable", reason });
  }
  return assessment;
}

export interface AssessOptions extends Partial<ReadOptions> {
  /** The drafts, if the caller has listed them. */
  drafts?: SavedDraft[];
}

/** Reads the files that are new or changed, by default for a minute at most. It changes nothing but the cache. */
export async function assessInbox(platform: Platform, inbox: Inbox, options: AssessOptions = {}): Promise<Assessment> {
  const { drafts = await listDrafts(platform.files), until = platform.now() + MINUTE } = options;
  const waiting = withDrafts(inbox.queue, drafts);
  return assess(platform, waiting, await readInbox(platform, waiting, { ...options, until }));
}

/** Goes by what is known already. It opens no source, so none can stop it, and it writes nothing. */
export async function recallAssessment(platform: Platform, inbox: Inbox): Promise<Assessment> {
  if (inbox.queue.length === 0) return new Map();
  const waiting = withDrafts(inbox.queue, await listDrafts(platform.files));
  return assess(platform, waiting, (await recallKnown(platform, waiting)).known);
}

export function countVerdicts(assessment: Assessment) {
  const count = (...kinds: Verdict["kind"][]) =>
    [...assessment.values()].filter(({ kind }) => kinds.includes(kind)).length;
  return { usable: count("usable"), unread: count("unread"), toSetAside: count("unusable", "superseded") };
}

/** The sources that a run will set aside. */
export const toBeSetAside = (assessment: Assessment): { key: string; reason: string }[] =>
  [...assessment].flatMap(([key, verdict]) => ("reason" in verdict ? [{ key, reason: verdict.reason }] : []));
