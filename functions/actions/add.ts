import { briefIn } from "../inbox/brief.js";
import { type Delivery, startStoring, storeBrief } from "../inbox/enqueue.js";
import { linksIn, MAX_LINKS } from "../inbox/linked-pictures.js";
import { isInOwnFolder } from "../inbox/own-folder.js";
import { isPictureFile } from "../inbox/picture-files.js";
import { BRIEF_SUFFIX, isSource } from "../inbox/queue.js";
import { versionOfFile } from "../inbox/source.js";
import { findRenamed } from "../inbox/source-now.js";
import { UnusableSourceError } from "../platform/errors.js";
import type { Files, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { isWaitingRelease } from "../records/draft.js";
import { listDrafts } from "../records/draft-store.js";
import { isMarkedFolder } from "../writing/privacy/marks.js";
import { admit } from "./admit.js";
import { type Admissions, admissionKey } from "./examine-source.js";
import { screenBrief } from "./screen-asides.js";

type LinkedFile = NonNullable<Delivery["pictures"]>[number];

/** A file that the owner gives. */
export interface Material {
  name: string;
  /** The folders that it comes from. One such as `Private` marks it. */
  folders: string[];
  /** Throws UnusableSourceError if the file cannot be taken, as when it is too large. */
  read(): Uint8Array;
  /** The owner's instruction for it. It may throw UnusableSourceError too. */
  readBrief?(): Uint8Array | undefined;
  /** The picture file for each of its links, where there is one that can be read. */
  findPictures?(links: string[]): (LinkedFile | undefined)[];
}

export type Addition = (
  | { outcome: "queued"; key: string }
  | { outcome: "queued, to be set aside"; key: string; reason: string }
  | { outcome: "not added"; reason: string }
) & {
  /** The links for which no picture was found. */
  missing?: string[];
  hasBrief?: boolean;
};

/** Undefined for an empty one. Throws UnusableSourceError. */
export async function checkedBrief(bytes: Uint8Array | undefined): Promise<string | undefined> {
  const brief = bytes && (await briefIn(bytes));
  if (brief) await screenBrief(brief);
  return brief || undefined;
}

/** Gives the brief to each copy of the file that is waiting, under whatever name, and returns their keys. */
async function rebrief(files: Files, bytes: Uint8Array, brief: string): Promise<string[]> {
  const copies = await findRenamed(files, { key: "", version: "", size: bytes.length, sha256: sha256(bytes) });
  for (const { key } of copies) await storeBrief(files, key, brief);
  return copies.map(({ key }) => key);
}

/** Removing a released file takes the release back. That must hold when the file is added again before the next run. */
async function forgetWithdrawnReleases(files: Files): Promise<void> {
  for (const draft of await listDrafts(files)) {
    if (isWaitingRelease(draft) && !(await versionOfFile(files, draft.source))) await files.remove([draft.key]);
  }
}

export interface AddOptions {
  next?: boolean;
  /** Takes what is found of each file, for `assessInbox`. */
  admissions?: Admissions;
}

/** Gives a function that queues files in the order of its calls, behind what is waiting or with `next` ahead of it. */
export async function startAdding(platform: Platform, { next = false, admissions }: AddOptions = {}) {
  await forgetWithdrawnReleases(platform.files);
  const store = startStoring(platform.files, platform.env !== undefined);
  const inbox = next ? "inbox/next/" : "inbox/";

  async function queue({ name, folders, read, readBrief, findPictures }: Material): Promise<Addition> {
    if (!isSource(name)) throw new UnusableSourceError("A run ignores hidden and temporary files. Rename it.");
    if (name.endsWith(BRIEF_SUFFIX))
      throw new UnusableSourceError("It is a brief. Add its source, which takes it along.");
    const bytes = read();
    // Where other notes are, one of them could take it for its own picture of that name.
    if (isPictureFile(name)) {
      return {
        outcome: "queued, to be set aside",
        key: await store(inbox, { name, bytes, pictures: [] }),
        reason: "No note that was added with it, in its folder or above, shows this picture.",
      };
    }
    const brief = await checkedBrief(readBrief?.());
    // The file keeps such a folder in the inbox, and so its mark. With a leading dot, no run would look there.
    const markedFolder = folders.find(isMarkedFolder)?.replace(/^\.+/, "");
    const folder = markedFolder ? `${markedFolder}/` : "";
    const candidate = { path: folder + name, bytes, brief };
    const admission = await admit(platform, candidate);
    admissions?.set(admissionKey(candidate), admission);

    const links = (await linksIn(name, bytes)).slice(0, MAX_LINKS);
    const found = links.length > 0 ? (findPictures?.(links) ?? []) : undefined;
    const pictures = found?.filter((picture) => picture !== undefined);
    const waiting = brief ? await rebrief(platform.files, bytes, brief) : [];
    const hasPicturesToRenew = pictures !== undefined && waiting.some(isInOwnFolder);
    const inPlace = hasPicturesToRenew ? undefined : waiting.find((key) => key.startsWith(inbox + folder));
    const key = inPlace ?? (await store(inbox + folder, { name, bytes, brief, pictures }));

    const missing = links.filter((_, index) => !found?.[index]);
    const notes = { key, ...(missing.length > 0 && { missing }), ...(brief && { hasBrief: true }) };
    if (admission.kind === "admitted") return { outcome: "queued", ...notes };
    return { outcome: "queued, to be set aside", reason: admission.refusal.summary, ...notes };
  }

  return async function add(material: Material): Promise<Addition> {
    try {
      return await queue(material);
    } catch (error) {
      if (error instanceof UnusableSourceError) return { outcome: "not added", reason: error.message };
      throw error;
    }
  };
}
