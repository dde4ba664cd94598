import { END, type Fact, fact, type Groups, hint, NUMBER_START, RANGE, type Reader, START, take } from "./notation.js";
import { numberKey } from "./numbers.js";
import { anyOf, lookUp, MONTHS } from "./vocabulary.js";

const monthNamed = lookUp(MONTHS);

const day = (name: string) => `(?<${name}>3[01]|[12]\\d|0?[1-9])(?:st|nd|rd|th|er|-?го|-?е)?(?!\\d)`;
// A full stop after a whole name ends a sentence. "may" is a verb.
const MONTH = `${START}(?<month>${anyOf(MONTHS)})(?:ماه| ماه)?(?!\\p{L})(?:(?<=${START}(?:\\p{L}{3}|sept|сент|февр|нояб))(?<!ma[yi]|ма[йяе])\\.)?`;
const YEAR = "(?<year>[12]\\d{3})(?!\\d|[.,]\\d)";
const THEN_YEAR = `(?:,?[ \\n-](?:of |de |سال )?${YEAR})?`;
const NO_UNIT = "(?![.,:]\\d{1,3}(?!\\d)| ?%| ?[ap]\\.?m\\b|\\p{L})";
const pattern = (source: string) => new RegExp(source, "giu");

const NUMERIC = [
  `${YEAR}(?<by>[-/])(?<b>\\d\\d?)\\k<by>(?<a>\\d\\d?)(?!\\d)(?:T(?=\\d))?`,
  "(?<year>\\d{4})(?:年|\\.)(?<b>\\d\\d?)(?:月|\\.)(?<a>\\d\\d?)(?!\\d)",
  `(?<a>\\d\\d?)(?<by>[-/.])(?<b>\\d\\d?)\\k<by>${YEAR}`,
  `(?<a>\\d\\d?)\\. (?<b>\\d\\d?)\\. ${YEAR}`,
  "(?<a>\\d\\d?)(?<by>/|\\.(?=\\d\\d\\.))(?<b>\\d\\d?)\\k<by>(?<short>\\d\\d)(?!\\d|[./]\\d)",
].map((source) => pattern(NUMBER_START + source));
const DAY_FIRST = pattern(
  `${NUMBER_START}(?<!\\p{L})(?:${day("from")}\\.?${RANGE})?${day("to")}\\.?[ \\n-]?(?:of |de )?${MONTH}(?! ${day("next")}(?![.,:]\\d))${THEN_YEAR}`,
);
const DAY_THEN_TIME = pattern(`${NUMBER_START}${day("to")}\\.? ${MONTH}`);
const MONTH_FIRST = pattern(
  `(?<!${START}(?:in|im|в) )${MONTH}(?: |(?<= \\p{L}+)\\n)(?:the )?${day("from")}${NO_UNIT}(?:${RANGE}${day("to")}${NO_UNIT}(?! (?:${anyOf(MONTHS)})${END}))?${THEN_YEAR}`,
);
const NUMERIC_MONTH = pattern(`${NUMBER_START}(?:(0[1-9]|1[0-2])[./](\\d{4})|(\\d{4})-(0[1-9]|1[0-2]))(?!\\d)`);
const MONTH_ALONE = pattern(`(?<=(?<when>${START}(?:in|im|since|seit|until|bis|ab|в) )?)${MONTH}${THEN_YEAR}`);
/** "3.4." and "4/3" may be dates or plain numbers, so they stay in the text. */
const MAYBE_DATE = pattern(
  `${NUMBER_START}(?<a>\\d\\d?)(?:\\.(?=\\d\\d?\\.|\\d\\d(?!\\d))|(?<by>/))(?<b>\\d\\d?)(?!\\d)`,
);
const SHORT_DATE = pattern(
  `${NUMBER_START}(?<=${START}(?:am|vom|zum|bis|ab|dem|den) )(?<a>\\d\\d?)\\.(?<b>\\d\\d?)\\.(?!\\d)`,
);

/** A date that is any of these [month, day] readings. */
function dateFact(shown: string, readings: number[][], year: string | undefined): Fact {
  const found = fact(shown, [], year ? [numberKey(year)] : []);
  for (const [month, day] of readings) {
    const date = `date ${month}-${day}`;
    const dated = `${date} of ${year ?? "no year"}`;
    found.gives.push(date, dated, `day ${day}`, `month ${month}`, `month ${month} of ${year ?? "no year"}`);
    found.needs.push(...(year ? [[dated], [`${date} of no year`, numberKey(year)]] : [[date]]));
  }
  return found;
}

function numericDate({ a, b, by, short, year = short && `20${short}` }: Groups, shown: string): Fact[] {
  const yearFirst = !!year && shown.startsWith(year);
  const readings = [[Number(b), Number(a)], ...(yearFirst || !by || by === "." ? [] : [[Number(a), Number(b)]])];
  const solar = /^1[34]/.test(year ?? "") ? 12 : 0;
  const real = readings.filter(([month = 0, day = 0]) => month >= 1 && month <= 12 && day >= 1 && day <= 31);
  return real.length
    ? [
        dateFact(
          shown,
          real.map(([month = 0, day = 0]) => [month + solar, day]),
          year,
        ),
      ]
    : [];
}

/** These are more often ordinary words. */
const isWord = ({ month = "", year }: Groups): boolean => !year && /^(?:may|march|mar|می)$/.test(month);

function namedDate(groups: Groups, shown: string): Fact[] {
  const { from, to, month = "", year } = groups;
  const dates = [from, to].flatMap((day) =>
    day ? [dateFact(shown, [[monthNamed(month) ?? 0, Number(day)]], year)] : [],
  );
  // "30 may come" is a number unless the source has that date.
  if (!isWord(groups)) return dates;
  const numbers = [from, to].flatMap((day) => (day ? [numberKey(day)] : []));
  return dates.map((date) => ({ shown, gives: [...date.gives, ...numbers], needs: [...date.needs, numbers] }));
}

function monthAlone({ month: name = "", year, when }: Groups, shown: string): Fact[] {
  const month = `month ${monthNamed(name)}`;
  if (year) {
    const needs = [[`${month} of ${year}`], [`${month} of no year`, numberKey(year)]];
    return [{ shown, gives: [month, `${month} of ${year}`, numberKey(year)], needs }];
  }
  // Short names, and the Persian ones, are also ordinary words and first names.
  const surelyMonth =
    /^(?:[A-Z]|\p{sc=Cyrl})\p{L}{3}/u.test(name) || (/^(?:Ma[yi]|мае)$/.test(name) && when !== undefined);
  return [{ shown, gives: [month, `${month} of no year`], needs: surelyMonth ? [[month]] : [[]] }];
}

export const readDates: Reader = (original, facts) => {
  let text = original;
  for (const numeric of [...NUMERIC, SHORT_DATE]) text = take(text, numeric, facts, numericDate);
  for (const named of [DAY_FIRST, MONTH_FIRST, DAY_THEN_TIME]) text = take(text, named, facts, namedDate);
  for (const { groups = {}, 0: shown } of text.matchAll(MAYBE_DATE))
    for (const date of numericDate(groups, shown)) facts.push(hint(date.gives));
  for (const [, before, yearAfter, year = yearAfter, after = before] of text.matchAll(NUMERIC_MONTH))
    facts.push(hint([`month ${Number(after)}`, `month ${Number(after)} of ${year}`]));
  return take(text, MONTH_ALONE, facts, monthAlone);
};
