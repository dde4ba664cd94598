import { oneOf } from "../../platform/patterns.js";
import type { DecimalMark } from "./decimal-mark.js";
import { extract, type Fact, factWithReadings, type Groups, hint, KEY } from "./facts.js";
import { NUMBER_START, optional, RANGE_JOINER, sequence, WORD_END, WORD_START } from "./pattern-parts.js";
import { withClockTimes } from "./spoken-times.js";

const AM_WORDS = oneOf("a\\.? ?m\\b\\.?|in the morning", "morgens|früh", "(?:час(?:а|ов)? )?утра", "صبح");
const PM_WORDS = oneOf(
  "p\\.? ?m\\b\\.?|in the (?:afternoon|evening)",
  "nachmittags|abends",
  "(?:час(?:а|ов)? )?вечера|час(?:а|ов)? дня",
  "بعد ?از ?ظهر|عصر",
);

/** 9, 9:30, 9.30, 9h30, 9 h 30 or 9:30:15. The names of its groups start with `prefix`. */
function clockPattern(prefix: "from" | "to"): string {
  const hour = `(?<${prefix}Hour>2[0-4]|[01]?\\d)`;
  const minute = `(?:[:.h]| h (?=\\d\\d))(?<${prefix}Minute>[0-5]?\\d)`;
  const second = `:(?<${prefix}Second>[0-5]\\d)`;
  return `${hour}${optional(minute, optional(second))}(?!\\d)`;
}

/** Persian says "hour 5" for 5 o'clock. After a number, "each" or "watt", the word is a length of time. */
const AFTER_PERSIAN_HOUR = `(?<=(?<!(?:\\d|هر|نیم|چند|وات) )${WORD_START}ساعت )`;
/** Not the start of 1,500 or 20%. */
const NOT_AN_AMOUNT = "(?!\\d+(?:,\\d| ?%))";

/** "17:30", "9 Uhr", "9-5pm". A single time is in the "to" groups. It also matches numbers that are no time. */
const TIME_OR_RANGE = sequence(
  NUMBER_START,
  // JavaScript skips an optional group that is empty, so this is a choice between it and nothing.
  oneOf(`(?<afterHourWord>${AFTER_PERSIAN_HOUR}${NOT_AN_AMOUNT})`, ""),
  optional(clockPattern("from"), RANGE_JOINER),
  clockPattern("to"),
  optional(` ?(?<oClock>uhr|o'clock)${WORD_END}`),
  optional(" ?", oneOf(`(?<am>${AM_WORDS})`, `(?<pm>${PM_WORDS})`), "(?!\\p{L})"),
);

/** "at 9", "um 9.30", and both hours of "from 9 to 5". */
const HOUR_AFTER_PREPOSITION = sequence(
  `(?<=${WORD_START}(?:at|until|till|um|ab|bis|в|до|from(?= \\d\\d? to )) |from \\d\\d? to )`,
  "(?<hour>\\d\\d?)",
  optional("\\.(?<minute>\\d\\d)"),
  "(?!\\d|[.,]\\d| ?%)",
);
/** 10.00-14.00 */
const DOTTED_RANGE = sequence(
  NUMBER_START,
  "(?<fromHour>\\d\\d?)\\.(?<fromMinute>[0-5]\\d)",
  RANGE_JOINER,
  "(?<toHour>\\d\\d?)\\.(?<toMinute>[0-5]\\d)(?!\\d)",
);
const NOON_OR_MIDNIGHT = sequence(
  WORD_START,
  oneOf("(?<noon>noon|midday|mittags?|полдень|полудня|ظهر)", "midnight|mitternacht|полноч[ьи]|نیمه ?شب"),
  WORD_END,
);

/** A time such as 17:30 or 17 Uhr shows that the text uses the 24-hour clock. */
const TIME_AFTER_TWELVE = /(?<![\d:])(?:1[3-9]|2[0-3])(?::\d| uhr)/i;
/** 9:30, 9h30 */
const HOUR_AND_MINUTE = /\d(?:[:h]| h )\d/;
/** 3:1 */
const SCORE_OR_RATIO = /^\d+:[1-9]$/;

/** How an hour up to 12 is to be read. */
type Period = "am" | "pm" | "am or pm" | "24-hour clock";

interface ClockTime {
  hour: string;
  minute?: string;
  second?: string;
}

/** The hours on the 24-hour clock that a written hour may mean. */
function possibleHours(written: string, period: Period): number[] {
  const hour = Number(written);
  if (hour > 12) return [hour];
  switch (period) {
    case "am":
      return [hour % 12];
    case "pm":
      return [(hour % 12) + 12];
    case "am or pm":
      // 5:00 may be in the afternoon, but 05:00 is not.
      return written.startsWith("0") ? [hour] : [hour, hour + 12];
    case "24-hour clock":
      return [hour];
  }
}

function timeFact(shown: string, { hour, minute, second }: ClockTime, period: Period): Fact {
  const hours = possibleHours(hour, period);
  const toTheMinute = hours.map((each) => KEY.time(each, minute));
  const hasSeconds = Number(second) > 0;
  const readings = hasSeconds ? toTheMinute.map((key) => `${key}:${second}`) : toTheMinute;
  // 9:30:15 also backs 9:30.
  const fact = factWithReadings(shown, readings, toTheMinute);
  if (shown.includes(" h ")) {
    // "2 h 30" may as well be a length of time.
    const asNumbers = [KEY.number(hour), KEY.number(minute ?? 0)];
    fact.gives.push(...asNumbers, KEY.withUnit(Number(hour), "hour"), KEY.withUnit(Number(minute), "minute"));
    fact.needs.push(asNumbers);
  }
  return { ...fact, meanings: hours.map((each) => ({ kind: "time", hour: each % 24, minute: Number(minute ?? 0) })) };
}

/** The time, or the two times of a range, in a match of TIME_OR_RANGE. Nothing if it is only a number. */
function readTimes(shown: string, groups: Groups, defaultPeriod: Period, mark: DecimalMark): Fact[] {
  // In German, which has a decimal comma, "am" is a preposition: "5 am Montag".
  const isPreposition = mark === "," && shown.endsWith(" am");
  let statedPeriod: Period | undefined;
  if (groups.pm) statedPeriod = "pm";
  if (groups.am && !isPreposition) statedPeriod = "am";

  const hasHourWord = groups.oClock !== undefined || groups.afterHourWord !== undefined;
  const looksLikeTime = statedPeriod !== undefined || hasHourWord || HOUR_AND_MINUTE.test(shown);
  if (!looksLikeTime || SCORE_OR_RATIO.test(shown)) return [];
  if (statedPeriod && groups.toHour === "24") return [];

  const period = statedPeriod ?? defaultPeriod;
  const to = { hour: groups.toHour ?? "", minute: groups.toMinute, second: groups.toSecond };
  if (!groups.fromHour) return [timeFact(shown, to, period)];

  // The "pm" of "9-5pm" says nothing about the 9.
  const fromPeriod = period === "pm" ? "am or pm" : period;
  const from = { hour: groups.fromHour, minute: groups.fromMinute, second: groups.fromSecond };
  return [timeFact(shown, from, fromPeriod), timeFact(shown, to, period)];
}

/** The Persian "hour 5" is translated as "at 5", where the 5 is read as a plain number. */
function hoursAsNumbers(shown: string, { afterHourWord, fromHour, toHour = "" }: Groups): Fact[] {
  if (afterHourWord === undefined || /\d[:.h]\d/.test(shown)) return [];
  const hours = fromHour ? [fromHour, toHour] : [toHour];
  return [hint(hours.map(KEY.number))];
}

/** These can back a time, but as often mean something else. They stay in the text, to be read as numbers too. */
function possibleTimesIn(text: string): Fact[] {
  const hints: Fact[] = [];
  for (const { groups = {} } of text.matchAll(HOUR_AFTER_PREPOSITION)) {
    const { hour = "", minute } = groups;
    if (Number(hour) > 24) continue;
    hints.push(hint(possibleHours(hour, "am or pm").map((each) => KEY.time(each, minute))));
  }
  for (const { groups = {} } of text.matchAll(DOTTED_RANGE)) {
    const from = KEY.time(Number(groups.fromHour), groups.fromMinute);
    const to = KEY.time(Number(groups.toHour), groups.toMinute);
    hints.push(hint([from, to]));
  }
  for (const { groups = {} } of text.matchAll(NOON_OR_MIDNIGHT)) {
    hints.push(hint([KEY.time(groups.noon ? 12 : 0)]));
  }
  return hints;
}

/** Adds the text's times of day to `facts`, and returns the text without them. */
export function extractTimes(text: string, facts: Fact[], mark: DecimalMark): string {
  const defaultPeriod = TIME_AFTER_TWELVE.test(text) ? "24-hour clock" : "am or pm";
  const read = (shown: string, groups: Groups) => [
    ...readTimes(shown, groups, defaultPeriod, mark),
    ...hoursAsNumbers(shown, groups),
  ];
  const rest = extract(withClockTimes(text), TIME_OR_RANGE, facts, read);
  for (const possibleTime of possibleTimesIn(rest)) facts.push(possibleTime);
  return rest;
}
