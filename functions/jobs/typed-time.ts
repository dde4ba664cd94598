import { UsageError } from "../platform/errors.js";
import { oneLine } from "../platform/text.js";
import { DAY, HOUR, instantOf, isDate, MINUTE, offsetAt, parseInstant, wallClock } from "../platform/time.js";

/** Every instant that a typed time can mean, with both ends: a whole day for a date, a whole minute for 06:30. */
export interface Period {
  from: number;
  to: number;
  /** True for a local time that the clocks show twice. The period is the first of the two. */
  isRepeated?: boolean;
}

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(\.\d{3})?(Z|[+-]\d\d:\d\d)?)?$/;

/** Some zones change their clocks at midnight, so that the day begins at 01:00. */
export function startOfDay(day: string, timeZone: string, daysLater = 0): number {
  const midnight = Date.parse(day) + daysLater * DAY;
  return instantOf(midnight, timeZone) ?? instantOf(midnight + HOUR, timeZone) ?? midnight;
}

/** Reads a date, a local time in the zone, or a time with its offset. */
export function periodOf(typed: unknown, timeZone: string): Period {
  const [, day = "", clock, seconds = "", fraction = "", offset] = TIME.exec(String(typed)) ?? [];
  const instant = parseInstant(clock ? `${day}T${clock}${seconds}${fraction}${offset ?? "Z"}` : day);
  if (!isDate(day) || instant === undefined) {
    throw new UsageError(
      `"${oneLine(String(typed), 40)}" is not a time. Write 2027-02-01, 2027-02-01T06:30 in the job's zone, or 2027-02-01T05:30:00Z.`,
    );
  }
  if (!clock) return { from: startOfDay(day, timeZone), to: startOfDay(day, timeZone, 1) - 1 };

  const wholeUnit = seconds ? 1000 : MINUTE;
  const length = fraction ? 1 : wholeUnit;
  if (offset) return { from: instant, to: instant + length - 1 };

  const from = instantOf(instant, timeZone);
  if (from === undefined)
    throw new UsageError(`Daylight saving skips ${day} ${clock} in ${timeZone}, so nothing was due.`);
  const afterClockChange = instant - offsetAt(instant + DAY, timeZone);
  const isRepeated = afterClockChange !== from && wallClock(afterClockChange, timeZone) === instant;
  return { from, to: from + length - 1, isRepeated };
}
