import { setTimeout as sleep } from "node:timers/promises";
import type { Files } from "../platform/seams.js";

/**
 * Gives a function that stores inbox files so that they queue in the order of the calls. Files of the same time queue
 * by name, so before a name that would jump ahead it waits for the clock: a second on S3, a tick on a disk.
 */
export function inOrder(files: Files, onS3: boolean): (key: string, body: Uint8Array) => Promise<boolean> {
  const clockTickMs = onS3 ? 1050 : 12;
  let previousKey: string | undefined;
  return async (key, body) => {
    // Before the first file, the inbox may hold any name.
    const wouldJumpAhead = previousKey === undefined || key < previousKey;
    if (wouldJumpAhead) await sleep(clockTickMs);
    previousKey = key;
    return files.put(key, body, { ifVersion: null });
  };
}
