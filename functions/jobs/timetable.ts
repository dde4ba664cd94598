import { DAY, HOUR, instantOf, localDate, MINUTE, wallClock } from "../platform/time.js";
import type { JobRecord } from "./record.js";
import { type Cron, parseCron } from "./schedule/cron.js";
import type { JobSpec } from "./spec.js";

export const WATCHDOG_PERIOD = 5 * MINUTE;

export type Timetable = Pick<Cron, "next" | "previous">;

const parsed = new Map<string, Cron>();

export function cronOf(expression: string, timeZone: string): Cron {
  const key = `${timeZone} ${expression}`;
  const cron = parsed.get(key) ?? parseCron(expression, timeZone);
  parsed.set(key, cron);
  return cron;
}

/** A job's due times. Those of an interval depend on its last run. */
export function timetableOf({ schedule, timeZone }: JobSpec, record: JobRecord): Timetable {
  if ("cron" in schedule) return cronOf(schedule.cron, timeZone);
  if (schedule.from === "finish" && record.holders.length > 0)
    return { next: () => undefined, previous: () => undefined };
  const every = schedule.everySeconds * 1000;
  const last = schedule.from === "start" ? record.last_started_at : record.last_finished_at;
  const first = Math.max(record.watched_since, Math.max(last ?? 0, record.slot?.due ?? 0) + every);
  const previous = (instant: number) => (instant < first ? undefined : instant - ((instant - first) % every));
  return { previous, next: (instant) => (previous(instant) ?? first - every) + every };
}

/** How long after its due time a start counts as missed. With the watchdog's period, that is reported in 15 minutes. */
export const graceOf = (spec: JobSpec): number =>
  ("cron" in spec.schedule ? 5 : 10) * MINUTE + spec.randomDelaySeconds * 1000;

export function isTooLate(spec: JobSpec, due: number, now: number): boolean {
  const { schedule, startWithin, timeZone } = spec;
  if (startWithin === "same-day" && localDate(due, timeZone) < localDate(now, timeZone)) return true;
  if (typeof startWithin === "number" && now > due + startWithin * 1000) return true;
  if (now <= due + graceOf(spec)) return false;
  if (spec.missed === "none") return true;
  // Only the latest due time is caught up, so there is never a burst.
  const next = "cron" in schedule ? cronOf(schedule.cron, timeZone).next(due) : due + schedule.everySeconds * 1000;
  return next !== undefined && now >= next;
}

/** The business deadline on the local day that is `days` after the one of `instant`. */
export function deadlineOn(deadline: string, timeZone: string, instant: number, days = 0): number {
  const [hours = 0, minutes = 0] = deadline.split(":").map(Number);
  const wall = (Math.floor(wallClock(instant, timeZone) / DAY) + days) * DAY + hours * HOUR + minutes * MINUTE;
  return instantOf(wall, timeZone) ?? instantOf(wall + HOUR, timeZone) ?? wall;
}
