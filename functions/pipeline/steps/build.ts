import { formatPost, postKey } from "../../content/post.js";
import { pictureKey } from "../../content/post-pictures.js";
import { AS_MARKDOWN } from "../../platform/records.js";
import type { Platform } from "../../platform/seams.js";
import { findAmendment } from "../../records/amendment.js";
import { lastClaim } from "../../records/claim.js";
import { hasPassed } from "../../records/draft.js";
import { contentTypeOfPicture, picturesShownBy } from "../../records/draft-pictures.js";
import { findDraft } from "../../records/draft-store.js";
import { postOf } from "../../records/draft-text.js";
import { saveEvidence } from "../../records/evidence.js";
import { applyAmendment } from "../apply-amendment.js";
import { buildOptionsOf, postChangeOf } from "../build-options.js";
import { clearLateWriter, findLateWriter } from "../late-writes.js";
import type { Change } from "../next-step.js";
import { changeInHand, withChange } from "../state.js";
import { step } from "../step.js";

/** Only the claimed draft ever becomes a file in `posts/`. */
async function storeClaimedPost(platform: Platform, key: string): Promise<void> {
  const { files } = platform;
  const claim = await lastClaim(platform);
  if (!claim || postKey(claim) !== key) return;
  const draft = await findDraft(files, claim.draft);
  if (!hasPassed(draft)) return;
  const { review } = await saveEvidence(files, draft, claim);
  const post = postOf(draft, claim, review !== null);
  // The pictures go first, so that no build meets the post without them.
  for (const { name, bytes } of await picturesShownBy(files, draft, post)) {
    await files.put(pictureKey(name), bytes, { contentType: contentTypeOfPicture(name), ifVersion: null });
  }
  // If an earlier run stored it, the owner may have mended it since.
  await files.put(key, formatPost(post), { ...AS_MARKDOWN, ifVersion: null });
}

async function applyToPosts(platform: Platform, change: Change): Promise<void> {
  if (change.kind === "refresh") return;
  if (change.kind === "post") return storeClaimedPost(platform, change.key);
  const amendment = await findAmendment(platform.files, change.request);
  if (amendment) await applyAmendment(platform, amendment);
}

/** Makes the change in `posts/`, and has the target prepare for it. Nothing becomes public yet. */
export const build = step("Build", async (run) => {
  const { platform, state } = run;
  const { change } = changeInHand(state);
  await applyToPosts(platform, change);

  const target = await run.target();
  const lateWriter = await findLateWriter(platform);
  const options = buildOptionsOf(state, change);
  await target.build(postChangeOf(change), lateWriter ? { ...options, full: true, audit: false } : options);
  if (lateWriter) await clearLateWriter(platform, lateWriter);
  return withChange(change, "built");
});
