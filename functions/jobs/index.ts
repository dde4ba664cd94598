// The package's `dawnpost/job` entry, for a job's own Lambda code.
import { connectJobs } from "../platform/aws/jobs.js";
import { type Batch, processBatchIn } from "./batch.js";
import type { JobRun } from "./spec.js";

export type { JobResult, JobRun, Start } from "./spec.js";
export type { Batch };

/**
 * Processes the items that no earlier run has, and marks each processed or failed. If any failed it throws once the
 * rest are done, so that the retry takes only those. Needs `batches: true` on the ScheduledJob.
 */
export async function processBatch<T>(run: JobRun, batch: Batch<T>): Promise<{ items: number }> {
  return processBatchIn((await connectJobs()).ledger, run, batch);
}
