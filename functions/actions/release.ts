import { nameOf, REASON_SUFFIX } from "../inbox/queue.js";
import { checkSourceSize } from "../inbox/read/index.js";
import { freeNames, readReason, writeReason } from "../inbox/source.js";
import { UsageError } from "../platform/errors.js";
import type { FileEntry, Files, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { BY_RELEASE } from "../records/draft.js";
import { DRAFTS_FOLDER, newDraft, saveDraft } from "../records/draft-store.js";
import { objectionsShownIn, removeObjections, saveObjections } from "../records/objections.js";
import { type Refusal, reasonText } from "../records/refusal.js";
import { admit } from "./admit.js";

export interface Released {
  /** Where it is now. */
  key: string;
  /**
   * `article`: the one that the owner was shown goes out. `source`: it gets past what set it aside. `nothing`: no
   * release overrules that reason, so it only gets another try.
   */
  overrules: "article" | "source" | "nothing";
}

/** The source that a name stands for. It may be given as a shell completes it, or as its reason's name. */
async function findSetAside(files: Files, typed: string): Promise<FileEntry> {
  const name = nameOf(typed.endsWith(REASON_SUFFIX) ? typed.slice(0, -REASON_SUFFIX.length) : typed).normalize();
  const entry = (await files.list("set-aside/", { withClosedFolders: true })).find(
    ({ key }) => nameOf(key).normalize() === name,
  );
  if (!entry) throw new UsageError(`There is no "${name}" in set-aside/. Give the file's name as it is there.`);
  return entry;
}

async function moveToInbox(files: Files, key: string, version: string): Promise<FileEntry> {
  const names = freeNames(nameOf(key));
  for (;;) {
    const inboxKey = `inbox/${names.next().value}`;
    const result = await files.move(key, inboxKey, version);
    if (result === "taken") continue;
    const moved = result === "moved" && (await files.stat(inboxKey));
    if (!moved) throw new UsageError(`${key} was changed or moved meanwhile. Try again.`);
    return moved;
  }
}

const withDetails = (opening: string, { summary, details = [summary] }: Refusal) =>
  new UsageError([opening, ...details].join("\n\n"));

/**
 * Puts a set-aside source back, overruling the reason for that exact content. Only what the owner has been shown is
 * overruled: anything else is written into the reason first, and thrown as a UsageError.
 */
export async function release(platform: Platform, name: string): Promise<Released> {
  const { files } = platform;
  const { key, size } = await findSetAside(files, name);
  checkSourceSize(size);
  const file = await files.get(key);
  if (!file) throw new UsageError(`${key} was moved meanwhile.`);
  const hash = sha256(file.body);
  const objections = await objectionsShownIn(files, hash, await readReason(files, key));
  const overruled = objections?.grounds;

  const admission = await admit(platform, { path: nameOf(key), bytes: file.body, overruled });
  if (admission.kind === "refused") {
    const { refusal } = admission;
    if (!refusal.isOverrulable) throw withDetails(`${key} cannot be released.`, refusal);
    await saveObjections(files, hash, refusal, { overruled });
    await writeReason(files, key, reasonText(refusal));
    const remedy = "To overrule it too, release it again.";
    throw withDetails(`${key} was not released, since its reason did not show this. ${remedy}`, refusal);
  }

  const moved = await moveToInbox(files, key, file.version);
  if (objections) {
    // The release lives in a draft, so it ends as any draft does when its source is changed, moved or removed.
    const begun = newDraft(DRAFTS_FOLDER, moved, BY_RELEASE);
    const draft = { ...begun, source: { ...begun.source, sha256: hash }, overruled };
    const { kept } = objections;
    await saveDraft(files, kept ? { ...draft, ...admission.content, ...kept, stage: "passed" } : draft);
    await removeObjections(files, hash);
  }
  await files.remove([key + REASON_SUFFIX]);
  if (objections?.kept) return { key: moved.key, overrules: "article" };
  return { key: moved.key, overrules: objections?.isOverrulable ? "source" : "nothing" };
}
