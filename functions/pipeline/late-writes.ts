import { readJob } from "../jobs/record.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { publishJob } from "./jobs.js";

// A write that is under way cannot be called back when its run loses the lock, and a function goes on after its
// execution is stopped. Either may put an old page on top of a newer run's, so the next build writes every file.

interface LateWrites {
  /** The run that may have made some since the last full build. */
  by?: string;
}

/** Call it after deploying. If the run no longer holds the lock, some of its writes may have come too late. */
export async function recordIfLockWasLost(platform: Platform, runId: string): Promise<void> {
  const { holders } = await readJob(platform, publishJob(platform.settings));
  if (holders.some(({ run_id }) => run_id === runId)) return;
  await update<LateWrites>(platform.ledger, "publisher", "late-writes", () => ({ by: runId }));
}

/** The run that may have written late, if there is one. */
export const findLateWriter = async ({ ledger }: Platform): Promise<string | undefined> =>
  (await ledger.get<LateWrites>("publisher", "late-writes"))?.value.by;

/** Leaves the entry if yet another run has written late meanwhile. */
export async function clearLateWriter({ ledger }: Platform, runId: string): Promise<void> {
  await update<LateWrites>(ledger, "publisher", "late-writes", (stored) => (stored?.by === runId ? {} : undefined));
}
