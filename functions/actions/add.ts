import { startStoring } from "../inbox/enqueue.js";
import { isSource } from "../inbox/queue.js";
import { versionNow } from "../inbox/source.js";
import { UnusableSourceError } from "../platform/errors.js";
import type { Files, Platform } from "../platform/seams.js";
import { isWaitingRelease } from "../records/draft.js";
import { listDrafts } from "../records/draft-store.js";
import { isMarkedFolder } from "../writing/privacy/marks.js";
import { admit } from "./admit.js";

/** A file that the owner gives. */
export interface Material {
  name: string;
  /** The folders that it comes from. One such as `Private` marks it. */
  folders: string[];
  /** Throws UnusableSourceError if the file cannot be taken, as when it is too large. */
  read(): Uint8Array;
}

export type Addition = { outcome: "queued" } | { outcome: "queued, to be set aside" | "not added"; reason: string };

/** Removing a released file takes the release back. That must hold when the file is added again before the next run. */
async function forgetWithdrawnReleases(files: Files): Promise<void> {
  for (const draft of await listDrafts(files)) {
    if (isWaitingRelease(draft) && !(await versionNow(files, draft.source))) await files.remove([draft.key]);
  }
}

/** Gives a function that queues files in the order of its calls, behind what is waiting or with `next` ahead of it. */
export async function startAdding(platform: Platform, { next = false }: { next?: boolean } = {}) {
  await forgetWithdrawnReleases(platform.files);
  const store = startStoring(platform.files, platform.env !== undefined);
  const inbox = next ? "inbox/next/" : "inbox/";

  async function queue({ name, folders, read }: Material): Promise<Addition> {
    if (!isSource(name)) throw new UnusableSourceError("A run ignores hidden and temporary files. Rename it.");
    const bytes = read();
    // The file keeps such a folder in the inbox, and so its mark. With a leading dot, no run would look there.
    const markedFolder = folders.find(isMarkedFolder)?.replace(/^\.+/, "");
    const folder = markedFolder ? `${markedFolder}/` : "";
    const admission = await admit(platform, { path: folder + name, bytes });
    await store(inbox + folder, name, bytes);
    if (admission.kind === "admitted") return { outcome: "queued" };
    return { outcome: "queued, to be set aside", reason: admission.refusal.summary };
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
