import { type DayRule, range } from "../../functions/jobs/schedule/fields.js";

/** Days that meet all the given conditions. With `fromEnd`, date 1 is the month's last day. */
export interface DayPattern {
  weekdays?: number[];
  dates?: number[];
  fromEnd?: boolean;
}

const [MONDAY, FRIDAY] = [1, 5];
const WORKDAYS = range(MONDAY, FRIDAY);

/**
 * Cron's L, W and # in the plain terms that systemd and `date` know. 28W to 31W depend on the month's length, so they
 * match a few days too many; a start on such a day finds its due time already taken.
 */
export function dayPatterns(rule: DayRule): DayPattern[] {
  switch (rule.kind) {
    case "dates":
      return [rule.dates.length === 31 ? {} : { dates: rule.dates }];
    case "weekdays":
      return [{ weekdays: rule.weekdays }];
    case "lastDay":
      return [{ dates: [1], fromEnd: true }];
    case "nthWeekday": {
      const week = rule.nth === "last" ? 1 : rule.nth;
      const dates = range(7 * week - 6, Math.min(7 * week, 31));
      return [{ weekdays: [rule.weekday], dates, fromEnd: rule.nth === "last" }];
    }
    case "nearestWeekday": {
      const { date } = rule;
      if (date === "last")
        return [
          { weekdays: WORKDAYS, dates: [1], fromEnd: true },
          { weekdays: [FRIDAY], dates: [2, 3], fromEnd: true },
        ];
      return [
        { weekdays: WORKDAYS, dates: [date] },
        { weekdays: [FRIDAY], dates: date >= 28 ? [date - 2, date - 1] : [date - 1] },
        { weekdays: [MONDAY], dates: date === 1 ? [2, 3] : [date + 1] },
      ].filter(({ dates }) => dates.every((day) => day >= 1 && day <= 31));
    }
  }
}
