// Moving a waiting source, for an owner who cannot reach the folders. Its pictures and its brief go along.

import { readCompanions } from "../inbox/companions.js";
import { frontFolder, movedToFrontAt } from "../inbox/front.js";
import { linksIn } from "../inbox/linked-pictures.js";
import { listInbox, nameOf, pathInInbox, type QueuedSource, waitsUntil } from "../inbox/queue.js";
import { MAX_BYTES } from "../inbox/read/limits.js";
import { finishMove, freeNames, keysIn, type Source, setAside } from "../inbox/source.js";
import type { Files, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { today } from "../platform/today.js";
import { keepApprovedEdit } from "../records/approved-edit.js";
import { isOpen, lastClaim } from "../records/claim.js";
import { listDrafts } from "../records/draft-store.js";
import { saveObjections } from "../records/objections.js";
import { reasonText } from "../records/refusal.js";
import { openTarget } from "../targets/open.js";
import { isMarkedFolder } from "../writing/privacy/marks.js";

/** A file that is too large to be a source is moved without being read. */
async function readQueued(files: Files, queued: QueuedSource): Promise<{ source: Source; bytes?: Uint8Array }> {
  const { key, version, size } = queued;
  const file = size <= MAX_BYTES ? await files.get(key) : undefined;
  const links = file ? await linksIn(key, file.body) : [];
  const companions = await readCompanions(files, key, links, queued);
  return { source: { key, version, size, sha256: file && sha256(file.body), companions }, bytes: file?.body };
}

/** One that has a draft is ahead already, and one that is named for a later day waits wherever it is. */
export async function canMoveToFront(platform: Platform, { key }: QueuedSource): Promise<boolean> {
  const hasDraft = (await listDrafts(platform.files)).some(({ source }) => source.key === key);
  return !hasDraft && waitsUntil(key) <= today(platform);
}

/** Gives the source's new key, or undefined if it was changed or moved meanwhile. */
export async function moveToFront(platform: Platform, queued: QueuedSource): Promise<string | undefined> {
  const { files } = platform;
  if (!(await canMoveToFront(platform, queued))) return queued.key;
  const { source } = await readQueued(files, queued);
  const [first] = (await listInbox(files)).queue;
  // The first one may have been moved by a clock that is ahead of ours.
  const movedAt = Math.max(platform.now(), movedToFrontAt(first?.key ?? "") + 1);
  // Without its folder, it would lose that mark.
  const markedFolder = source.key.split("/").slice(0, -1).find(isMarkedFolder);
  const place = frontFolder(movedAt) + (markedFolder ? `${markedFolder}/` : "");

  const keys = keysIn(files, place, source, freeNames(nameOf(source.key)));
  for (;;) {
    const key = (await keys.next()).value;
    const result = await files.move(source.key, key, source.version);
    if (result === "changed") return undefined;
    if (result === "taken") continue;
    await finishMove(files, source, place);
    return key;
  }
}

export const BY_OWNER = "You set it aside.";

export type SettingAside = { outcome: "set aside"; key: string } | { outcome: "changed" | "being published" };

/** A draft outlives its source until the next run, and would take it up again if it came back before that. */
async function withdrawApproval(platform: Platform, { key }: QueuedSource): Promise<void> {
  for (const draft of await listDrafts(platform.files)) {
    if (draft.source.key !== key || draft.stage !== "decided" || draft.decision.verdict !== "approved") continue;
    if (draft.decision.edit) await keepApprovedEdit(platform, draft.slug, draft.decision.edit);
    await (await openTarget(platform)).staging?.unstage(draft.slug);
    await platform.files.remove([draft.key]);
  }
}

/** A source that a run would refuse gets that reason too, so that its marks hold and a release can overrule them. */
export async function setAsideByOwner(platform: Platform, queued: QueuedSource): Promise<SettingAside> {
  const { files } = platform;
  const claim = await lastClaim(platform);
  if (isOpen(claim) && claim.source.key === queued.key) return { outcome: "being published" };

  await withdrawApproval(platform, queued);
  const { source, bytes } = await readQueued(files, queued);
  const { admit } = await import("./admit.js");
  const admission = bytes && (await admit(platform, { path: pathInInbox(source.key), bytes }));
  const refusal = admission?.kind === "refused" ? admission.refusal : undefined;
  if (refusal && source.sha256) await saveObjections(files, source.sha256, refusal, {});
  const key = await setAside(files, source, refusal ? reasonText(refusal) : BY_OWNER);
  return key ? { outcome: "set aside", key } : { outcome: "changed" };
}
