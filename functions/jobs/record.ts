import { update } from "../platform/records.js";
import type { JobPlatform } from "../platform/seams.js";
import type { Outcome } from "./outcome.js";
import type { JobSpec } from "./spec.js";
import { currentHistory, type DueHistory } from "./stored-history.js";

/** A run that holds the lock. */
export interface Holder {
  run_id: string;
  execution: string;
  started_at: number;
  expires_at: number;
  /** The due time that it answers, whoever started it. Unset for an errand, and for a manual run that answers none. */
  due?: number;
  /** True if neither the schedule nor the watchdog started it. */
  manual?: boolean;
  /** True if a later time was due when it started. Its outcome is then about its own due time, and not about the job now. */
  older?: boolean;
  errand?: boolean;
}

/** The latest due time that a start has answered. */
export interface Slot {
  due: number;
  attempt: number;
  run_id: string;
  /** True if only a manual run has answered it. */
  manual?: boolean;
  /** Unset while it runs. */
  outcome?: Outcome;
  ended_at?: number;
}

export type IncidentKind = "missed" | "failed" | "unfinished" | "errand" | "deadline" | "stale" | "concern";

export interface Incident {
  kind: IncidentKind;
  since: number;
  text: string;
  /** The last day on which the owner was told, counted from 0. */
  told?: number;
  told_at?: number;
  resolved_at?: number;
  /** When a start was last found missing, or a run last failed. */
  last_at?: number;
  /** The latest due time that was missed or failed, and the run that failed last. */
  due?: number;
  run_id?: string;
  /** The latest of its due times that are still to do, oldest first, and the first of any before those. */
  undone?: number[];
  undone_from?: number;
  /** True while it needs no message of its own: another's covers it, or `alertAfter` is not reached. */
  quiet?: boolean;
  /** Missed starts that one outage caused share this: the time of its alert. */
  outage?: number;
  /** Successes since the last failure, and whether the job has lately failed again after a success. */
  successes?: number;
  flaky?: boolean;
}

/** Lock, history and incidents share one ledger entry, so one conditional write changes them together. */
export interface JobRecord {
  /** Due times before this are not missed: the job was new or paused, or had another schedule. */
  watched_since: number;
  schedule: string;
  holders: Holder[];
  slot?: Slot;
  history: DueHistory;
  /** How far the latest range of due times has come. */
  range?: { id: string; due: number; run_id: string };
  /** When the latest pause ends by itself. */
  paused_until?: number;
  incidents: Incident[];
  consecutive_failures: number;
  last_started_at?: number;
  last_finished_at?: number;
  last_duration_seconds?: number;
  last_status?: Outcome["status"];
  last_line?: string;
  last_items?: number;
  last_success_at?: number;
  last_success_due_at?: number;
  last_valid_at?: number;
  failed_at?: number;
  last_missed_due?: number;
  /** The latest due time that the watchdog set out to catch up. A start for it does not show that the scheduler works. */
  caught_up_due?: number;
  /** When the scheduler itself last started the job on time. */
  on_time_at?: number;
  /** When the owner was last warned of a slow run. */
  warned_slow_at?: number;
}

function current(stored: JobRecord | undefined, spec: JobSpec, now: number): JobRecord {
  const schedule = JSON.stringify([spec.schedule, spec.timeZone, spec.deadline]);
  const record: Omit<JobRecord, "history"> = stored ?? {
    holders: [],
    incidents: [],
    consecutive_failures: 0,
    schedule,
    watched_since: now,
  };
  const { paused_until = 0 } = record;
  // The machine may have been off when the pause ended.
  const resumedAt = paused_until <= now ? paused_until : 0;
  const watched_since = record.schedule === schedule ? Math.max(record.watched_since, resumedAt) : now;
  return { ...record, schedule, watched_since, history: currentHistory(record, spec, now) };
}

/** A job's open incidents, or only those of some kinds. */
export const openIncidents = (record: JobRecord, kinds?: IncidentKind[]): Incident[] =>
  record.incidents.filter(({ kind, resolved_at }) => resolved_at === undefined && (kinds?.includes(kind) ?? true));

export async function readJob(platform: JobPlatform, spec: JobSpec): Promise<JobRecord> {
  return current((await platform.ledger.get<JobRecord>("jobs", spec.name))?.value, spec, platform.now());
}

/** Changes a job's record in place, atomically. `change` may run several times. */
export async function changeJob<T>(
  platform: JobPlatform,
  spec: JobSpec,
  change: (record: JobRecord, now: number) => T | Promise<T>,
): Promise<{ record: JobRecord; result: T }> {
  let changed!: { record: JobRecord; result: T };
  await update<JobRecord>(platform.ledger, "jobs", spec.name, async (stored) => {
    const now = platform.now();
    const record = current(stored, spec, now);
    changed = { record, result: await change(record, now) };
    return record;
  });
  return changed;
}
