import { UsageError } from "../../platform/errors.js";
import { oneLine } from "../../platform/text.js";
import { DAY, instantOf, isTimeZone, localTime, offsetAt } from "../../platform/time.js";
import { calendar, type Direction } from "./calendar.js";
import { badSchedule, MAX_LENGTH, parseFields } from "./fields.js";
import { schedulerFields } from "./scheduler.js";

/** Due times by Scheduler's rule: a local time that the clocks skip does not fire, and a repeated one fires once. */
export interface Cron {
  /** The first due time strictly after `after`, or undefined if there is none. Both are epoch milliseconds. */
  next(after: number): number | undefined;
  previous(atOrBefore: number): number | undefined;
  /** A `cron(...)` expression with the same meaning. */
  scheduler: string;
  /** The first local time (`YYYY-MM-DD HH:MM`) within a year of `from` that is named but skipped by the clocks. */
  skippedByDaylightSaving(from: number): string | undefined;
}

const offsetsByZone = new Map<string, Map<number, number[]>>();

/** Gives the zone's offsets within a day of an instant: one, or two near a clock change. Intl is slow, so it remembers. */
function nearbyOffsets(timeZone: string): (instant: number) => number[] {
  const known = offsetsByZone.get(timeZone) ?? new Map<number, number[]>();
  offsetsByZone.set(timeZone, known);
  return (instant) => {
    const day = Math.floor(instant / DAY);
    const offsets = known.get(day) ?? [...new Set([day - 1, day + 2].map((edge) => offsetAt(edge * DAY, timeZone)))];
    known.set(day, offsets);
    return offsets;
  };
}

function checkZone(timeZone: string): void {
  if (timeZone === "UTC") return;
  // Intl also takes europe/berlin, which systemd and libc do not, and reads BST as Bangladesh.
  const spelledRight = /^(GMT|[A-Z][a-z]+(\/[A-Z][\w+-]*)+|US\/[A-Z][\w-]+)$/.test(timeZone);
  if (spelledRight && isTimeZone(timeZone)) return;
  throw new UsageError(
    `"${oneLine(timeZone, 80)}" is not a time zone. Use UTC or a name with its capitals, such as Europe/Berlin.`,
  );
}

/** Reads five-field cron, a nickname such as `@daily`, or Scheduler's `cron(...)`. */
export function parseCron(expression: string, timeZone: string): Cron {
  const fields = parseFields(expression);
  checkZone(timeZone);
  const scheduler = `cron(${schedulerFields(fields)})`;
  if (scheduler.length > MAX_LENGTH) throw badSchedule(expression, "is too long for Scheduler. List fewer values");
  const seek = calendar(fields);
  const offsetsNear = nearbyOffsets(timeZone);

  function instantAt(wall: number): number | undefined {
    const [offset = 0, other] = offsetsNear(wall);
    return other === undefined ? wall - offset : instantOf(wall, timeZone);
  }

  function dueFrom(from: number, direction: Direction): number | undefined {
    const start = from + (direction > 0 ? Math.min : Math.max)(...offsetsNear(from));
    for (let wall = seek(start, direction); wall !== undefined; wall = seek(wall + direction, direction)) {
      const instant = instantAt(wall);
      if (instant !== undefined && (instant - from) * direction >= 0) return instant;
    }
    return undefined;
  }

  return {
    scheduler,
    next: (after) => dueFrom(Math.floor(after) + 1, 1),
    previous: (atOrBefore) => dueFrom(atOrBefore, -1),
    skippedByDaylightSaving(from) {
      let wall = seek(from + offsetAt(from, timeZone), 1);
      while (wall !== undefined && wall < from + 366 * DAY) {
        if (instantAt(wall) === undefined) return localTime(wall, "UTC");
        const clocksStayToday = offsetsNear(wall).length === 1;
        wall = seek(clocksStayToday ? (Math.floor(wall / DAY) + 1) * DAY : wall + 1, 1);
      }
      return undefined;
    },
  };
}
