import type { Outcome } from "./outcome.js";
import type { JobSpec } from "./spec.js";

/** `started` is written with the lock, before the work. It stays if the run never reports back. */
export type Result = "started" | "failed" | "succeeded";

/** One due time, or every due time from one success to another. */
export interface Stretch {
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
  /** One a line, oldest first. As text they cost little on a watchdog pass, which copies the record and never reads them. */
  stretches: string;
}

export const asText = (stretches: Stretch[]): string =>
  stretches.map(({ from, to, result }) => `${from} ${to} ${result}`).join("\n");

export function stretchesOf({ stretches }: DueHistory): Stretch[] {
  if (stretches === "") return [];
  return stretches.split("\n").map((line) => {
    const [from, to, result] = line.split(" ");
    return { from: Number(from), to: Number(to), result: result as Result };
  });
}

/** The parts of a job's record that tell of its due times. */
interface StoredRecord {
  history?: DueHistory;
  schedule: string;
  watched_since: number;
  slot?: { due: number; outcome?: Outcome };
  last_success_due_at?: number;
}

/** An earlier release kept only the latest due time and the last success. */
function firstHistory(record: StoredRecord): DueHistory {
  const { slot, last_success_due_at = 0 } = record;
  const timetable = JSON.stringify(JSON.parse(record.schedule).slice(0, 2));
  const history: DueHistory = {
    since: record.watched_since,
    timetable,
    unknown_until: last_success_due_at,
    stretches: "",
  };
  if (!slot) return history;
  const only = (result: Result) => ({ ...history, stretches: asText([{ from: slot.due, to: slot.due, result }]) });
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
  const hasRun = history.stretches !== "" || history.unknown_until > 0;
  const stretches = asText(stretchesOf(history).map((stretch) => ({ ...stretch, from: stretch.to })));
  return { ...history, timetable, unknown_until: hasRun ? now : 0, stretches };
}
