import { localTime } from "../platform/time.js";
import type { Incident, IncidentKind, JobRecord } from "./record.js";
import type { JobSpec } from "./spec.js";
import { deadlineOn, graceOf, timetableOf } from "./timetable.js";

export const openIncidents = (record: JobRecord): Incident[] =>
  record.incidents.filter((incident) => incident.resolved_at === undefined);

/** Opens an incident, or gives the open one of its kind the latest text. */
export function open(record: JobRecord, kind: IncidentKind, text: string, now: number): void {
  const existing = openIncidents(record).find((incident) => incident.kind === kind);
  if (existing) existing.text = text;
  // A channel that stays broken must not grow the record without end.
  else record.incidents = [...record.incidents.slice(-40), { kind, since: now, text }];
}

export function resolve(record: JobRecord, kinds: IncidentKind[], now: number): void {
  for (const incident of openIncidents(record)) if (kinds.includes(incident.kind)) incident.resolved_at = now;
}

const shown = (spec: JobSpec, instant: number) => `${localTime(instant, spec.timeZone)} ${spec.timeZone}`;

/** The latest due time that no scheduled start has answered in time. */
export function missedDue(spec: JobSpec, record: JobRecord, now: number): number | undefined {
  const due = timetableOf(spec, record).previous(now - graceOf(spec));
  return due !== undefined && due >= record.watched_since && due > (record.slot?.due ?? 0) ? due : undefined;
}

/** When 1.5 times the real gap between due times has passed with no success. */
function staleAt(spec: JobSpec, record: JobRecord): number {
  const since = Math.max(record.last_success_at ?? 0, record.watched_since);
  const timetable = timetableOf(spec, record);
  const [before, due] =
    "cron" in spec.schedule
      ? [timetable.previous(since), timetable.next(since)]
      : [since, since + spec.schedule.everySeconds * 1000];
  if (due === undefined) return Number.POSITIVE_INFINITY;
  // A frequent job still needs time to start and to run.
  return due + Math.max((due - (before ?? since)) / 2, graceOf(spec) + 2000 * spec.expectedSeconds);
}

export function assessDeadline(spec: JobSpec, record: JobRecord, now: number): void {
  const { deadline, timeZone } = spec;
  if (!deadline) return;
  const day = deadlineOn(deadline, timeZone, now) <= now ? 0 : -1;
  const passed = deadlineOn(deadline, timeZone, now, day);
  const due = timetableOf(spec, record).next(deadlineOn(deadline, timeZone, now, day - 1));
  if (due === undefined || due > passed || due < record.watched_since || (record.last_valid_at ?? 0) >= due) return;
  open(record, "deadline", `There was no valid output by ${shown(spec, passed)}.`, now);
}

/** Opens the incidents that only the passing of time causes. */
export function assess(spec: JobSpec, record: JobRecord, now: number): void {
  const due = missedDue(spec, record, now);
  if (due !== undefined) open(record, "missed", `The run due at ${shown(spec, due)} did not start on time.`, now);
  if (now > staleAt(spec, record)) {
    const last = record.last_success_at;
    const text = last ? `The last success was at ${shown(spec, last)}.` : "It has never succeeded.";
    open(record, "stale", `${text} ${record.last_line ? `The last run: ${record.last_line}` : ""}`.trim(), now);
  }
  assessDeadline(spec, record, now);
}
