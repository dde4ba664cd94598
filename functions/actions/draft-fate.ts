import { versionNow } from "../inbox/source.js";
import type { Platform } from "../platform/seams.js";
import { type PastDecision, pastDecisionOf, pastDecisions } from "../records/decisions.js";
import type { SavedDraft } from "../records/draft.js";
import { draftKeyOf, findDraft } from "../records/draft-store.js";
import { fingerprintOf } from "../records/draft-text.js";
import { findEvidence } from "../records/evidence.js";
import { wasRetracted } from "../records/retraction.js";
import { findUse } from "../records/used-texts.js";
import { isInReview } from "./decide.js";

type Approval = Extract<PastDecision, { verdict: "approved" }>;
type Rejection = Extract<PastDecision, { verdict: "rejected" }>;

/** How an article that was held for review stands now. */
export type DraftFate =
  | { kind: "held"; draft: SavedDraft<"held"> }
  /** Its source changed before anyone decided. */
  | { kind: "void" }
  /** `draft` is set for as long as the rejection is not carried out. */
  | { kind: "rejected"; decision: Rejection; draft?: SavedDraft<"decided"> }
  | { kind: "approved"; decision: Approval; draft: SavedDraft<"decided"> }
  | { kind: "published" | "retracted"; decision: Approval; slug: string; date: string }
  /** It was approved, but its source changed or a last check stopped it. */
  | { kind: "dropped"; decision: Approval };

async function fateOfApproved(
  { files }: Platform,
  decision: Approval,
  draft?: SavedDraft<"decided">,
): Promise<DraftFate> {
  // A text counts as used only once its post has been seen live.
  const slug = (await findUse(files, decision.text_sha256))?.slug;
  const evidence = slug ? await findEvidence(files, slug) : undefined;
  if (evidence?.draft === decision.fingerprint) {
    const kind = (await wasRetracted(files, evidence.slug)) ? "retracted" : "published";
    return { kind, decision, slug: evidence.slug, date: evidence.date };
  }
  if (!draft) return { kind: "dropped", decision };
  // Once its post is stored, a run finishes it whatever becomes of the source.
  const isStored = (await findEvidence(files, draft.slug))?.draft === decision.fingerprint;
  const goesOn = isStored || (await versionNow(files, draft.source));
  return goesOn ? { kind: "approved", decision, draft } : { kind: "dropped", decision };
}

/** Several articles can have had one draft's id. `isMeant` chooses by the fingerprint. Undefined if none is known. */
export async function fateOfDraft(
  platform: Platform,
  id: string,
  isMeant: (fingerprint: string) => boolean,
): Promise<DraftFate | undefined> {
  const stored = await findDraft(platform.files, draftKeyOf(id));
  const draft = isInReview(stored) && isMeant(fingerprintOf(stored)) ? stored : undefined;
  if (draft?.stage === "held") {
    return (await versionNow(platform.files, draft.source)) ? { kind: "held", draft } : { kind: "void" };
  }
  const known = draft ? [pastDecisionOf(draft)] : await pastDecisions(platform, id);
  const decision = known.find(({ fingerprint }) => isMeant(fingerprint));
  if (decision?.verdict === "rejected") return { kind: "rejected", decision, draft };
  return decision && fateOfApproved(platform, decision, draft);
}
