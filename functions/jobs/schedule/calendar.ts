import { DAY, HOUR, MINUTE } from "../../platform/time.js";
import { type DayRule, type Fields, range } from "./fields.js";

export type Direction = 1 | -1;

function datesIn(rule: DayRule, year: number, month: number): number[] {
  const length = new Date(Date.UTC(year, month, 0)).getUTCDate();
  const firstWeekday = new Date(Date.UTC(year, month - 1)).getUTCDay();
  const weekdayOf = (date: number) => (firstWeekday + date - 1) % 7;
  switch (rule.kind) {
    case "dates":
      return rule.dates.filter((date) => date <= length);
    case "weekdays":
      return range(1, length).filter((date) => rule.weekdays.includes(weekdayOf(date)));
    case "lastDay":
      return [length];
    case "nthWeekday": {
      const dates = range(1, length).filter((date) => weekdayOf(date) === rule.weekday);
      return rule.nth === "last" ? dates.slice(-1) : dates.slice(rule.nth - 1, rule.nth);
    }
    case "nearestWeekday": {
      const date = rule.date === "last" ? length : rule.date;
      if (date > length) return [];
      // The nearest weekday never lies in another month.
      if (weekdayOf(date) === 6) return [date === 1 ? 3 : date - 1];
      if (weekdayOf(date) === 0) return [date === length ? date - 2 : date + 1];
      return [date];
    }
  }
}

/** The first of the sorted values at or beyond `from`, going in `direction`. */
const nearest = (values: number[], from: number, direction: Direction): number | undefined =>
  direction > 0 ? values.find((value) => value >= from) : values.findLast((value) => value <= from);

/** Finds the first wall-clock time that the fields name, at or beyond `wall`. It knows nothing of zones. */
export function calendar({ minutes, hours, days, months, years }: Fields) {
  const times = hours.flatMap((hour) => minutes.map((minute) => hour * HOUR + minute * MINUTE));
  const midnightsByYear = new Map<number, number[]>();

  function midnightsOf(year: number): number[] {
    const midnights =
      midnightsByYear.get(year) ??
      months.flatMap((month) => datesIn(days, year, month).map((date) => Date.UTC(year, month - 1, date)));
    midnightsByYear.set(year, midnights);
    return midnights;
  }

  function nearestMidnight(from: number, direction: Direction): number | undefined {
    let year = nearest(years, new Date(from).getUTCFullYear(), direction);
    for (; year !== undefined; year = nearest(years, year + direction, direction)) {
      const midnight = nearest(midnightsOf(year), from, direction);
      if (midnight !== undefined) return midnight;
    }
    return undefined;
  }

  return function seek(wall: number, direction: Direction): number | undefined {
    const today = Math.floor(wall / DAY) * DAY;
    const timeIsLeftToday = nearest(times, wall - today, direction) !== undefined;
    const midnight = nearestMidnight(timeIsLeftToday ? today : today + direction * DAY, direction);
    return midnight === undefined ? undefined : midnight + (nearest(times, wall - midnight, direction) ?? 0);
  };
}
