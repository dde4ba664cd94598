import { oneOf } from "../../platform/patterns.js";
import { AND_A_HALF, followsVagueWord, withSimpleNumberWords } from "./number-phrases.js";
import { WORD_END } from "./pattern-parts.js";
import {
  anyWordIn,
  CURRENCIES,
  cardinalValue,
  IMPLIED_NUMBERS,
  lookUpIn,
  MONTHS,
  ORDINAL_ENDINGS,
  PERCENT,
  SCALES,
  UNITS,
} from "./vocabulary.js";

/**
 * Which text is being read. In a source, every word that may stand for a number counts, so that it can back the
 * article. In an article only a sure figure counts, so that "no one" raises no false alarm.
 */
export type Side = "source" | "article";

/** One number, which may take several words: "two hundred and six". */
interface SpelledNumber {
  start: number;
  end: number;
  value: number;
  /** A further word is part of this number only if it is worth less than this. */
  room: number;
}

const impliedValue = lookUpIn(IMPLIED_NUMBERS);

/** The value of a cardinal ("six"), an ordinal ("sixth") or a word that implies a number ("pair"). */
function looseValue(word: string): number | undefined {
  const listed = cardinalValue(word) ?? impliedValue(word);
  if (listed !== undefined) return listed;
  for (const [ending, cardinalEnding] of ORDINAL_ENDINGS) {
    const value = ending.test(word) ? cardinalValue(word.replace(ending, cardinalEnding)) : undefined;
    if (value !== undefined) return value;
  }
  return undefined;
}

const MONTH_FOLLOWS = new RegExp(`^ (?:of )?${anyWordIn(MONTHS)}${WORD_END}`, "iu");
/** In lower case, these are more often verbs: "the first may come". */
const ENDS_IN_VERB = / (?:may|march|mar)$/;
/** fifth, dreimal, zehnfache, zehnjährige */
const COUNTING_WORD = /^\p{L}{2,}(?:th|mal|fach\p{L}{0,2}|jährig\p{L}{0,2})$/u;

/** Whether a word that is no cardinal is still a sure figure: "the first of June", "the fifth fair", "dreimal". */
function isOrdinalFigure(word: string, textAfter: string): boolean {
  const month = MONTH_FOLLOWS.exec(textAfter)?.[0];
  if (month && !ENDS_IN_VERB.test(month)) return true;
  // "Fourth, ..." only orders the article's own points, and "einmal" is mostly no count.
  if (!COUNTING_WORD.test(word) || textAfter.startsWith(",")) return false;
  return (looseValue(word) ?? 0) > 2;
}

/** "Hundred" leaves room for "forty", "forty" for "three", and "three" for "and a half". */
function roomAfter(value: number): number {
  if (value >= 100) return 100;
  if (value >= 20) return 10;
  return Number.isInteger(value) ? 1 : 0;
}

/** A space, a hyphen, or the Persian "and". */
const JOINER = /^(?:[ \n-]| و )$/;
/** "two hundred and six" */
const JOINER_AFTER_HUNDREDS = /^ (?:and|und) $/i;
const LONGEST_JOINER = " and ".length;

/** Whether only a joiner stands between a number and the word at `wordStart`. */
function isJoined(number: SpelledNumber, text: string, wordStart: number): boolean {
  if (wordStart - number.end > LONGEST_JOINER) return false;
  const gap = text.slice(number.end, wordStart);
  return JOINER.test(gap) || (number.room === 100 && JOINER_AFTER_HUNDREDS.test(gap));
}

/** The value of a number with one more word, or undefined if that word starts a new number. */
function extendedValue(number: SpelledNumber, word: string, wordValue: number): number | undefined {
  if (wordValue === 100 && number.value < 100) return number.value * 100;
  const canBeAdded = wordValue >= 1 || word === AND_A_HALF;
  return canBeAdded && wordValue < number.room ? number.value + wordValue : undefined;
}

function spelledNumbersIn(text: string, side: Side): SpelledNumber[] {
  const numbers: SpelledNumber[] = [];
  for (const { 0: word, index: start } of text.matchAll(/[\p{L}\d]+/gu)) {
    const end = start + word.length;
    const last = numbers.at(-1);
    const joined = last && isJoined(last, text, start) ? last : undefined;

    // An ordinal can end a longer number, as in "twenty-first". But "a thirty-second clip" is not the 32nd.
    const mayEndNumber = joined !== undefined && joined.room >= 10 && word.toLowerCase() !== "second";
    const readsLoosely = side === "source" || mayEndNumber || isOrdinalFigure(word, text.slice(end, end + 20));
    const value = readsLoosely ? looseValue(word) : cardinalValue(word);
    if (value === undefined) continue;

    const room = roomAfter(value);
    const total = joined && extendedValue(joined, word, value);
    if (joined && total !== undefined) Object.assign(joined, { end, value: total, room });
    else numbers.push({ start, end, value, room });
  }
  return numbers;
}

const SPOKEN_POINT = /^ (?:point|komma) $/i;

/**
 * The values of numbers that are spoken in pieces: "two point four", and "twelve fifty", which is a price or a year.
 * The pieces may as well be numbers of their own.
 */
export function valuesSpokenInPieces(original: string): number[] {
  const text = withSimpleNumberWords(original);
  const numbers = spelledNumbersIn(text, "article").filter(({ value }) => Number.isInteger(value));
  const values: number[] = [];
  for (const [index, first] of numbers.entries()) {
    const [second, third] = numbers.slice(index + 1, index + 3);
    if (!second) break;
    if (SPOKEN_POINT.test(text.slice(first.end, second.start))) {
      const hasSecondDecimal = third !== undefined && isJoined(second, text, third.start);
      values.push(Number(`${first.value}.${second.value}${hasSecondDecimal ? third.value : ""}`));
    } else if (isJoined(first, text, second.start) && second.value >= 10 && second.value < 100) {
      values.push(Number(`${first.value}.${second.value}`), Number(`${first.value}${second.value}`));
    }
  }
  return values;
}

const MEASURE = oneOf(
  anyWordIn(SCALES), // one million
  PERCENT, // one per cent
  anyWordIn(CURRENCIES), // one euro
  `of ${anyWordIn(MONTHS)}`, // first of June
  "[ap]\\.?m|o'clock|uhr", // one o'clock
);
const MEASURE_FOLLOWS = new RegExp(`^[ -]${MEASURE}${WORD_END}`, "iu");
const PERSIAN_NINE_OR_NO = "نه";

const UNIT_FOLLOWS = new RegExp(`^(?:-| (?:point|${anyWordIn(UNITS)})${WORD_END})`, "iu");

function isTheTwo({ start, end }: { start: number; end: number }, text: string): boolean {
  const after = text.slice(end, end + 30);
  const isMeasured = MEASURE_FOLLOWS.test(after) || UNIT_FOLLOWS.test(after);
  return !isMeasured && /\bthe two$/i.test(text.slice(Math.max(0, start - 5), end));
}

function isSureFigure({ start, end, value }: SpelledNumber, text: string): boolean {
  // "The two towns" says no more than "both towns".
  if (isTheTwo({ start, end }, text)) return false;
  if (value === 100) return !followsVagueWord(text, start);
  // "No one", "half the town", the German "ein".
  const isOftenOrdinaryWord = value < 2 || text.slice(start, end) === PERSIAN_NINE_OR_NO;
  return !isOftenOrdinaryWord || MEASURE_FOLLOWS.test(text.slice(end, end + 30));
}

/** After "3." or "3:", new digits would be read as part of that figure. */
const ENDS_IN_OPEN_FIGURE = /\d[.,:/]$/;

/** Rewrites number words below a thousand as digits, and leaves scale words: "two million" becomes "2 million". */
export function withDigits(original: string, side: Side): string {
  const text = withSimpleNumberWords(original);
  let result = "";
  let copiedTo = 0;
  for (const number of spelledNumbersIn(text, side)) {
    if (side === "article" && !isSureFigure(number, text)) continue;
    const before = text.slice(copiedTo, number.start);
    const separator = ENDS_IN_OPEN_FIGURE.test(before) ? " " : "";
    result += before + separator + number.value;
    copiedTo = number.end;
  }
  return result + text.slice(copiedTo);
}
