import type { JobRecord } from "./record.js";
import type { JobSpec } from "./spec.js";
import { cronOf } from "./timetable.js";

/** Keeps the job's record small. Successes in a row on a cron schedule take one stretch, however many they are. */
export const MAX_STRETCHES = 100;

/** `started` is written with the lock, before the work. It stays if the run never reports back. */
type Result = "started" | "failed" | "succeeded";

/** One due time, or every due time from one success to another. */
interface Stretch {
  from: number;
  to: number;
  result: Result;
}

/** What became of a job's due times. It is part of the job's record, so it changes in one write with the lock. */
export interface DueHistory {
  /** When the job was first seen. */
  since: number;
  /** The job's schedule and zone. */
  timetable: string;
  /** Up to here, a due time that no stretch holds may have succeeded all the same. */
  unknown_until: number;
  /** Oldest first. */
  stretches: Stretch[];
}

type StoredRecord = Omit<JobRecord, "history"> & { history?: DueHistory };

/** An earlier release kept only the latest due time and the last success. */
function firstHistory(record: StoredRecord): DueHistory {
  const { slot, last_success_due_at = 0 } = record;
  const timetable = JSON.stringify(JSON.parse(record.schedule).slice(0, 2));
  const history: DueHistory = {
    since: record.watched_since,
    timetable,
    unknown_until: last_success_due_at,
    stretches: [],
  };
  if (!slot) return history;
  const only = (result: Result) => ({ ...history, stretches: [{ from: slot.due, to: slot.due, result }] });
  if (slot.outcome?.success) return only("succeeded");
  const mayHaveBeenRerun = last_success_due_at >= slot.due;
  if (mayHaveBeenRerun) return history;
  const reportedBack = slot.outcome && !slot.outcome.line.includes("The run never finished");
  return only(reportedBack ? "failed" : "started");
}

/** A stored record's history, as it holds for the job's present schedule. */
export function currentHistory(record: StoredRecord, spec: JobSpec, now: number): DueHistory {
  const history = record.history ?? firstHistory(record);
  const timetable = JSON.stringify([spec.schedule, spec.timeZone]);
  if (history.timetable === timetable) return history;
  // The new schedule's past due times never ran, but the old one's runs may have done their work.
  const hasRun = history.stretches.length > 0 || history.unknown_until > 0;
  const stretches = history.stretches.map((stretch) => ({ ...stretch, from: stretch.to }));
  return { ...history, timetable, unknown_until: hasRun ? now : 0, stretches };
}

const stretchWith = ({ stretches }: DueHistory, due: number) =>
  stretches.find(({ from, to }) => from <= due && due <= to);

export function resultOf({ history }: JobRecord, due: number): Result | "unknown" | "not run" {
  return stretchWith(history, due)?.result ?? (due <= history.unknown_until ? "unknown" : "not run");
}

/** True if a run for this due time is known to have succeeded. */
export const hasSucceeded = (record: JobRecord, due: number): boolean => resultOf(record, due) === "succeeded";

function joinSuccesses({ schedule, timeZone }: JobSpec, stretches: Stretch[]): Stretch[] {
  // An interval's due times cannot be worked out afterwards, so each keeps a stretch of its own.
  if (!("cron" in schedule)) return stretches;
  const joined: Stretch[] = [];
  for (const stretch of stretches) {
    const last = joined.at(-1);
    const bothSucceeded = last?.result === "succeeded" && stretch.result === "succeeded";
    if (bothSucceeded && cronOf(schedule.cron, timeZone).next(last.to) === stretch.from) last.to = stretch.to;
    else joined.push(stretch);
  }
  return joined;
}

/** Notes what became of a due time. A success stands, whatever a forced run does later. */
export function noteResult(spec: JobSpec, record: JobRecord, due: number, result: Result): void {
  if (hasSucceeded(record, due)) return;
  const { history } = record;
  const others = history.stretches.filter(({ from }) => from !== due);
  const sorted = [...others, { from: due, to: due, result }].sort((a, b) => a.from - b.from);
  const stretches = result === "succeeded" ? joinSuccesses(spec, sorted) : sorted;
  const newestDropped = stretches.at(-MAX_STRETCHES - 1);
  history.unknown_until = Math.max(history.unknown_until, newestDropped?.to ?? 0);
  history.stretches = stretches.slice(-MAX_STRETCHES);
}
