import { postKey } from "../content/post.js";
import { setAside } from "../inbox/source.js";
import type { Platform } from "../platform/seams.js";
import { listAmendments } from "../records/amendment.js";
import { advanceClaim, type Claim, isOpen, lastClaim } from "../records/claim.js";
import { type RunState, type StepResult, withChange, withClaim, withOutcome } from "./state.js";
import type { Run } from "./step.js";

/** Retracting a post that was never seen live gives its day back, and sets its source aside. */
async function abandonRetracted(platform: Platform, claim: Claim): Promise<void> {
  await setAside(platform.files, claim.source, `Its post "${claim.slug}" was retracted before it was verified.`);
  await platform.files.remove([claim.draft]);
  await advanceClaim(platform, claim.slug, "abandoned");
}

/** The next correction or retraction to carry out. Retractions go first. */
async function nextAmendment(platform: Platform, claim: Claim | undefined): Promise<StepResult | undefined> {
  const pending = await listAmendments(platform.files);
  const amendment = pending.find(({ kind }) => kind === "retract") ?? pending[0];
  if (!amendment) return undefined;
  const { kind, slug, key, request } = amendment;
  if (kind === "retract" && isOpen(claim) && claim.slug === slug) await abandonRetracted(platform, claim);
  return withChange({ kind, slug, key, request }, "accepted");
}

/** What is left of a run that the owner's `build`, `correct` or `retract` started. Such a run posts nothing. */
function finishOwnerRequest({ input, hasDeployed, auditResult, detail }: RunState): StepResult {
  if (input.errand !== "build") {
    // Consume has put the amended post's slug into the outcome.
    const hasAmended = detail !== undefined;
    return withOutcome(hasAmended ? {} : { skipped: "nothing to change" });
  }
  // An amendment on the way has deployed the whole site too, but was no audit.
  const isBuilt = input.audit ? auditResult !== undefined : hasDeployed;
  if (!isBuilt) return withChange({ kind: "refresh" }, "accepted");
  return withOutcome({ verb: "built", detail: auditResult ?? "the site" });
}

async function resumeClaim(platform: Platform, claim: Claim): Promise<StepResult | undefined> {
  const { files } = platform;
  if ((await files.stat(claim.draft)) || (await files.stat(postKey(claim)))) return withClaim(claim);
  // The owner has removed the draft, and nothing of it was published.
  await advanceClaim(platform, claim.slug, "abandoned");
  return undefined;
}

/** What comes before any new post, most urgent first. Undefined if there is nothing. */
export async function unfinishedWork({ platform, state }: Run): Promise<StepResult | undefined> {
  const claim = await lastClaim(platform);
  // A verified post has used its source and its day, even if it is about to be retracted.
  if (claim?.stage === "verified") return withClaim(claim);
  const amendment = await nextAmendment(platform, claim);
  if (amendment) return amendment;
  if (state.input.errand) return finishOwnerRequest(state);
  return isOpen(claim) ? resumeClaim(platform, claim) : undefined;
}
