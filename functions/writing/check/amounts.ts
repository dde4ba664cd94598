import { oneOf } from "../../platform/patterns.js";
import type { DecimalMark } from "./decimal-mark.js";
import { optional, sequence, WORD_END, WORD_START } from "./pattern-parts.js";
import { anyWordIn, lookUpIn, PERCENT, SCALES, UNITS } from "./vocabulary.js";

/** A number in a text and the words that belong to it, all as they are written. */
export interface Amount {
  /** The whole of it: "-$1,200.5 million". */
  shown: string;
  /** The text between the amount before and this one. */
  gap: string;
  minusSign?: string;
  unitBefore?: string;
  /** With their separators: "1,200.5". */
  digits: string;
  /** The "th" of "5th". */
  ordinalEnding?: string;
  scaleWord?: string;
  /** The "k" of "20k". */
  scaleLetter?: string;
  /** Letters that are a scale only in a sum of money: the "MM" of "$5MM". */
  moneyScale?: string;
  percent?: string;
  unitAfter?: string;
}

/** A hyphen counts only at the start of a word, so that "3-5" stays a range. */
const MINUS_SIGN = oneOf("(?<=^|[\\s(])-", `${WORD_START}(?:minus|минус|منفی) `);
const CURRENCY_BEFORE = oneOf("[$€£₽¥₹]", `${WORD_START}(?:usd|eur|gbp|chf)`);
const DIGITS = oneOf(
  /\d{1,3}(?: \d{3}(?!\d)){1,5}(?:[.,]\d+)?/, // 12 500 or 12 500,5
  /\d+(?:[.,]\d+|'\d{3}(?!\d))*/, // 12, 1,000.5, 12'500 or 1.2.3
  /(?<=^|[\s$(])\.\d+/, // .5
);
const ORDINAL_OR_SCALE = oneOf(
  `(?<ordinalEnding>st|nd|rd|th)${WORD_END}`, // 5th
  `[ \\n-]?(?<scaleWord>[千万億亿]|${anyWordIn(SCALES)}${WORD_END})`, // 5 million
  `(?<scaleLetter>[kmb])${WORD_END}`, // 5k
  `(?<=[$€£][\\d.,]{1,12}) ?(?<moneyScale>mm|[kmbt])(?![\\p{L}\\d&-])`, // $5 M, $5MM
);
/** The full stop in "5 Mio. Euro". */
const ABBREVIATION_STOP = "(?<=\\p{L})\\.";
const PERCENT_OR_UNIT = oneOf(
  `(?<percent>%|(?:${PERCENT})${WORD_END})`,
  // A unit that a digit follows belongs to that number instead: "in 2024 $5".
  `(?<unitAfter>${anyWordIn(UNITS)})(?!\\p{L}| ?\\d)`,
);

/** Its groups are the fields of an Amount. */
const AMOUNT = sequence(
  optional(`(?<minusSign>${MINUS_SIGN})`),
  optional(`(?<unitBefore>${CURRENCY_BEFORE}) ?`),
  `(?<digits>${DIGITS})`,
  optional(ORDINAL_OR_SCALE),
  optional(optional(ABBREVIATION_STOP), "[ \\n-]?", PERCENT_OR_UNIT),
);

/** 1/2, 1/3, 2/3, 1/4, 3/4, 1/8 or 3/8, perhaps after a whole number. Any other pair may well be a date. */
export const FRACTION = /(?<![\d/.,])(?:(\d{1,3})[ -])?(1|2(?=\/3)|3(?=\/[48]))\/([2348])(?![\d/])/g;

/** "1 1/2" becomes "1.5000". */
const withDecimalFractions = (text: string): string =>
  text.replace(FRACTION, (_, whole = "0", numerator, denominator) => {
    const value = Number(whole) + Number(numerator) / Number(denominator);
    return value.toFixed(4);
  });

/** 1,000.5, 1000.5, .5, and the Indian 1,00,000. */
const VALID_WITH_POINT = /^(?:[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3})(?:,\d{3})*|\d*)(?:\.\d+)?$/;
/** 1.000,5 and 1000,5. */
const VALID_WITH_COMMA = /^(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?$/;

/** A JavaScript number holds no more digits than this for certain. */
const MAX_EXACT_DIGITS = 15;

/**
 * The values that digits and separators can mean: two for "1.000" where the decimal mark is unknown, and none for a
 * list, a version such as 1.2.3, or a number too long to hold exactly.
 */
export function valuesOf(written: string, mark: DecimalMark): number[] {
  const digits = written.replace(/[ ']/g, "");
  if (digits.replace(/\D/g, "").length > MAX_EXACT_DIGITS) return [];
  const withPoint = VALID_WITH_POINT.test(digits) ? [Number(digits.replaceAll(",", ""))] : [];
  const withComma = VALID_WITH_COMMA.test(digits) ? [Number(digits.replaceAll(".", "").replace(",", "."))] : [];
  if (mark === "." && withPoint.length > 0) return withPoint;
  if (mark === "," && withComma.length > 0) return withComma;
  return [...withPoint, ...withComma];
}

export const scaleOf = lookUpIn(SCALES);
const LETTER_SCALES: Record<string, number> = { k: 1e3, m: 1e6, mm: 1e6, b: 1e9, t: 1e12 };

/** What the amount's digits may have to be multiplied by, likeliest first. */
export function multipliersOf(amount: Amount, mark: DecimalMark): number[] {
  const { scaleWord, scaleLetter = amount.moneyScale, unitBefore } = amount;
  // The German "Billion" is a million millions.
  if (scaleWord === "Billion" && mark === ",") return [1e12];
  if (scaleWord) return [scaleOf(scaleWord) ?? 1];
  const byLetter = scaleLetter && LETTER_SCALES[scaleLetter.toLowerCase()];
  if (!byLetter) return [1];
  // 5m may be metres, but $5m is not.
  return unitBefore ? [byLetter] : [byLetter, 1];
}

/** NaN if the digits have no value. */
function likeliestValue(amount: Amount, mark: DecimalMark): number {
  const [value = Number.NaN] = valuesOf(amount.digits, mark);
  const [multiplier = 1] = multipliersOf(amount, mark);
  return value * multiplier;
}

const PERSIAN_AND = " و ";

/** Whether `amount` is the rest of `previous`, as "300 thousand" is after "2 million", whose scale is then 1e6. */
function isRestOf(previous: Amount, previousScale: number, amount: Amount, mark: DecimalMark): boolean {
  if (previous.unitAfter || amount.unitBefore) return false;
  // "2 thousand 300" is one number, but "2 million 300" is more likely two.
  const followsDirectly = amount.gap === " " && (amount.scaleWord !== undefined || previousScale === 1e3);
  return (followsDirectly || amount.gap === PERSIAN_AND) && likeliestValue(amount, mark) < previousScale;
}

const sumOf = (first: Amount, rest: Amount, mark: DecimalMark): Amount => ({
  ...first,
  shown: first.shown + rest.gap + rest.shown,
  digits: (likeliestValue(first, mark) + likeliestValue(rest, mark)).toFixed(0),
  scaleWord: undefined,
  unitAfter: rest.unitAfter,
});

/** The text's amounts, where "2 million 300 thousand" is one, and so is "1 1/2". */
export function amountsIn(original: string, mark: DecimalMark): Amount[] {
  const text = withDecimalFractions(original);
  const amounts: Amount[] = [];
  let previousEnd = 0;
  let previousScale = 0;
  for (const { 0: shown, index, groups } of text.matchAll(AMOUNT)) {
    const amount: Amount = { ...groups, digits: groups?.digits ?? "", shown, gap: text.slice(previousEnd, index) };
    const previous = amounts.at(-1);
    if (previous && isRestOf(previous, previousScale, amount, mark)) {
      amounts[amounts.length - 1] = sumOf(previous, amount, mark);
    } else {
      amounts.push(amount);
    }
    previousEnd = index + shown.length;
    previousScale = scaleOf(amount.scaleWord ?? "") ?? 0;
  }
  return amounts;
}
