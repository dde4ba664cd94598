import { nameOf, REASON_SUFFIX } from "../inbox/queue.js";
import { checkSourceSize } from "../inbox/read/index.js";
import { freeNames, writeReason } from "../inbox/source.js";
import { UsageError } from "../platform/errors.js";
import type { FileEntry, Files, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { newDraft, saveDraft } from "../records/draft.js";
import { findObjections, noteRefusal, reasonText, saveObjections } from "../records/objections.js";
import { admit } from "./admit.js";

export interface Released {
  /** Where it is now. */
  key: string;
  /** False if it was set aside for something that no release overrules, so that it only gets another try. */
  isOverruled: boolean;
  /** True if the article that the owner was shown goes out, and none is written anew. */
  keepsArticle: boolean;
}

/** The source that a name stands for. It may be given as a shell completes it, or as its reason's name. */
async function findSetAside(files: Files, typed: string): Promise<FileEntry> {
  const name = nameOf(typed.endsWith(REASON_SUFFIX) ? typed.slice(0, -REASON_SUFFIX.length) : typed).normalize();
  const entry = (await files.list("set-aside/")).find(({ key }) => nameOf(key).normalize() === name);
  if (!entry) throw new UsageError(`There is no "${name}" in set-aside/. Give the file's name as it is there.`);
  return entry;
}

async function moveToInbox(files: Files, { key, version }: FileEntry): Promise<string> {
  const names = freeNames(nameOf(key));
  for (;;) {
    const target = `inbox/${names.next().value}`;
    const result = await files.move(key, target, version);
    if (result === "changed") throw new UsageError(`${key} was changed or moved meanwhile. Try again.`);
    if (result === "moved") return target;
  }
}

/**
 * Puts a set-aside source back, overruling the reason for that exact content. Only what the owner has been shown is
 * overruled: anything else is written into the reason first, and thrown as a UsageError.
 */
export async function release(platform: Platform, name: string): Promise<Released> {
  const { files } = platform;
  const entry = await findSetAside(files, name);
  checkSourceSize(entry.size);
  const file = await files.get(entry.key);
  if (!file) throw new UsageError(`${entry.key} was moved meanwhile.`);
  const hash = sha256(file.body);
  const objections = await findObjections(files, hash);
  const overruled = [...new Set([...(objections?.overruled ?? []), ...(objections?.grounds ?? [])])];

  const admission = await admit(platform, nameOf(entry.key), file.body, overruled);
  if ("refusal" in admission) {
    const { summary, details = [summary], isOverrulable } = admission.refusal;
    if (!isOverrulable) throw new UsageError([`${entry.key} cannot be released.`, ...details].join("\n\n"));
    const grounds = [...(objections?.grounds ?? []), ...(admission.refusal.grounds ?? [])];
    await writeReason(files, entry.key, reasonText(admission.refusal));
    await noteRefusal(files, hash, { ...admission.refusal, grounds });
    const opening = `${entry.key} was not released, since its reason did not show this. To overrule it too, release it again.`;
    throw new UsageError([opening, ...details].join("\n\n"));
  }

  // The record goes first, so that no run meets the source without it.
  if (objections) await saveObjections(files, hash, { grounds: [], isOverrulable: false, overruled });
  const key = await moveToInbox(files, { ...entry, version: file.version });
  await files.remove([entry.key + REASON_SUFFIX]);

  const moved = await files.stat(key);
  const kept = objections?.kept;
  if (kept && moved) {
    const draft = newDraft("drafts/", moved, "released");
    const source = { ...draft.source, sha256: hash };
    await saveDraft(files, draft, { ...admission.admitted, ...kept, stage: "passed", source });
  }
  return { key, isOverruled: objections?.isOverrulable ?? false, keepsArticle: kept !== undefined };
}
