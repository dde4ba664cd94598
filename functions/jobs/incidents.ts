import { localTime, parseInstant } from "../platform/time.js";
import { type Incident, type IncidentKind, type JobRecord, openIncidents } from "./record.js";
import type { JobSpec, Start } from "./spec.js";
import { foldSymptoms } from "./symptoms.js";
import { deadlineOn, graceOf, isTooLate, timetableOf } from "./timetable.js";

export { openIncidents };

/** Keeps the job's record and its alerts small. */
const MAX_UNDONE = 10;

/** Opens an incident, or gives the open one of its kind the latest text. */
export function open(record: JobRecord, kind: IncidentKind, text: string, now: number): Incident {
  const [existing] = openIncidents(record, [kind]);
  if (existing) return Object.assign(existing, { text });
  const incident = { kind, since: now, text };
  // A channel that stays broken must not grow the record without end.
  const kept = record.incidents.filter(
    ({ resolved_at }, index, all) => resolved_at === undefined || index >= all.length - 40,
  );
  record.incidents = [...kept, incident];
  return incident;
}

export function resolve(record: JobRecord, kinds: IncidentKind[], now: number): void {
  for (const incident of openIncidents(record, kinds)) incident.resolved_at = now;
  // The owner is waiting for no word of these.
  record.incidents = record.incidents.filter(({ quiet, resolved_at }) => !quiet || resolved_at === undefined);
}

/** Notes a due time that an incident has left undone. */
export function addUndone(spec: JobSpec, incident: Incident, due: number): void {
  incident.due = Math.max(incident.due ?? due, due);
  if (spec.rerunsFreely) {
    // Its runs are about the day, so only the latest due time can be made up for.
    incident.undone = [incident.due];
    return;
  }
  const undone = [...new Set([...(incident.undone ?? []), due])].sort((a, b) => a - b);
  if (undone.length > MAX_UNDONE) incident.undone_from = Math.min(incident.undone_from ?? due, ...undone);
  incident.undone = undone.slice(-MAX_UNDONE);
}

export const shown = (spec: JobSpec, instant: number): string =>
  `${localTime(instant, spec.timeZone)} ${spec.timeZone}`;

/** The latest due time that no scheduled start has answered in time. */
export function missedDue(spec: JobSpec, record: JobRecord, now: number): number | undefined {
  const due = timetableOf(spec, record).previous(now - graceOf(spec));
  return due !== undefined && due >= record.watched_since && due > (record.slot?.due ?? 0) ? due : undefined;
}

/** The due time that the watchdog starts to make up for a missed start, if it does. */
export function catchUpDue(spec: JobSpec, record: JobRecord, now: number): number | undefined {
  if (missedDue(spec, record, now) === undefined) return undefined;
  const due = timetableOf(spec, record).previous(now) ?? now;
  return isTooLate(spec, due, now) ? undefined : due;
}

/** When 1.5 times the real gap between due times has passed with no success. */
function staleAt(spec: JobSpec, record: JobRecord): number {
  const since = Math.max(record.last_success_at ?? 0, record.watched_since);
  const timetable = timetableOf(spec, record);
  const { schedule, alertAfter = 1 } = spec;
  const after = (time: number) => ("cron" in schedule ? timetable.next(time) : time + schedule.everySeconds * 1000);
  let before = "cron" in schedule ? timetable.previous(since) : since;
  let due = after(since);
  // Each failure that the owner has chosen not to hear of moves this on by one due time.
  const tolerated = Math.min(record.consecutive_failures, alertAfter - 1);
  for (let count = 0; count < tolerated && due !== undefined; count++) [before, due] = [due, after(due)];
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

function assessStart(spec: JobSpec, record: JobRecord, now: number): void {
  const latest = missedDue(spec, record, now);
  const known = Math.max(record.last_missed_due ?? 0, record.slot?.due ?? 0, record.watched_since - 1);
  if (latest === undefined || latest <= known) return;
  record.last_missed_due = latest;
  const incident = open(record, "missed", `The run due at ${shown(spec, latest)} did not start on time.`, now);
  incident.last_at = now;
  // Its outage was said to be over, so this is news.
  if (incident.quiet) Object.assign(incident, { quiet: undefined, since: now });

  const timetable = timetableOf(spec, record);
  addUndone(spec, incident, timetable.next(known) ?? latest);
  let due: number | undefined = latest;
  for (let count = 0; count < MAX_UNDONE && due !== undefined && due > known; count++) {
    addUndone(spec, incident, due);
    due = timetable.previous(due - 1);
  }
}

/** Opens the incidents that only the passing of time causes. */
export function assess(spec: JobSpec, record: JobRecord, now: number): void {
  assessStart(spec, record, now);
  if (now > staleAt(spec, record)) {
    const last = record.last_success_at;
    const text = last ? `The last success was at ${shown(spec, last)}.` : "It has never succeeded.";
    open(record, "stale", `${text} ${record.last_line ? `The last run: ${record.last_line}` : ""}`.trim(), now);
  }
  assessDeadline(spec, record, now);
  foldSymptoms(record, now);
}

/** Only a start that the scheduler itself has made on time shows that a missed start's cause is gone. */
export function noteStart(spec: JobSpec, record: JobRecord, input: Start, now: number): void {
  if (input.scheduledTime === undefined || input.attempt) return;
  const due = parseInstant(String(input.scheduledTime));
  if (due === undefined || due === record.caught_up_due || now >= due + graceOf(spec) || isTooLate(spec, due, now))
    return;
  assess(spec, record, now);
  record.on_time_at = now;
  resolve(record, ["missed"], now);
}
