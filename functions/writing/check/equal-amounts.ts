// Amounts that a source states exactly, but in other terms than an article may: "half an hour" is 30 minutes.

import { type Fact, hint, KEY, rounded } from "./facts.js";
import { valuesSpokenInPieces } from "./number-words.js";
import { NUMBER_START, sequence, WORD_END, WORD_START } from "./pattern-parts.js";
import { anyWordIn, lookUpIn, PERCENT, UNITS } from "./vocabulary.js";

/** A month has no fixed number of days, so there are two families. */
const DURATIONS: Record<string, number>[] = [
  { minute: 1, hour: 60, days: 24 * 60, week: 7 * 24 * 60 },
  { months: 1, year: 12 },
];

export const isDuration = (unit = ""): boolean => DURATIONS.some((sizes) => unit in sizes);

/** The keys of a length of time in each unit of its family. None for any other amount. */
export function keysOfEqualDurations(value: number, unit = ""): string[] {
  const sizes = DURATIONS.find((family) => unit in family) ?? {};
  const length = value * (sizes[unit] ?? 0);
  return Object.entries(sizes).map(([other, size]) => KEY.withUnit(rounded(length / size), other));
}

const unitNamed = lookUpIn(UNITS);
const plainKeys = (value: number): string[] => [KEY.number(value), KEY.withoutUnit(rounded(value))];
const keysWithUnit = (value: number, unit: string): string[] => [KEY.number(value), KEY.withUnit(rounded(value), unit)];

const COUNT = `${NUMBER_START}(?<count>\\d{1,4}(?:\\.\\d{1,2})?)[ -]`;
const ONE = `${WORD_START}(?:an?|1) `;
const UNIT = `(?<unit>${anyWordIn(UNITS)})${WORD_END}`;

/** Each pattern runs on text whose number words have become digits. The count is 1 where it has none. */
const EQUAL_AMOUNTS: [pattern: RegExp, keysOf: (count: number, unit: string | undefined) => string[]][] = [
  // a week
  [sequence(ONE, UNIT, "(?! 0\\.5)"), keysOfEqualDurations],
  // "a day and a half", which arrives as "a day 0.5"
  [
    sequence(ONE, UNIT, " 0\\.5(?!\\d)"),
    (_, unit = "") => [...keysWithUnit(1.5, unit), ...keysOfEqualDurations(1.5, unit)],
  ],
  [sequence(COUNT, "decades"), (count) => keysWithUnit(count * 10, "year")],
  [sequence(COUNT, "centuries"), (count) => keysWithUnit(count * 100, "year")],
  [sequence(WORD_START, "fortnight"), () => keysOfEqualDurations(2, "week")],
  [sequence(COUNT, "cents?", WORD_END), (count) => ["$", "€"].map((unit) => KEY.withUnit(rounded(count / 100), unit))],
  [sequence("[$€]0\\.(?<count>\\d\\d)(?!\\d)"), (count) => [KEY.number(count)]],
  [sequence(COUNT, "(?:basis points?|bps)", WORD_END), (count) => [KEY.percent(rounded(count / 100))]],
  [sequence(ONE, "quarter of"), () => [KEY.percent(25), ...plainKeys(0.25)]],
  [sequence(NUMBER_START, "3[ -]quarters of"), () => [KEY.percent(75), ...plainKeys(0.75)]],
  [sequence(NUMBER_START, "2[ -]thirds"), () => plainKeys(0.6667)],
  [sequence(COUNT, "and a quarter"), (count) => plainKeys(count + 0.25)],
  // two thousand and nineteen
  [sequence("(?<=\\b2 thousand and )(?<count>\\d\\d?)(?!\\d)"), (count) => plainKeys(2000 + count)],
  // The 10 of "10, 15 or 20 per cent".
  [
    sequence(NUMBER_START, "(?<count>\\d{1,3})", `(?=(?:, \\d{1,3}){1,5},? (?:and|or) \\d{1,3} ?(?:${PERCENT}))`),
    (count) => [KEY.percent(count)],
  ],
  // 800 T€, 800 TEUR
  [sequence(COUNT, "T(?:€|EUR\\b)"), (count) => keysWithUnit(count * 1000, "€")],
];

/** What a source's text backs beyond its figures as they stand. */
export function equalAmountsIn(asWritten: string, inDigits: string): Fact {
  const keys = valuesSpokenInPieces(asWritten).flatMap(plainKeys);
  for (const [pattern, keysOf] of EQUAL_AMOUNTS) {
    for (const { groups: { count = "1", unit = "" } = {} } of inDigits.matchAll(pattern)) {
      keys.push(...keysOf(Number(count), unitNamed(unit)));
    }
  }
  return hint(keys);
}
