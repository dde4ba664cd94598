import { setTimeout as sleep } from "node:timers/promises";
import { UnreadableFileError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { isInMadeFolder } from "./made-folder.js";

/** A file counts as whole once nothing has been written to it for this long. */
const QUIET_MS = 10_000;
const POLL_MS = 200;

/** Whether something may still be writing to this file. */
export async function mayBeGrowing({ files, now }: Platform, key: string): Promise<boolean> {
  // A run has written these, each in one go.
  if (isInMadeFolder(key)) return false;
  try {
    const entry = await files.stat(key);
    // A file server's clock may be ahead of ours.
    return entry?.isWrittenInPlace === true && Math.abs(now() - entry.modified) < QUIET_MS;
  } catch (error) {
    // Reading it will say what is wrong.
    if (error instanceof UnreadableFileError) return false;
    throw error;
  }
}

/** False if the file is still growing at the deadline. */
export async function waitUntilWhole(platform: Platform, key: string, deadline: number): Promise<boolean> {
  while (await mayBeGrowing(platform, key)) {
    if (platform.now() >= deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}
