import type { RunLogger } from "../platform/log.js";
import type { JobPlatform } from "../platform/seams.js";
import { MINUTE } from "../platform/time.js";
import { type JobRecord, readJob } from "./record.js";
import type { JobSpec } from "./spec.js";
import { WATCHDOG_PERIOD } from "./timetable.js";

/** Says that a job has dealt with a failure itself, which keeps its alarm quiet. */
export const REPORTED_METRIC = "failures_reported";

const seconds = (instant?: number) => instant && Math.floor(instant / 1000);

function metricsOf(record: JobRecord, now: number) {
  const state = {
    /** 1 succeeded, 0 skipped, -1 failed. */
    last_status: record.last_status && { succeeded: 1, skipped: 0, failed: -1 }[record.last_status],
    seconds_since_success: (now - (record.last_success_at ?? record.watched_since)) / 1000,
  };
  const run = {
    ...state,
    last_started_at: seconds(record.last_started_at),
    last_finished_at: seconds(record.last_finished_at),
    last_duration_seconds: record.last_duration_seconds,
    consecutive_failures: record.consecutive_failures,
    items_processed: record.last_items,
  };
  return { state, run };
}

export type JobMetric = keyof ReturnType<typeof metricsOf>["run"] | typeof REPORTED_METRIC;

/** A metric is billed for the hours in which it is sent, so the watchdog sends only the two that the grid shows. */
export function reportJob(log: RunLogger, spec: JobSpec, record: JobRecord, now: number, set: "state" | "run"): void {
  log.metrics(metricsOf(record, now)[set], spec.name);
}

/** Dated a little ahead: the alarm only heeds a report that follows the execution's end, and Log comes before that. */
export function markReported(log: RunLogger, job: string, now: number): void {
  log.metrics({ [REPORTED_METRIC]: 1 }, job, now + 2 * MINUTE);
}

/** For a watchdog pass that has sent all that this job owed, such as word of a run that never reached Log. */
export async function markRecentFailure(platform: JobPlatform, spec: JobSpec, log: RunLogger): Promise<void> {
  const { failed_at = 0, incidents } = await readJob(platform, spec);
  const failedErrands = incidents.filter(({ kind }) => kind === "errand").map(({ since }) => since);
  const now = platform.now();
  if (now - Math.max(failed_at, ...failedErrands) < 1.5 * WATCHDOG_PERIOD) markReported(log, spec.name, now);
}
