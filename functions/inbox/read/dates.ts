/** Programs that know no date write 1970 or year 1. */
const EARLIEST_YEAR = 1971;

/** `YYYY-MM-DD`, if there is such a day. `month` counts from 1. */
export function dayOf(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists && year >= EARLIEST_YEAR ? date.toISOString().slice(0, 10) : undefined;
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** The "3 May 2024" of "Fri, 3 May 2024 23:30:00 -0700" */
const MAIL_DAY = /^(?:[a-z]{3},? *)?(\d{1,2}) +([a-z]{3}) +(\d{4})\b/i;

/** The day that a mail's Date header names, which is the sender's own. */
export function dayOfMail(header = ""): string | undefined {
  const [, day, month = "", year] = MAIL_DAY.exec(header.trim()) ?? [];
  return dayOf(Number(year), MONTHS.indexOf(month.toLowerCase()) + 1, Number(day));
}
