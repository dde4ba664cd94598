import { oneOf } from "../../platform/patterns.js";
import { type Amount, amountsIn, FRACTION, multipliersOf, scaleOf, valuesOf } from "./amounts.js";
import type { DecimalMark } from "./decimal-mark.js";
import { keysOfEqualDurations } from "./equal-amounts.js";
import { type Fact, hint, KEY, type Meaning, rounded } from "./facts.js";
import { optional, RANGE_JOINER, sequence, WORD_END, WORD_START } from "./pattern-parts.js";
import { anyWordIn, lookUpIn, PERCENT, SCALES, UNITS } from "./vocabulary.js";

/** A table's header may give the unit of the bare numbers below it, as in "Share (%)" or "in Mio. €". */
const HEADER_UNIT = sequence(
  oneOf(`${WORD_START}(?:in|в) `, "[(,|] ?"),
  optional("[$€£] ?"),
  oneOf(`(?<percent>${PERCENT})`, `(?<scaleWord>${anyWordIn(SCALES)})`),
  WORD_END,
);
const HEADER_SCALES = [1e3, 1e6, 1e9];

const ONLY_RANGE_JOINER = new RegExp(`^${RANGE_JOINER}$`, "iu");

/** The '90s, FY26, 3Q21 */
const BEFORE_A_SHORT_YEAR = /(?:'|\b[FC]Y ?|^[QH])$/;
const BEFORE_AN_HOUR = /\b(?:at|until|till|um) $/i;

const unitNamed = lookUpIn(UNITS);

/** One thing that an amount may mean. */
interface Reading {
  /** Multiplied out, and without its sign. */
  value: number;
  unit: string | undefined;
  isNegative: boolean;
  isPercent: boolean;
  hasScaleWord: boolean;
}

function readingsOf(amount: Amount, mark: DecimalMark): Reading[] {
  const unit = unitNamed(amount.unitBefore ?? amount.unitAfter ?? "");
  return valuesOf(amount.digits, mark).flatMap((value) =>
    multipliersOf(amount, mark).map((multiplier) => ({
      value: rounded(value * multiplier),
      unit,
      isNegative: Boolean(amount.minusSign),
      isPercent: Boolean(amount.percent),
      hasScaleWord: Boolean(amount.scaleWord),
    })),
  );
}

/** In "5 to 7 million" and "10-15%", the first number may share the second one's scale or percent sign. */
function readingsAsRangeStart(amount: Amount, next: Amount | undefined, mark: DecimalMark): Reading[] {
  if (!next || !ONLY_RANGE_JOINER.test(next.gap)) return [];
  if (amount.scaleWord || amount.percent) return [];
  const { scaleWord, scaleLetter, percent } = next;
  return readingsOf({ ...amount, scaleWord, scaleLetter, percent }, mark);
}

function keysGivenBy({ value, unit, isNegative, isPercent, hasScaleWord }: Reading): string[] {
  const keys = [KEY.number(value)];
  if (isPercent) {
    keys.push(KEY.percent(value));
  } else {
    keys.push(unit ? KEY.withUnit(value, unit) : KEY.withoutUnit(value));
    if (!hasScaleWord) keys.push(KEY.bare(value));
    // "Half" backs "50%".
    if (value === 0.5) keys.push(KEY.percent(50));
  }
  if (isNegative) keys.push(KEY.negative(value));
  return [...keys, ...keysOfEqualDurations(value, unit)];
}

function waysToBack(reading: Reading): string[][] {
  const ways = waysToBackSize(reading);
  return reading.isNegative ? ways.map((keys) => [...keys, KEY.negative(reading.value)]) : ways;
}

function waysToBackSize({ value, unit, isPercent }: Reading): string[][] {
  if (isPercent) return [[KEY.percent(value)], [KEY.bare(value), KEY.header("%")]];
  // 4.2 million is backed by a 4.2 under the header "in millions".
  const underHeader = HEADER_SCALES.map((scale) => [KEY.bare(rounded(value / scale)), KEY.header(scale)]);
  if (unit) return [[KEY.withUnit(value, unit)], [KEY.withoutUnit(value)], ...underHeader];
  return [[KEY.number(value)], ...underHeader];
}

function meaningOf({ value, unit, isNegative, isPercent, hasScaleWord }: Reading): Meaning {
  return { kind: "amount", value: isNegative ? -value : value, unit: isPercent ? "%" : unit, hasScaleWord };
}

/** Whether the amount is the "15" of "2014-15" or "2014/15". */
function endsSeason(amount: Amount, previous: Amount): boolean {
  return /^\d{4}$/.test(previous.digits) && /^[-/]$/.test(amount.gap) && /^\d\d$/.test(amount.digits);
}

function factOf(amount: Amount, previous: Amount | undefined, next: Amount | undefined, mark: DecimalMark): Fact {
  const { shown, digits, gap } = amount;
  const readings = [...readingsOf(amount, mark), ...readingsAsRangeStart(amount, next, mark)];
  const gives = readings.flatMap(keysGivenBy);
  const needs = readings.flatMap(waysToBack);
  const mayAlsoMean = (keys: string[]) => {
    for (const key of keys) gives.push(key);
    needs.push(keys);
  };

  if (readings.length === 0) {
    // Digits with no value are compared as they are written, or as a list such as "3,4,5".
    mayAlsoMean([KEY.digits(digits)]);
    if (digits.includes(",")) mayAlsoMean(digits.split(",").map(KEY.number));
  }
  // "12 500" may be two numbers, but "12 000" is not.
  if (digits.includes(" ") && !digits.includes(" 0")) mayAlsoMean(digits.split(" ").map(KEY.number));
  if (previous && endsSeason(amount, previous)) {
    const century = previous.digits.slice(0, 2);
    mayAlsoMean([KEY.number(century + digits)]);
  }
  if (BEFORE_A_SHORT_YEAR.test(gap) && /^\d\d$/.test(digits)) {
    mayAlsoMean([KEY.number(`19${digits}`)]);
    mayAlsoMean([KEY.number(`20${digits}`)]);
  }
  // "On the 5th" is backed by "5 March".
  if (amount.ordinalEnding) needs.push([KEY.day(Number(digits))]);
  // "We close at 5" is backed by "5 pm".
  if (shown === digits && BEFORE_AN_HOUR.test(gap) && /^(?:[1-9]|1[0-2])$/.test(digits)) {
    needs.push([KEY.time(Number(digits))], [KEY.time(Number(digits) + 12)]);
  }
  return { shown, gives, needs, meanings: readings.map(meaningOf) };
}

/** Adds the text's numbers to `facts`. Links, dates and times must have been taken out of it. */
export function readNumbers(text: string, facts: Fact[], mark: DecimalMark): void {
  for (const { groups = {} } of text.matchAll(HEADER_UNIT)) {
    const unit = groups.percent ? "%" : scaleOf(groups.scaleWord ?? "");
    if (unit) facts.push(hint([KEY.header(unit)]));
  }
  // 3/4 also backs "3 of 4".
  for (const [, , numerator = "", denominator = ""] of text.matchAll(FRACTION)) {
    facts.push(hint([KEY.number(numerator), KEY.number(denominator)]));
  }
  const amounts = amountsIn(text, mark);
  for (const [index, amount] of amounts.entries()) {
    facts.push(factOf(amount, amounts[index - 1], amounts[index + 1], mark));
  }
}
