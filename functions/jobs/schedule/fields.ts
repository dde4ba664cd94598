import { UsageError } from "../../platform/errors.js";
import { oneLine } from "../../platform/text.js";

/** Which days of a month fire. Weekdays count from Sunday = 0, whatever the expression's own numbering. */
export type DayRule =
  | { kind: "dates"; dates: number[] }
  | { kind: "weekdays"; weekdays: number[] }
  | { kind: "lastDay" }
  | { kind: "nearestWeekday"; date: number | "last" }
  | { kind: "nthWeekday"; weekday: number; nth: number | "last" };

/** An expression's meaning. Every list is sorted and not empty. */
export interface Fields {
  minutes: number[];
  hours: number[];
  days: DayRule;
  months: number[];
  years: number[];
}

export interface Field {
  label: string;
  min: number;
  max: number;
  names?: string[];
}

export const MINUTES: Field = { label: "minute", min: 0, max: 59 };
export const HOURS: Field = { label: "hour", min: 0, max: 23 };
export const DATES: Field = { label: "day of the month", min: 1, max: 31 };
export const MONTHS: Field = {
  label: "month",
  min: 1,
  max: 12,
  names: "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split(" "),
};
export const YEARS: Field = { label: "year", min: 1970, max: 2199 };
export const WEEKDAYS: Field = { label: "weekday", min: 0, max: 7, names: "SUN MON TUE WED THU FRI SAT".split(" ") };
const SCHEDULER_WEEKDAYS: Field = { ...WEEKDAYS, min: 1 };

/** Scheduler's limit on an expression. */
export const MAX_LENGTH = 256;

const NICKNAMES = new Map([
  ["@HOURLY", "0 * * * *"],
  ["@DAILY", "0 0 * * *"],
  ["@MIDNIGHT", "0 0 * * *"],
  ["@WEEKLY", "0 0 * * 0"],
  ["@MONTHLY", "0 0 1 * *"],
  ["@YEARLY", "0 0 1 1 *"],
  ["@ANNUALLY", "0 0 1 1 *"],
]);

export const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, i) => from + i);
export const ascending = (values: number[]): number[] => [...new Set(values)].sort((a, b) => a - b);
export const isEvery = (values: number[], { min, max }: Field): boolean => values.length === max - min + 1;

export const badSchedule = (expression: string, problem: string): UsageError =>
  new UsageError(`The schedule "${oneLine(expression, 80)}" ${problem}.`);

export function parseFields(expression: string): Fields {
  const refuse = (problem: string): never => {
    throw badSchedule(expression, problem);
  };

  function value(text: string, { label, min, max, names = [] }: Field): number {
    if (names.includes(text)) return min + names.indexOf(text);
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const named = names.length > 0 ? ` or ${names[0]} to ${names.at(-1)}` : "";
    return refuse(`has "${oneLine(text, 20)}" as its ${label}. Use ${min} to ${max}${named}`);
  }

  function part(text: string, field: Field): number[] {
    const [, first = text, last, step] = /^(\*|\w+)(?:-(\w+))?(?:\/(\d+))?$/.exec(text) ?? [];
    const { label, min, max } = field;
    const from = first === "*" && !last ? min : value(first, field);
    const to = last ? value(last, field) : first === "*" || step ? max : from;
    const stride = Number(step ?? 1);
    if (stride < 1 || stride > max - min + 1) refuse(`steps its ${label} by ${step}. Use 1 to ${max - min + 1}`);
    if (from <= to) return range(from, to).filter((_, index) => index % stride === 0);
    if (step || field === YEARS) refuse(`has the backward range ${text}. Write the smaller ${label} first`);
    return [...range(from, max), ...range(min, to)];
  }

  const list = (text: string, field: Field) => ascending(text.split(",").flatMap((item) => part(item, field)));

  function dateRule(text: string): DayRule {
    if (text === "L") return { kind: "lastDay" };
    const date = /^(\d+|L)W$/.exec(text)?.[1];
    if (date) return { kind: "nearestWeekday", date: date === "L" ? "last" : value(date, DATES) };
    return { kind: "dates", dates: list(text, DATES) };
  }

  function weekdayRule(text: string, field: Field): DayRule {
    const fromSunday = (weekday: number) => (weekday - field.min) % 7;
    const [, weekday, nth] = /^(\d|[A-Z]{3})(?:L|#([1-5]))$/.exec(text) ?? [];
    if (weekday) return { kind: "nthWeekday", weekday: fromSunday(value(weekday, field)), nth: Number(nth) || "last" };
    return { kind: "weekdays", weekdays: ascending(list(text === "L" ? "SAT" : text, field).map(fromSunday)) };
  }

  if (expression.length > MAX_LENGTH) refuse(`is too long. Use at most ${MAX_LENGTH} characters`);
  const text = expression.trim().toUpperCase();
  const wrapped = /^CRON\((.*)\)$/s.exec(text)?.[1];
  const words = (wrapped ?? NICKNAMES.get(text) ?? text).trim().split(/\s+/);
  if (words.length !== (wrapped === undefined ? 5 : 6))
    refuse('is not cron. Write five fields, as in "40 7 * * *", or six in brackets, as in "cron(40 7 * * ? *)"');
  const [minute = "", hour = "", date = "", month = "", weekday = "", year = "*"] = words;
  const isOpen = (word: string) => /^(\?|\*|\*\/1)$/.test(word);
  if (!isOpen(date) && !isOpen(weekday))
    refuse("sets both the day of the month and the weekday, which Scheduler cannot do. Write ? for one of them");
  if (wrapped && (date === "?") === (weekday === "?"))
    refuse('needs ? in exactly one of its two day fields, as in "cron(40 7 * * ? *)"');

  return {
    minutes: list(minute, MINUTES),
    hours: list(hour, HOURS),
    days: isOpen(weekday)
      ? dateRule(isOpen(date) ? "*" : date)
      : weekdayRule(weekday, wrapped ? SCHEDULER_WEEKDAYS : WEEKDAYS),
    months: list(month, MONTHS),
    years: list(year, YEARS),
  };
}
