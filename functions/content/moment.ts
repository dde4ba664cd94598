import { isDate, localTime } from "../platform/time.js";

/** A day, and perhaps a time, as the site's clocks show them. */
export interface Moment {
  /** `YYYY-MM-DD`. */
  date: string;
  /** `HH:MM`. */
  time?: string;
}

/** 2026-03-04, or 2026-3-4. */
const DAY = /(\d{4})-(\d\d?)-(\d\d?)/;
/** 7:30, 07:30:15 or 07:30:15.250. Seconds are ignored. */
const TIME = /(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?/;
const UTC = /(Z|UTC|GMT)/;
/** +01, +01:00, or -0500 EST. */
const OFFSET = /([+-]\d\d):?(\d\d)?(?: [A-Z]{3,5})?/;
const MOMENT = new RegExp(`^${DAY.source}(?:[T ]+${TIME.source} *(?:${UTC.source}|${OFFSET.source})?)?$`, "i");

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** Jul 08 2022 or July 8, 2022, as Astro's own blog has them. */
const MONTH_FIRST = /^([a-z]{3})[a-z]*\.? (\d\d?),? (\d{4})\b/i;
/** 8 July 2022 */
const DAY_FIRST = /^(\d\d?) ([a-z]{3})[a-z]* (\d{4})\b/i;

function withDayInDigits(text: string): string {
  const inDigits = (year: string, month: string, day: string) =>
    `${year}-${MONTHS.indexOf(month.toLowerCase()) + 1}-${day}`;
  return text
    .replace(MONTH_FIRST, (_, month, day, year) => inDigits(year, month, day))
    .replace(DAY_FIRST, (_, day, month, year) => inDigits(year, month, day));
}

/** The day of a date in front matter, whatever its time and offset. */
export const dayAsWritten = (text: string): string | undefined =>
  parseMoment(DAY.exec(withDayInDigits(text))?.[0] ?? "", "UTC")?.date;

const twoDigits = (digits = "") => digits.padStart(2, "0");

/**
 * Reads a date as front matter gives it. Undefined unless it is a real one.
 * A time with an offset is converted to `timeZone`, and one without is taken as written.
 */
export function parseMoment(text: string, timeZone: string): Moment | undefined {
  const match = MOMENT.exec(withDayInDigits(text));
  if (!match) return undefined;
  const [, year, month, day, hour, minute, utc, offsetHours, offsetMinutes = "00"] = match;

  const date = `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  if (!isDate(date)) return undefined;
  if (!hour) return { date };

  const time = `${twoDigits(hour)}:${minute}`;
  const offset = offsetHours ? `${offsetHours}:${offsetMinutes}` : "Z";
  const instant = Date.parse(`${date}T${time}${offset}`);
  if (Number.isNaN(instant)) return undefined;
  if (!utc && !offsetHours) return { date, time };

  const local = localTime(instant, timeZone);
  return { date: local.slice(0, 10), time: local.slice(11) };
}
