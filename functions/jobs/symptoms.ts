import { HOUR } from "../platform/time.js";
import { type Incident, type IncidentKind, type JobRecord, openIncidents } from "./record.js";

/** What a missed start or a failure leads to, if it lasts. */
export const SYMPTOMS: IncidentKind[] = ["deadline", "stale"];
export const FAILURES: IncidentKind[] = ["failed", "unfinished"];

/** The open incidents that explain why the job has no output now. One that it has run past explains nothing. */
function causesIn(record: JobRecord): Incident[] {
  const failures = record.last_status === "failed" ? openIncidents(record, FAILURES) : [];
  const misses = openIncidents(record, ["missed"]).filter(
    ({ since, last_at = since }) => (record.last_finished_at ?? 0) < last_at,
  );
  return [...failures, ...misses];
}

/** Keeps a symptom quiet while its cause is reported. Once nothing explains it, it gets an alert of its own. */
export function foldSymptoms(record: JobRecord, now: number, runsUnderWay = record.holders): void {
  const causes = causesIn(record);
  const isRunYoung = runsUnderWay.some(({ started_at }) => now < started_at + HOUR);
  for (const symptom of openIncidents(record, SYMPTOMS)) {
    if (symptom.told !== undefined) continue;
    // `alertAfter` must not hide a deadline or a long silence.
    for (const cause of causes) if (cause.kind !== "missed") cause.quiet = undefined;
    const isExplained = causes.some(({ quiet }) => !quiet);
    // A run under way will soon end the symptom or give it a cause. A deadline that is news does not wait for that.
    const canWait = isRunYoung && (symptom.quiet || symptom.kind === "stale");
    symptom.quiet = isExplained || canWait || undefined;
  }
}
