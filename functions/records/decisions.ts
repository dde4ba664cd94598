// A draft ends when it is posted or rejected. Its decision is remembered for longer, so that its page can still say
// what became of it.

import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { DAY } from "../platform/time.js";
import type { SavedDraft } from "./draft.js";
import { draftIdOf } from "./draft-store.js";
import { fingerprintOf } from "./draft-text.js";

const KEPT_FOR = 60 * DAY;
/** A source that is rejected and tried again has one for each try. */
const MAX_PER_DRAFT = 20;

export type PastDecision = {
  fingerprint: string;
  at: string;
  /** Of the source's text, by which its post is found. */
  text_sha256: string;
} & (
  | { verdict: "approved"; isEdited: boolean; typed_sha256?: string }
  | { verdict: "rejected"; rule: string; retry: boolean }
);

export function pastDecisionOf(draft: SavedDraft<"decided">): PastDecision {
  const { decision } = draft;
  const known = { fingerprint: fingerprintOf(draft), text_sha256: sha256(draft.text) };
  if (decision.verdict === "rejected") return { ...known, ...decision };
  const { verdict, at, edit, typed_sha256 } = decision;
  return { ...known, verdict, at, isEdited: edit !== undefined, typed_sha256 };
}

export async function pastDecisions({ ledger }: Platform, draftId: string): Promise<PastDecision[]> {
  return (await ledger.get<{ decisions: PastDecision[] }>("decisions", draftId))?.value.decisions ?? [];
}

/** It can be repeated. */
export async function rememberDecision({ ledger, now }: Platform, draft: SavedDraft<"decided">): Promise<void> {
  const latest = pastDecisionOf(draft);
  function withLatest({ decisions }: { decisions: PastDecision[] } = { decisions: [] }) {
    const others = decisions.filter(({ fingerprint }) => fingerprint !== latest.fingerprint);
    return { decisions: [...others, latest].slice(-MAX_PER_DRAFT) };
  }
  await update(ledger, "decisions", draftIdOf(draft), withLatest, now() + KEPT_FOR);
}
