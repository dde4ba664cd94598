import { isDate } from "../../platform/time.js";

/** The fields that say when a note was written, likeliest first. A date of change says nothing about its words. */
const FIELDS = [
  "date",
  "(?:date[ _-]?)?created(?:[ _-]?(?:at|on|date|time))?",
  "creation[ _-]?date",
  "pub(?:lish(?:ed)?)?[ _-]?(?:date(?:time)?|at|on)",
  "(?:date[ _-]?)?published",
].map((name) => new RegExp(`^["']?${name}["']?[ \\t]*[:=][ \\t"'[]*(.{1,60})`, "im"));

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** 03/11/2024 is not among them, since it means two days. */
const FORMS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?!\d)/, // 2024-11-03T09:00
  /^(?:[a-z]+, )?(?<month>[a-z]{3})[a-z]*\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/i, // Nov 3, 2024
  /^(?:[a-z]+, )?(?<day>\d\d?)(?:st|nd|rd|th)? (?<month>[a-z]{3})[a-z]*\.?,? (?<year>\d{4})/i, // 3 November 2024
];
/** Generators write 0001-01-01 or 1970-01-01 where they know no date. */
const EARLIEST = "1970-01-02";

function dayIn(value: string): string | undefined {
  const { year, month = "", day = "" } = FORMS.map((form) => form.exec(value)?.groups).find(Boolean) ?? {};
  const monthNumber = Number(month) || MONTHS.indexOf(month.toLowerCase()) + 1;
  const date = `${year}-${String(monthNumber).padStart(2, "0")}-${day.padStart(2, "0")}`;
  return isDate(date) && date >= EARLIEST ? date : undefined;
}

/** The day that front matter gives, as its author wrote it and in no other time zone. */
export const dateInFrontMatter = (head: string): string | undefined =>
  FIELDS.map((field) => dayIn(field.exec(head)?.[1] ?? "")).find(Boolean);
