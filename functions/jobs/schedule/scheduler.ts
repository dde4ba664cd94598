import {
  DATES,
  type DayRule,
  type Field,
  type Fields,
  HOURS,
  isEvery,
  MINUTES,
  MONTHS,
  WEEKDAYS,
  YEARS,
} from "./fields.js";

/** Sorted values as a list in which three or more in a row become a range. */
export function ranges(values: number[], dash: string, show: (value: number) => string = String): string {
  const runs: [number, number][] = [];
  for (const value of values) {
    const run = runs.at(-1);
    if (run?.[1] === value - 1) run[1] = value;
    else runs.push([value, value]);
  }
  return runs
    .map(([from, to]) => (from === to ? show(from) : show(from) + (to - from > 1 ? dash : ",") + show(to)))
    .join();
}

function written(values: number[], field: Field): string {
  if (isEvery(values, field)) return "*";
  const [first = 0, second = 0] = values;
  const step = second - first;
  const stepsToTheEnd =
    values.every((value, i) => value === first + i * step) && first + values.length * step > field.max;
  return values.length > 3 && step > 1 && stepsToTheEnd ? `${first}/${step}` : ranges(values, "-");
}

export const weekdayName = (weekday: number): string => WEEKDAYS.names?.[weekday] ?? "";

function dayFields(rule: DayRule): [date: string, weekday: string] {
  switch (rule.kind) {
    case "dates":
      return [written(rule.dates, DATES), "?"];
    case "lastDay":
      return ["L", "?"];
    case "nearestWeekday":
      return [`${rule.date === "last" ? "L" : rule.date}W`, "?"];
    case "weekdays":
      return rule.weekdays.length === 7 ? ["*", "?"] : ["?", ranges(rule.weekdays, "-", weekdayName)];
    case "nthWeekday":
      return ["?", `${rule.weekday + 1}${rule.nth === "last" ? "L" : `#${rule.nth}`}`];
  }
}

/** The six fields as EventBridge Scheduler reads them. */
export function schedulerFields({ minutes, hours, days, months, years }: Fields): string {
  const [date, weekday] = dayFields(days);
  return [
    written(minutes, MINUTES),
    written(hours, HOURS),
    date,
    written(months, MONTHS),
    weekday,
    written(years, YEARS),
  ].join(" ");
}
