import pMap from "p-map";
import { inOrder } from "../inbox/enqueue.js";
import { listQueue } from "../inbox/queue.js";
import { update } from "../platform/records.js";
import type { Files, Platform } from "../platform/seams.js";

const FOLDERS = ["posts/", "pages/", "theme/", "evidence/", "done/", "set-aside/", "drafts/"];
const AT_ONCE = 16;
/** How many of the latest entries are copied from each group of the ledger. */
const LATEST = 31;

export interface CopyOptions {
  toS3: boolean;
  onProgress?(copied: number, total: number): void;
}

export interface Copied {
  copied: number;
  /** The files that were there already, with other content. */
  kept: string[];
}

/** Copies the owner's material and overwrites nothing. */
export async function copyFiles(from: Files, to: Files, { toS3, onProgress }: CopyOptions): Promise<Copied> {
  const listings = await Promise.all(FOLDERS.map((folder) => from.list(folder)));
  const records = listings.flat().map(({ key }) => key);
  const queue = (await listQueue(from)).map(({ key }) => key);
  const result: Copied = { copied: 0, kept: [] };

  async function copy(key: string, put: (key: string, body: Uint8Array) => Promise<boolean>): Promise<void> {
    const file = await from.get(key);
    if (!file) return;
    if (!(await put(key, file.body))) {
      result.kept.push(key);
      return;
    }
    result.copied++;
    onProgress?.(result.copied, records.length + queue.length);
  }

  const putIfAbsent = (key: string, body: Uint8Array) => to.put(key, body, { ifVersion: null });
  await pMap(["rules.md", ...records], (key) => copy(key, putIfAbsent), { concurrency: AT_ONCE });
  // The inbox goes last, so that a run which starts meanwhile already knows what has been published.
  const enqueue = inOrder(to, toS3);
  for (const key of queue) await copy(key, enqueue);
  return result;
}

/** Copies the model spend, and the latest days with a post. All else in a ledger belongs to its own home. */
export async function copyLedger(from: Platform, to: Platform): Promise<void> {
  for (const group of ["spend", "days"]) {
    for (const { key, value } of await from.ledger.query(group, LATEST)) {
      await update(to.ledger, group, key, (own) => own ?? value);
    }
  }
}
