import pMap from "p-map";
import { keepingOrder } from "../inbox/enqueue.js";
import { listInbox } from "../inbox/queue.js";
import { UnreadableFileError } from "../platform/errors.js";
import { describeObstacle, type Obstacle } from "../platform/obstacles.js";
import { update } from "../platform/records.js";
import type { FileEntry, Files, Platform } from "../platform/seams.js";
import { listUsedInInbox, markUsedInInbox } from "../records/used-sources.js";
import { copyFile, isStreamed } from "./copy-file.js";

const FOLDERS = ["posts/", "pages/", "static/", "theme/", "evidence/", "done/", "set-aside/", "drafts/"];
const AT_ONCE = 16;
/** How many of the latest entries are copied from each group of the ledger. */
const LATEST = 31;
/** These keep a file from being moved, and not from being read. */
const COPIED_ANYWAY: Obstacle[] = ["read-only folder", "too large to move"];

export interface CopyOptions {
  toS3: boolean;
  onProgress?(copied: number, total: number): void;
}

export interface Copied {
  copied: number;
  /** A line for each file or folder that was left out, with the reason. */
  notCopied: string[];
}

async function listAllButInbox(files: Files): Promise<FileEntry[]> {
  const listings = await Promise.all(FOLDERS.map((folder) => files.list(folder, { withClosedFolders: true })));
  const rules = await files.stat("rules.md");
  return [...(rules ? [rules] : []), ...listings.flat()];
}

/** Copies the owner's material and overwrites nothing. It goes on past what it cannot read. */
export async function copyFiles(from: Files, to: Files, { toS3, onProgress }: CopyOptions): Promise<Copied> {
  const { queue, companions, passedOver } = await listInbox(from);
  // Pictures and briefs are there before their sources.
  const records = [...(await listAllButInbox(from)), ...companions];
  const inbox = [...queue, ...passedOver];
  const result: Copied = { copied: 0, notCopied: [] };

  /** Gives the reason if it was left out. */
  async function tryToCopy(entry: FileEntry): Promise<string | undefined> {
    const { key, obstacle } = entry;
    if (obstacle && !COPIED_ANYWAY.includes(obstacle)) return describeObstacle(key, obstacle);
    try {
      const outcome = await copyFile(from, to, entry);
      if (outcome === "taken" && key === "rules.md")
        return "rules.md is there already, with other content. Copy your rules into it by hand.";
      if (outcome === "copied") result.copied++;
      return outcome === "taken" ? `${key} is there already, with other content.` : undefined;
    } catch (error) {
      if (error instanceof UnreadableFileError) return error.message;
      throw error;
    }
  }

  async function copy(entry: FileEntry): Promise<void> {
    const reason = await tryToCopy(entry);
    if (reason) result.notCopied.push(reason);
    onProgress?.(result.copied, records.length + inbox.length);
  }

  const small = records.filter((entry) => !isStreamed(entry));
  await pMap(small, copy, { concurrency: AT_ONCE });
  for (const entry of records.filter(isStreamed)) await copy(entry);
  // The inbox goes last, so that a run which starts meanwhile already knows what has been published.
  const waitForTurn = keepingOrder(toS3);
  for (const entry of inbox) {
    await waitForTurn(entry.key);
    await copy(entry);
  }
  return result;
}

/** Copies the model spend, the latest days with a post and which sources are used. All else belongs to its own home. */
export async function copyLedger(from: Platform, to: Platform): Promise<void> {
  for (const group of ["spend", "days"]) {
    for (const { key, value } of await from.ledger.query(group, LATEST)) {
      await update(to.ledger, group, key, (own) => own ?? value);
    }
  }
  for (const used of await listUsedInInbox(from)) await markUsedInInbox(to, used);
}
