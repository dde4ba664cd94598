import { setTimeout as sleep } from "node:timers/promises";

/**
 * Gives a function to call before each inbox file is stored, so that they queue in the order of the calls. Files of the
 * same time queue by name, so before a name that would jump ahead it waits for the clock: a second on S3, a tick on a disk.
 */
export function keepingOrder(onS3: boolean): (key: string) => Promise<void> {
  const clockTickMs = onS3 ? 1050 : 12;
  let previousKey: string | undefined;
  return async function waitForTurn(key) {
    // Before the first file, the inbox may hold any name.
    const wouldJumpAhead = previousKey === undefined || key < previousKey;
    if (wouldJumpAhead) await sleep(clockTickMs);
    previousKey = key;
  };
}
