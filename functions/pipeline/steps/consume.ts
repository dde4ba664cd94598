import { postKey } from "../../content/post.js";
import { moveToDone } from "../../inbox/source.js";
import { notifyOrKeep } from "../../platform/kept-messages.js";
import type { Platform } from "../../platform/seams.js";
import { plural, sha256 } from "../../platform/text.js";
import { findAmendment, listAmendments, progressOfCorrection } from "../../records/amendment.js";
import { advanceClaim, type Claim, isOpen, lastClaim, markDay } from "../../records/claim.js";
import { hasPassed } from "../../records/draft.js";
import { findDraft } from "../../records/draft-store.js";
import { markUsed } from "../../records/evidence.js";
import { NOT_BEGUN, saveIndexing } from "../../records/indexing.js";
import { markPartPublished } from "../../records/published-parts.js";
import { listUsedInInbox, markUsedInInbox } from "../../records/used-sources.js";
import { findUse, recordUses } from "../../records/used-texts.js";
import { conclude } from "../conclude.js";
import type { Change } from "../next-step.js";
import { dateOf } from "../run-date.js";
import { changeInHand, NOTHING_IN_HAND, type StepResult } from "../state.js";
import { type Run, step } from "../step.js";

async function recordSource(platform: Platform, claim: Claim): Promise<void> {
  const { files } = platform;
  const { slug, text_sha256 } = claim;
  const draft = await findDraft(files, claim.draft);
  if (hasPassed(draft) && sha256(draft.text) === text_sha256) {
    await markPartPublished(files, draft.origin, slug);
    return recordUses(files, [{ slug, text: draft.text, origin: draft.origin }]);
  }
  if ((await findUse(files, text_sha256))?.slug) return;
  // The owner has removed the draft, so Pick has to get the text from done/.
  await saveIndexing(platform, NOT_BEGUN);
  await markUsed(files, text_sha256, slug);
}

/** Each part can be repeated. */
async function useUpSourceAndDay(platform: Platform, claim: Claim): Promise<void> {
  await recordSource(platform, claim);
  await markDay(platform, claim);
  if ((await moveToDone(platform.files, claim.source)) === "left in inbox") await markUsedInInbox(platform, claim);
  await platform.files.remove([claim.draft]);
}

async function closeClaim(platform: Platform, claim: Claim): Promise<void> {
  await advanceClaim(platform, claim.slug, "verified");
  await useUpSourceAndDay(platform, claim);
  await advanceClaim(platform, claim.slug, "done");
}

/** The post may have been live, and may be again once its file is mended. So it has used its source and its day. */
async function closeWithdrawnClaim(platform: Platform, claim: Claim): Promise<StepResult> {
  const body = `${postKey(claim)} was retracted, broken, expired or marked as private before a run saw it live. It stays the post of ${claim.date}, and its source is in done/.`;
  await useUpSourceAndDay(platform, claim);
  await notifyOrKeep(platform, `withdrawn/${claim.slug}`, "A post was changed before it was verified", body);
  await advanceClaim(platform, claim.slug, "abandoned");
  return NOTHING_IN_HAND;
}

/** The reasons may say what a picture shows, so they stay out of the message. */
async function tellOfPicturesLeftOut(platform: Platform, { slug, pictures_left_out }: Claim): Promise<void> {
  if (!pictures_left_out) return;
  const subject = `${plural(pictures_left_out, "picture")} left out of a post`;
  const body = `"${slug}" is live without them. The reasons are under pictures_left_out in evidence/posts/${slug}.json.`;
  await notifyOrKeep(platform, `pictures-left-out/${slug}`, subject, body);
}

async function finishPost(run: Run, change: Extract<Change, { kind: "post" }>): Promise<StepResult> {
  const { platform, state, log } = run;
  const claim = await lastClaim(platform);
  if (claim?.slug !== change.slug) return NOTHING_IN_HAND;
  if (change.isWithdrawn) return closeWithdrawnClaim(platform, claim);
  if (isOpen(claim)) await closeClaim(platform, claim);
  await tellOfPicturesLeftOut(platform, claim);
  log.info(`${change.slug} is live`);
  // A run for the owner's request reports that request, and not a post that it finished on the way.
  if (state.input.errand) return NOTHING_IN_HAND;

  const posted = { detail: change.slug, items: (state.items ?? 0) + 1 };
  // Pick sees to a source that stayed in the inbox.
  const isSourceLeft = (await listUsedInInbox(platform)).some(({ slug }) => slug === claim.slug);
  // The run that the owner started for it found this one in the way.
  const isAmendmentWaiting = (await listAmendments(platform.files)).length > 0;
  const hasMoreToDo = isSourceLeft || isAmendmentWaiting || change.isLeftOver || claim.date !== dateOf(run);
  if (hasMoreToDo) return { ...posted, ...NOTHING_IN_HAND };
  return { ...posted, ...(await conclude({ ...run, state: { ...state, ...posted } }, "already posted")) };
}

async function finishAmendment(run: Run, change: Extract<Change, { request: string }>): Promise<StepResult> {
  const { platform, state, log } = run;
  const { files } = platform;
  // The owner may have replaced the request while it was carried out. The new one then stays.
  const amendment = await findAmendment(files, change.request);
  const isCarriedOut =
    amendment?.kind === change.kind &&
    (amendment.kind === "retract" || progressOfCorrection(amendment, await files.get(amendment.key)) === "applied");
  if (isCarriedOut) await files.remove([change.request]);

  const verb = change.kind === "correct" ? "corrected" : "retracted";
  log.info(`${verb} ${change.slug}`);
  return state.input.errand ? { ...NOTHING_IN_HAND, verb, detail: change.slug } : NOTHING_IN_HAND;
}

/** Records that the change is live. For a new post, that uses up its source and its day. */
export const consume = step("Consume", async (run) => {
  const { change } = changeInHand(run.state);
  if (change.kind === "refresh") return NOTHING_IN_HAND;
  return change.kind === "post" ? finishPost(run, change) : finishAmendment(run, change);
});
