import { nextAmendment } from "../actions/amend.js";
import { settleDecision } from "../actions/decide.js";
import { postKey } from "../content/post.js";
import { versionNow } from "../inbox/source.js";
import type { Platform } from "../platform/seams.js";
import { iso } from "../platform/time.js";
import { advanceClaim, claimDate, isOpen, lastClaim, resumeClaim } from "../records/claim.js";
import { fingerprintOf, listDrafts, type SavedDraft, saveDraft } from "../records/draft.js";
import { findEvidence } from "../records/evidence.js";
import type { Listed, Target } from "../targets/target.js";
import type { Progress, RunState } from "./run.js";

/** What comes before any new post: amendments, then a claim that an earlier run left open. An errand ends here. */
export async function unfinishedWork(platform: Platform, state: RunState): Promise<Progress | undefined> {
  const claim = await lastClaim(platform);
  // A verified post has used its source and its day, even if it is about to be retracted.
  if (claim?.stage === "verified") return { ...resumeClaim(claim), resumed: true };
  const amendment = await nextAmendment(platform);
  if (amendment) return amendment;
  const { errand } = state.input;
  if (errand === "build" && !state.refreshed) return { next: "Build", change: { kind: "refresh" } };
  if (errand === "build") return { next: "Done", verb: "built", detail: "the site" };
  if (errand) return state.detail ? { next: "Done" } : { next: "Done", skipped: "nothing to change" };

  if (!isOpen(claim)) return undefined;
  const { files } = platform;
  const begun = (await files.stat(claim.draft)) || (await files.stat(postKey(claim)));
  if (begun) return resumeClaim(claim);
  // The owner has removed the draft, and nothing of it was published.
  await advanceClaim(platform, claim.slug, "abandoned");
  return undefined;
}

/**
 * Acts on what has happened to the drafts between runs. Gives the way on if one turns out to be published already,
 * and otherwise those that are still alive.
 */
export async function settleDrafts(
  platform: Platform,
  { run_id }: RunState,
  target: Target,
  posts: Listed[],
  date: string,
): Promise<Progress | SavedDraft[]> {
  const { files } = platform;
  const alive: SavedDraft[] = [];
  for (let draft of await listDrafts(files)) {
    const { slug } = draft;
    const merged = target.stage && draft.held_on && posts.some((post) => post.slug === slug);
    if (merged && draft.stage === "held") {
      const decision = { verdict: "approved", at: iso(platform.now()) } as const;
      draft = await saveDraft(files, draft, { stage: "decided", decision });
    }
    await settleDecision(platform, draft);
    if (draft.decision?.verdict === "rejected") continue;
    // Evidence without a claim means that the ledger was lost, or that the site was moved, while this was published.
    const evidence = slug ? await findEvidence(files, slug) : undefined;
    if (evidence?.draft === fingerprintOf(draft)) return claimDate(platform, run_id, draft, evidence);
    if (merged && slug) return claimDate(platform, run_id, draft, { slug, date });
    if (await versionNow(files, draft.source)) alive.push(draft);
    else {
      if (slug) await target.unstage?.(slug);
      await files.remove([draft.key]);
    }
  }
  return alive;
}
