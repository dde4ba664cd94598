import type { RunLogger } from "../platform/log.js";
import type { JobRecord } from "./record.js";
import type { JobSpec } from "./spec.js";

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

export type JobMetric = keyof ReturnType<typeof metricsOf>["run"];

/** A metric is billed for the hours in which it is sent, so the watchdog sends only the two that the grid shows. */
export function reportJob(log: RunLogger, spec: JobSpec, record: JobRecord, now: number, set: "state" | "run"): void {
  log.metrics(metricsOf(record, now)[set], spec.name);
}
