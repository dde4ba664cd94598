import { postKey } from "../content/post.js";
import { companionsNow } from "../inbox/companions.js";
import { setAside } from "../inbox/source.js";
import { UnmovableFileError } from "../platform/errors.js";
import { notifyOrKeep } from "../platform/kept-messages.js";
import type { Platform } from "../platform/seams.js";
import { listAmendments, progressOfCorrection, type SavedAmendment } from "../records/amendment.js";
import { advanceClaim, type Claim, isOpen, lastClaim } from "../records/claim.js";
import { hasPassed } from "../records/draft.js";
import { findDraft } from "../records/draft-store.js";
import { keepReplaced } from "../records/replaced.js";
import { wasRetracted } from "../records/retraction.js";
import { getPostFile, publishablePostIn } from "./post-file.js";
import { setAsideLater } from "./set-source-aside.js";
import { type RunState, type StepResult, withChange, withClaim, withOutcome } from "./state.js";
import type { Run } from "./step.js";

/** Retracting a post that was never seen live gives its day back, and sets its source aside. */
async function abandonRetracted(platform: Platform, claim: Claim): Promise<void> {
  const { files } = platform;
  const reason = `Its post "${claim.slug}" was retracted before it was verified.`;
  try {
    await setAside(files, claim.source, reason);
    await files.remove([claim.draft]);
  } catch (error) {
    if (!(error instanceof UnmovableFileError)) throw error;
    const draft = await findDraft(files, claim.draft);
    if (hasPassed(draft)) await setAsideLater(files, draft, reason);
  }
  await advanceClaim(platform, claim.slug, "abandoned");
}

/** Drops a correction that would overwrite a later edit. Its text is kept, and the owner is told. */
async function dropIfOvertaken(platform: Platform, correction: SavedAmendment): Promise<boolean> {
  const { files } = platform;
  const { slug, key, text, request } = correction;
  if (progressOfCorrection(correction, await getPostFile(platform, key)) !== "overtaken") return false;
  const kept = await keepReplaced(files, slug, text);
  const body = `${key} was changed or removed after you asked to correct it, and is left as it is. Your correction is kept in ${kept}. Ask again with: dawnpost correct ${slug} ${platform.flag}`;
  await notifyOrKeep(platform, `overtaken/${kept}`, "A correction was not carried out", body);
  await files.remove([request]);
  return true;
}

/** The next correction or retraction to carry out. Retractions go first. */
async function nextAmendment(platform: Platform, claim: Claim | undefined): Promise<StepResult | undefined> {
  const pending = await listAmendments(platform.files);
  const amendment = pending.find(({ kind }) => kind === "retract") ?? pending[0];
  if (!amendment) return undefined;
  const { kind, slug, key, request } = amendment;
  if (kind === "correct" && (await dropIfOvertaken(platform, amendment))) return nextAmendment(platform, claim);
  if (kind === "retract" && isOpen(claim) && claim.slug === slug) await abandonRetracted(platform, claim);
  return withChange({ kind, slug, key, request }, "accepted");
}

/** What is left of a run that the owner's `build`, `correct` or `retract` started. Such a run posts nothing. */
function finishOwnerRequest({ input, buildResult, detail }: RunState): StepResult {
  if (input.errand !== "build") {
    // Consume has put the amended post's slug into the outcome.
    const hasAmended = detail !== undefined;
    return withOutcome(hasAmended ? {} : { skipped: "nothing to change" });
  }
  if (buildResult === undefined) return withChange({ kind: "refresh" }, "accepted");
  return withOutcome({ verb: "built", detail: buildResult });
}

async function resumeClaim(platform: Platform, claim: Claim): Promise<StepResult | undefined> {
  const { files } = platform;
  const { slug } = claim;
  const key = postKey(claim);
  const file = await getPostFile(platform, key);
  const isWithdrawn = (file && !publishablePostIn(platform, key, file)) || (await wasRetracted(files, slug));
  if (isWithdrawn) return withChange({ kind: "post", slug, key, isWithdrawn }, "live");
  if (file) return withClaim(claim);
  const isVoid = claim.source.companions && (await companionsNow(files, claim.source)).kind === "changed";
  if (!isVoid && (await files.stat(claim.draft))) return withClaim(claim);
  // The owner has removed the draft, or changed a picture or the brief, and nothing of it was published.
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
