import { MONTH_WITHOUT_DAY, NAMED_DATES, NUMERIC_DATES, POSSIBLE_DATES, POSSIBLE_MONTH } from "./date-patterns.js";
import { extract, type Fact, type Groups, hint, KEY, type Meaning, NEEDS_NOTHING } from "./facts.js";
import { lookUpIn, MONTHS, SOLAR_HIJRI_OFFSET } from "./vocabulary.js";

interface DayOfYear {
  month: number;
  day: number;
}

const monthNamed = lookUpIn(MONTHS);

/** A date that may be any one of `readings`. */
function dateFact(shown: string, readings: DayOfYear[], year: string | undefined): Fact {
  const gives = year ? [KEY.number(year)] : [];
  const needs: string[][] = [];
  for (const { month, day } of readings) {
    gives.push(KEY.date(month, day), KEY.dateInYear(month, day, year));
    gives.push(KEY.day(day), KEY.month(month), KEY.monthInYear(month, year));
    if (year) {
      const withSameYear = [KEY.dateInYear(month, day, year)];
      // "The 2024 fair is on 5 March" backs "5 March 2024".
      const withYearElsewhere = [KEY.dateInYear(month, day, undefined), KEY.number(year)];
      needs.push(withSameYear, withYearElsewhere);
    } else {
      needs.push([KEY.date(month, day)]);
    }
  }
  return { shown, gives, needs, meanings: readings.map((date) => ({ kind: "date", ...date, year })) };
}

const isInRange = ({ month, day }: DayOfYear): boolean => month >= 1 && month <= 12 && day >= 1 && day <= 31;

/** A year from 1300 to 1499 is taken to be in the Solar Hijri calendar. */
const isSolarHijri = (year: string | undefined): boolean => year !== undefined && /^1[34]/.test(year);

function readNumericDate(shown: string, groups: Groups): Fact[] {
  const year = groups.shortYear ? `20${groups.shortYear}` : groups.year;
  const month = Number(groups.month);
  const day = Number(groups.day);
  const candidates = [{ month, day }];

  // 3/4/2024 may be in the American order. 3.4.2024 and 2024-03-04 never are.
  const startsWithYear = year !== undefined && shown.startsWith(year);
  const hasSlashOrHyphen = groups.separator === "/" || groups.separator === "-";
  if (hasSlashOrHyphen && !startsWithYear) candidates.push({ month: day, day: month });

  const offset = isSolarHijri(year) ? SOLAR_HIJRI_OFFSET : 0;
  const readings = candidates.filter(isInRange).map((date) => ({ month: date.month + offset, day: date.day }));
  return readings.length > 0 ? [dateFact(shown, readings, year)] : [];
}

/** Written like this and with no year, these are more often ordinary words than months. */
const ORDINARY_WORD = /^(?:may|march|mar|می)$/;

function readNamedDate(shown: string, { firstDay, lastDay, monthName = "", year }: Groups): Fact[] {
  const month = monthNamed(monthName) ?? 0;
  const days = [firstDay, lastDay].filter(Boolean).map(Number);
  const dates = days.map((day) => dateFact(shown, [{ month, day }], year));
  if (year || !ORDINARY_WORD.test(monthName)) return dates;

  // "30 may come" can be read as a date or as a plain number.
  const asNumbers = days.map(KEY.number);
  return dates.map((date) => ({ ...date, gives: [...date.gives, ...asNumbers], needs: [...date.needs, asNumbers] }));
}

/** Short names, and the Persian ones, are also ordinary words and first names: "Jan", "May we come?". */
function isSurelyMonth(name: string, preposition: string | undefined): boolean {
  const isLongName = /^(?:[A-Z]|\p{sc=Cyrl})\p{L}{3}/u.test(name);
  const isInMay = preposition !== undefined && /^(?:Ma[yi]|мае)$/.test(name);
  return isLongName || isInMay;
}

function readMonth(shown: string, { monthName = "", year, preposition }: Groups): Fact[] {
  const month = monthNamed(monthName) ?? 0;
  const gives = [KEY.month(month), KEY.monthInYear(month, year)];
  const meanings: Meaning[] = [{ kind: "date", month, year }];
  if (!year) {
    const needs = isSurelyMonth(monthName, preposition) ? [[KEY.month(month)]] : NEEDS_NOTHING;
    return [{ shown, gives, needs, meanings }];
  }
  const withSameYear = [KEY.monthInYear(month, year)];
  const withYearElsewhere = [KEY.monthInYear(month, undefined), KEY.number(year)];
  return [{ shown, gives: [...gives, KEY.number(year)], needs: [withSameYear, withYearElsewhere], meanings }];
}

/** What may be a date can back one. It stays in the text, to be read as plain numbers too. */
function possibleDatesIn(text: string): Fact[] {
  const hints: Fact[] = [];
  for (const { 0: shown, groups = {} } of POSSIBLE_DATES.flatMap((pattern) => [...text.matchAll(pattern)])) {
    for (const date of readNumericDate(shown, groups)) hints.push(hint(date.gives));
  }
  for (const { groups = {} } of text.matchAll(POSSIBLE_MONTH)) {
    const month = Number(groups.leadingMonth ?? groups.trailingMonth);
    const year = groups.leadingYear ?? groups.trailingYear;
    hints.push(hint([KEY.month(month), KEY.monthInYear(month, year)]));
  }
  return hints;
}

/** Adds the text's dates and months to `facts`, and returns the text without them. */
export function extractDates(text: string, facts: Fact[]): string {
  let rest = text;
  for (const pattern of NUMERIC_DATES) rest = extract(rest, pattern, facts, readNumericDate);
  for (const pattern of NAMED_DATES) rest = extract(rest, pattern, facts, readNamedDate);
  for (const possibleDate of possibleDatesIn(rest)) facts.push(possibleDate);
  return extract(rest, MONTH_WITHOUT_DAY, facts, readMonth);
}
