import { UsageError } from "../platform/errors.js";
import { iso, localTime } from "../platform/time.js";
import type { JobRecord } from "./record.js";
import type { JobSpec, Start } from "./spec.js";
import { stretchesOf } from "./stored-history.js";
import { cronOf, type Timetable, timetableOf } from "./timetable.js";
import { type Period, periodOf } from "./typed-time.js";

/** The most due times that one `until` may cover. */
export const MAX_RANGE = 100;

/** The latest due time that has come, whether or not anything answered it. */
export function latestDue(spec: JobSpec, record: JobRecord, now: number): number | undefined {
  const times = [timetableOf(spec, record).previous(now), record.slot?.due].filter((time) => time !== undefined);
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** The due times that the record names. An interval has no others, and some may be of an earlier schedule. */
function recordedTimes(spec: JobSpec, record: JobRecord, now: number): Timetable {
  const times = [...stretchesOf(record.history).map(({ to }) => to), record.slot?.due, latestDue(spec, record, now)]
    .filter((time) => time !== undefined)
    .sort((a, b) => a - b);
  return {
    next: (after) => times.find((time) => time > after),
    previous: (atOrBefore) => times.findLast((time) => time <= atOrBefore),
  };
}

/** A timetable's first due times in a period, oldest first. */
export function timesIn(timetable: Timetable, { from, to }: Period, limit: number): number[] {
  const times: number[] = [];
  let time = timetable.next(from - 1);
  while (time !== undefined && time <= to && times.length < limit) {
    times.push(time);
    time = timetable.next(time);
  }
  return times;
}

const shown = ({ timeZone }: JobSpec, due: number) =>
  timeZone === "UTC" ? iso(due) : `${iso(due)} (${localTime(due, timeZone)} ${timeZone})`;

function notDue(spec: JobSpec, timetable: Timetable, period: Period, now: number): UsageError {
  const nearest = [timetable.previous(Math.min(period.from, now)), timetable.next(period.to)]
    .filter((time) => time !== undefined)
    .filter((time) => time <= now)
    .map((time) => shown(spec, time));
  const advice = nearest.length > 0 ? `The nearest: ${nearest.join(" and ")}.` : "It has no past due time on record.";
  const fault = period.to > now ? "has no such due time yet" : "was not due then";
  return new UsageError(`"${spec.name}" ${fault}. ${advice}`);
}

function periodAskedFor(spec: JobSpec, { due, until, scheduledTime }: Start, now: number): Period {
  if (spec.rerunsFreely) throw new UsageError(`"${spec.name}" runs for a day, not a due time. Use --date.`);
  if (due === undefined) throw new UsageError("--until needs --due, the first due time to run.");
  if (scheduledTime !== undefined) throw new UsageError("Give due or scheduledTime, not both.");
  const first = periodOf(due, spec.timeZone);
  const last = periodOf(until ?? due, spec.timeZone);
  if (last.to < first.from) throw new UsageError("--until is before --due. Swap them.");
  if (until !== undefined && last.from > now)
    throw new UsageError("--until is in the future. Give today at the latest.");
  // A cron time fires only the first time that the clocks show it, but an interval may be due at both.
  if ((first.isRepeated || last.isRepeated) && !("cron" in spec.schedule)) {
    throw new UsageError(`The clocks in ${spec.timeZone} showed that time twice. Add its offset, or give it in UTC.`);
  }
  return { from: first.from, to: last.to };
}

/** The due times that a start's `due` and `until` name, oldest first. Without those two there are none. */
export function dueTimesAskedFor(spec: JobSpec, record: JobRecord, input: Start, now: number): number[] {
  if (input.due === undefined && input.until === undefined) return [];
  const period = periodAskedFor(spec, input, now);
  const past = { from: period.from, to: Math.min(period.to, now) };
  const recorded = recordedTimes(spec, record, now);
  const timetable = "cron" in spec.schedule ? cronOf(spec.schedule.cron, spec.timeZone) : recorded;
  const onSchedule = timesIn(timetable, past, MAX_RANGE + 1);
  const isRange = input.until !== undefined;
  // An alert's command still works after the schedule has changed.
  const times = onSchedule.length > 0 || isRange ? onSchedule : timesIn(recorded, past, 2);
  const [first, second] = times;
  if (first === undefined) throw notDue(spec, timetable, period, now);
  if (!isRange && second !== undefined) {
    throw new UsageError(
      `"${spec.name}" was due more than once then, first at ${shown(spec, first)}. Give one time, or add --until to run them all.`,
    );
  }
  if (times.length > MAX_RANGE) {
    const lastAllowed = iso(times[MAX_RANGE - 1] ?? first);
    throw new UsageError(`A range holds ${MAX_RANGE} due times at most. Use --until ${lastAllowed}, and then go on.`);
  }
  return times;
}
