// Phrases whose number a source implies without stating it: hours from Monday to Sunday are "seven days a week".

import type { DecimalMark } from "./decimal-mark.js";
import { extract, type Fact, hint, KEY } from "./facts.js";
import { readNumbers } from "./numbers.js";
import { NUMBER_START, sequence, WORD_START } from "./pattern-parts.js";

const daysAWeek = (days: number | string): string => KEY.phrase(`${days} days a week`);
const ALL_DAY = KEY.phrase("all day");
const RATING = KEY.phrase("rating in stars");
const PANDEMIC = KEY.phrase("pandemic");

const FIVE = "5(?:\\.0)?(?![.,]?\\d)";

/** In an article. Each pattern matches only the part with the number, so that the figures around it are still read. */
const PHRASES: [pattern: RegExp, keyOf: (shown: string) => string][] = [
  [sequence(NUMBER_START, "[2-7][ -]days(?=[ -](?:a|per|of the)[ -]week)"), (shown) => daysAWeek(shown.charAt(0))],
  [sequence("(?<=open (?:all )?)7 days"), () => daysAWeek(7)],
  [sequence(NUMBER_START, "24/7(?![\\d/])"), () => ALL_DAY],
  [sequence(NUMBER_START, "24 hours(?= a day)|(?<=open )24 hours"), () => ALL_DAY],
  // The scale in "3.5 out of 5 stars", "3.5/5." and "3.5 stars out of 5".
  [sequence("(?<=\\d out of |\\.\\d/)", FIVE, "(?=[ -]star| rating| based|[.,;)](?!\\d)|$)"), () => RATING],
  [sequence("(?<=stars? (?:rating )?out of )", FIVE), () => RATING],
  [sequence("(?<=covid-?)19(?![.,]?\\d)"), () => PANDEMIC],
];

/** In a source. */
const SIGNS: [pattern: RegExp, key: string][] = [
  [/\b(?:daily|every ?day|24\/7)\b/i, daysAWeek(7)],
  [/(?:a?round.the.clock|24 hours|\b0?0:00?-(?:0?0|24):00?\b)/i, ALL_DAY],
  [/(?<![a-z])stars?\b|★/i, RATING],
  [/covid|corona|pandemic/i, PANDEMIC],
];

const WEEKDAYS = ["mon", "tues", "wednes", "thurs", "fri", "satur", "sun"];
const WEEKDAY = `(${WEEKDAYS.join("|")})days?`;
const WEEKDAY_OR_RANGE = sequence(WORD_START, WEEKDAY, `(?:(?: ?- ?| to | through )${WEEKDAY})?`);

/** How many days of the week a text names, alone or in a range such as "Monday to Friday". */
function weekdaysIn(text: string): number {
  const days = new Set<number>();
  for (const [, first = "", last = first] of text.toLowerCase().matchAll(WEEKDAY_OR_RANGE)) {
    const start = WEEKDAYS.indexOf(first);
    const daysAfter = (WEEKDAYS.indexOf(last) - start + 7) % 7;
    for (let day = start; day <= start + daysAfter; day++) days.add(day % 7);
  }
  return days.size;
}

export function setPhrasesBackedBy(source: string): Fact {
  const keys = SIGNS.filter(([pattern]) => pattern.test(source)).map(([, key]) => key);
  return hint([...keys, daysAWeek(weekdaysIn(source))]);
}

/** Adds the numbers of an article's set phrases to `facts`, and returns the text without them. */
export function extractSetPhrases(text: string, facts: Fact[], mark: DecimalMark): string {
  let rest = text;
  for (const [pattern, keyOf] of PHRASES) {
    rest = extract(rest, pattern, facts, (shown) => {
      const numbers: Fact[] = [];
      readNumbers(shown, numbers, mark);
      return numbers.map((fact) => ({ ...fact, needs: [...fact.needs, [keyOf(shown)]] }));
    });
  }
  return rest;
}
