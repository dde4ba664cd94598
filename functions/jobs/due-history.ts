import type { Outcome } from "./outcome.js";
import type { JobRecord } from "./record.js";
import type { JobRun, JobSpec } from "./spec.js";
import { asText, type DueHistory, type Result, type Stretch, stretchesOf } from "./stored-history.js";
import { cronOf, timetableOf } from "./timetable.js";

/** Keeps the job's record small. Successes in a row on a cron schedule take one stretch, however many they are. */
export const MAX_STRETCHES = 100;

const stretchWith = (history: DueHistory, due: number) =>
  stretchesOf(history).find(({ from, to }) => from <= due && due <= to);

export function resultOf({ history }: JobRecord, due: number): Result | "unknown" | "not run" {
  return stretchWith(history, due)?.result ?? (due <= history.unknown_until ? "unknown" : "not run");
}

/** True if a run for this due time is known to have succeeded. */
export const hasSucceeded = (record: JobRecord, due: number): boolean => resultOf(record, due) === "succeeded";

/** Joins a due time that has just succeeded to the successes on either side of it. */
function joinSuccesses({ schedule, timeZone }: JobSpec, stretches: Stretch[], due: number): Stretch[] {
  // An interval's due times cannot be worked out afterwards, so each keeps a stretch of its own.
  if (!("cron" in schedule)) return stretches;
  const joined: Stretch[] = [];
  for (const stretch of stretches) {
    const last = joined.at(-1);
    const bothSucceeded = last?.result === "succeeded" && stretch.result === "succeeded";
    const isBesideIt = last?.to === due || stretch.from === due;
    if (bothSucceeded && isBesideIt && cronOf(schedule.cron, timeZone).next(last.to) === stretch.from)
      last.to = stretch.to;
    else joined.push(stretch);
  }
  return joined;
}

/** Notes what became of a due time. A success stands, whatever a forced run does later. */
export function noteResult(spec: JobSpec, record: JobRecord, due: number, result: Result): void {
  if (hasSucceeded(record, due)) return;
  const { history } = record;
  const others = stretchesOf(history).filter(({ from }) => from !== due);
  const sorted = [...others, { from: due, to: due, result }].sort((a, b) => a.from - b.from);
  const stretches = result === "succeeded" ? joinSuccesses(spec, sorted, due) : sorted;
  const newestDropped = stretches.at(-MAX_STRETCHES - 1);
  history.unknown_until = Math.max(history.unknown_until, newestDropped?.to ?? 0);
  history.stretches = asText(stretches.slice(-MAX_STRETCHES));
}

/** Notes how a run ended. Its success counts even if it was given up for dead meanwhile. */
export function noteOutcome(spec: JobSpec, record: JobRecord, run: JobRun, { success }: Outcome): void {
  const holder = record.holders.find(({ run_id }) => run_id === run.run_id);
  const due = Date.parse(run.due_at);
  const isLateSuccess = !holder && success && stretchWith(record.history, due) !== undefined;
  if (holder?.due === undefined && !isLateSuccess) return;
  noteResult(spec, record, due, success ? "succeeded" : "failed");
  if (success) record.last_success_due_at = Math.max(record.last_success_due_at ?? 0, due);
}

/** The latest success before a due time, so that a rerun is never told of a period that ends before it begins. */
export function lastSuccessBefore(spec: JobSpec, record: JobRecord, due: number): number | undefined {
  const { last_success_due_at: last, history } = record;
  if (last === undefined || last < due) return last;
  const stretch = stretchesOf(history).findLast(({ from, result }) => result === "succeeded" && from < due);
  if (!stretch || stretch.to < due) return stretch?.to;
  return timetableOf(spec, record).previous(due - 1);
}
