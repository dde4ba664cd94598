import { readBrief } from "../inbox/brief.js";
import { readCompanions } from "../inbox/companions.js";
import { linksIn } from "../inbox/linked-pictures.js";
import { isCompanion, nameOf, REASON_SUFFIX, surroundingsIn } from "../inbox/queue.js";
import { checkSourceSize } from "../inbox/read/index.js";
import { finishMove, freeNames, keysIn, readReason, type Source, writeReason } from "../inbox/source.js";
import { listAround } from "../inbox/travel.js";
import { UsageError } from "../platform/errors.js";
import type { FileEntry, Files, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { BY_RELEASE } from "../records/draft.js";
import { DRAFTS_FOLDER, newDraft, saveDraft } from "../records/draft-store.js";
import { objectionsShownIn, removeObjections, saveObjections } from "../records/objections.js";
import { mayRepeat, type Refusal, reasonText } from "../records/refusal.js";
import { admit } from "./admit.js";

export interface Released {
  /** Where it is now. */
  key: string;
  /**
   * `article`: the one that the owner was shown goes out. `source`: it gets past what set it aside. `nothing`: no
   * release overrules that reason, so it only gets another try.
   */
  overrules: "article" | "source" | "nothing";
  /** True if it was set aside for repeating another source. */
  isRepeat?: boolean;
}

/**
 * The source that a name stands for. It may be given as a shell completes it, or as its reason's name. Namesakes in
 * folders of their own are told apart by those.
 */
async function findSetAside(files: Files, typed: string): Promise<FileEntry> {
  const path = (typed.endsWith(REASON_SUFFIX) ? typed.slice(0, -REASON_SUFFIX.length) : typed).normalize();
  const name = nameOf(path);
  const all = await files.list("set-aside/", { withClosedFolders: true });
  const namesakes = all.filter(({ key }) => nameOf(key).normalize() === name);
  const isMeant = ({ key }: FileEntry) =>
    `/${path}`.endsWith(`/${key}`.normalize()) || key.normalize() === `set-aside/${path}`;
  // The bare name is all that a notice gives, and could mean any of them.
  const [entry, ...others] = path !== name && namesakes.some(isMeant) ? namesakes.filter(isMeant) : namesakes;
  if (!entry) throw new UsageError(`There is no "${name}" in set-aside/. Give the file's name as it is there.`);
  if (others.length === 0) return entry;
  const keys = namesakes.map(({ key }) => key).sort();
  throw new UsageError(`Several files are called "${name}". Give one of these: ${keys.join(", ")}`);
}

async function moveToInbox(files: Files, source: Source): Promise<FileEntry> {
  const keys = keysIn(files, "inbox/", source, freeNames(nameOf(source.key)));
  for (;;) {
    const inboxKey = (await keys.next()).value;
    const result = await files.move(source.key, inboxKey, source.version);
    if (result === "taken") continue;
    const moved = result === "moved" && (await files.stat(inboxKey));
    if (!moved) throw new UsageError(`${source.key} was changed or moved meanwhile. Try again.`);
    return moved;
  }
}

/** The source stays where it is, for what `details` say. */
export class NotReleasedError extends UsageError {
  readonly details: string[];
  /** True if its reason now shows them, and another release would overrule them. */
  readonly isOverrulable: boolean;

  constructor(opening: string, { summary, details = [summary], isOverrulable = false }: Refusal) {
    super([opening, ...details].join("\n\n"));
    this.details = details;
    this.isOverrulable = isOverrulable;
  }
}

/**
 * Puts a set-aside source back, overruling the reason for that exact content. Only what the owner has been shown is
 * overruled: anything else is written into the reason first, and thrown as a UsageError.
 */
export async function release(platform: Platform, name: string): Promise<Released> {
  const { files } = platform;
  const { key, size } = await findSetAside(files, name);
  if (isCompanion(key)) {
    throw new UsageError(`${key} is no source. Release the source that it belongs to, or move it beside that.`);
  }
  checkSourceSize(size);
  const file = await files.get(key);
  if (!file) throw new UsageError(`${key} was moved meanwhile.`);
  const hash = sha256(file.body);
  const objections = await objectionsShownIn(files, hash, await readReason(files, key));
  const overruled = objections?.grounds;

  const around = surroundingsIn(await listAround(files, key))(key);
  const companions = await readCompanions(files, key, await linksIn(key, file.body), around);
  const brief = await readBrief(files, key, around.brief);
  // An article that was written with other pictures or another brief is void.
  const kept = objections?.companions_sha256 === companions?.sha256 ? objections?.kept : undefined;

  const admission = await admit(platform, { path: nameOf(key), bytes: file.body, brief, overruled });
  if (admission.kind === "refused") {
    const { refusal } = admission;
    if (!refusal.isOverrulable) throw new NotReleasedError(`${key} cannot be released.`, refusal);
    await saveObjections(files, hash, refusal, { overruled });
    await writeReason(files, key, reasonText(refusal));
    const remedy = "To overrule it too, release it again.";
    throw new NotReleasedError(`${key} was not released, since its reason did not show this. ${remedy}`, refusal);
  }

  const source = { key, version: file.version, size: file.body.length, sha256: hash, companions };
  const moved = await moveToInbox(files, source);
  if (objections) {
    // The release lives in a draft, so it ends as any draft does when its source is changed, moved or removed.
    const begun = newDraft(DRAFTS_FOLDER, moved, BY_RELEASE);
    // The next run finds that the companions' copies hold what was read here, and notes their new versions.
    const draft = { ...begun, source: { ...begun.source, sha256: hash, ...(kept && { companions }) }, overruled };
    await saveDraft(files, kept ? { ...draft, ...admission.content, ...kept, stage: "passed" } : draft);
    await removeObjections(files, hash);
  }
  await files.remove([key + REASON_SUFFIX]);
  await finishMove(files, source, "inbox/");
  if (kept) return { key: moved.key, overrules: "article" };
  return {
    key: moved.key,
    overrules: objections?.isOverrulable ? "source" : "nothing",
    ...(mayRepeat(overruled) && { isRepeat: true }),
  };
}
