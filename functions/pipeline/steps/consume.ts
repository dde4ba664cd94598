import { findAmendment } from "../../actions/amend.js";
import { moveToDone } from "../../inbox/source.js";
import { getText } from "../../platform/records.js";
import type { Platform } from "../../platform/seams.js";
import { advanceClaim, type Claim, isOpen, lastClaim, markDay } from "../../records/claim.js";
import { markUsed } from "../../records/evidence.js";
import { conclude } from "../notices.js";
import { dateOf, step } from "../run.js";

/** Each part can be repeated, and the claim closes last. */
async function consumeSource(platform: Platform, claim: Claim): Promise<void> {
  await advanceClaim(platform, claim.slug, "verified");
  await markUsed(platform.files, claim.text_sha256, claim.slug);
  await markDay(platform, claim);
  await moveToDone(platform.files, claim.source);
  await platform.files.remove([claim.draft]);
  await advanceClaim(platform, claim.slug, "done");
}

/** The owner may have replaced the request while it was carried out. The new one then stays. */
async function closeAmendment({ files }: Platform, request: string, kind: "correct" | "retract"): Promise<void> {
  const amendment = (await findAmendment(files, request))?.value;
  if (amendment?.kind !== kind || (kind === "correct" && amendment.text !== (await getText(files, amendment.key))))
    return;
  await files.remove([request]);
}

export const consume = step("Consume", async (state, context) => {
  const { platform, log } = context;
  const { change } = state;
  if (!change || change.kind === "refresh") return { next: "Pick" };
  if (change.kind !== "post") {
    await closeAmendment(platform, change.request, change.kind);
    const verb = change.kind === "correct" ? "corrected" : "retracted";
    log.info(`${verb} ${change.slug}`);
    return state.input.errand ? { next: "Pick", verb, detail: change.slug } : { next: "Pick" };
  }
  const claim = await lastClaim(platform);
  if (claim?.slug !== change.slug) return { next: "Pick" };
  if (isOpen(claim)) await consumeSource(platform, claim);
  log.info(`${change.slug} is live`);
  if (state.input.errand) return { next: "Pick" };
  const posted = { detail: change.slug, items: (state.items ?? 0) + 1 };
  // After an earlier run's post, amendments or this run's own day may be still to do.
  if (state.resumed || claim.date !== dateOf(platform, state)) return { ...posted, next: "Pick" };
  return { ...posted, ...(await conclude({ ...state, ...posted }, context)) };
});
