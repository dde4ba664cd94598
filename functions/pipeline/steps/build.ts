import { findAmendment } from "../../actions/amend.js";
import { formatPost, postKey } from "../../content/post.js";
import { nameOf } from "../../inbox/queue.js";
import type { Platform } from "../../platform/seams.js";
import { sha256 } from "../../platform/text.js";
import { lastClaim } from "../../records/claim.js";
import { findDraft, postOf } from "../../records/draft.js";
import { saveEvidence } from "../../records/evidence.js";
import { clearLateWrites, lateWrites } from "../../records/late-writes.js";
import { targetOf } from "../../targets/target.js";
import { type Change, step } from "../run.js";

const MARKDOWN = { contentType: "text/markdown; charset=utf-8" };

async function storePost(platform: Platform, key: string): Promise<void> {
  const claim = await lastClaim(platform);
  const draft = await findDraft(platform.files, claim?.draft);
  if (!claim || !draft || postKey(claim) !== key) return;
  const { review } = await saveEvidence(platform.files, draft, claim.slug, claim.date);
  const post = postOf(draft, claim.slug, claim.date, review !== null);
  // If an earlier run stored it, the owner may have mended it since.
  await platform.files.put(key, formatPost(post), { ...MARKDOWN, ifVersion: null });
}

async function amendPost({ files }: Platform, request: string): Promise<void> {
  const amendment = (await findAmendment(files, request))?.value;
  if (!amendment) return;
  const { kind, key, text, slug } = amendment;
  if (kind === "correct") await files.put(key, text, MARKDOWN);
  else {
    const file = await files.get(key);
    const kept = file?.body ?? text;
    const name = `${slug}.${sha256(kept).slice(0, 8)}.${nameOf(key).split(".").pop()}`;
    await files.put(`evidence/retracted/${name}`, kept, MARKDOWN);
    await files.remove([key]);
  }
}

async function apply(platform: Platform, change?: Change): Promise<void> {
  if (change?.kind === "post") await storePost(platform, change.key);
  else if (change && change.kind !== "refresh") await amendPost(platform, change.request);
}

export const build = step("Build", async ({ change, input, isCached }, { platform }) => {
  await apply(platform, change);
  const late = await lateWrites(platform);
  const full = late !== undefined || (input.errand === "build" && input.full === true);
  await (await targetOf(platform)).build({
    full,
    only: isCached && change?.kind === "post" ? [change.key] : undefined,
  });
  if (late) await clearLateWrites(platform, late);
  return { next: "Deploy" };
});
