import { END, type Fact, fact, hint, NUMBER_START, RANGE, type Reader, START, take } from "./notation.js";

const MORNING = "a\\.? ?m\\b\\.?|in the morning|morgens|früh|(?:час(?:а|ов)? )?утра|صبح";
const LATER =
  "p\\.? ?m\\b\\.?|in the (?:afternoon|evening)|nachmittags|abends|(?:час(?:а|ов)? )?вечера|час(?:а|ов)? дня|بعد ?از ?ظهر|عصر";
const clock = (n: string) =>
  `(?<hour${n}>2[0-4]|[01]?\\d)(?:[:.h](?<minute${n}>[0-5]?\\d)(?::(?<second${n}>[0-5]\\d))?)?(?!\\d)`;
const SUFFIX = `(?: ?(?<word>uhr|o'clock)${END})?(?: ?(?:(?<morning>${MORNING})|(?<later>${LATER}))(?!\\p{L}))?`;
const ONE = `${NUMBER_START}(?<persian>(?<=ساعت ))?(?:${clock("1")}${RANGE})?${clock("2")}${SUFFIX}`;
const TIME = new RegExp(ONE, "giu");
const PLAIN_HOUR = new RegExp(
  `(?<=${START}(?:at|until|till|um|ab|bis|в|до|from(?= \\d\\d? to )) |from \\d\\d? to )(?<hour>\\d\\d?)(?:\\.(?<minute>\\d\\d))?(?!\\d|[.,]\\d| ?%)`,
  "giu",
);
const DOTTED = new RegExp(`${NUMBER_START}(\\d\\d?)\\.([0-5]\\d)${RANGE}(\\d\\d?)\\.([0-5]\\d)(?!\\d)`, "giu");
const NAMED = new RegExp(
  `${START}(?:(?<noon>noon|midday|mittags?|полдень|полудня|ظهر)|midnight|mitternacht|полноч[ьи]|نیمه ?شب)${END}`,
  "giu",
);

const key = (hour: number, minute = "0"): string => `time ${hour % 24}:${Number(minute)}`;

/** The hours that are added to a twelve-hour reading: none in the morning, twelve later. */
type Shift = 0 | 12 | "either" | "24-hour clock";

function timeFact(shown: string, shift: Shift, written: string, minute?: string, second?: string): Fact {
  const hour = Number(written);
  let hours = [hour];
  if (hour <= 12 && typeof shift === "number") hours = [(hour % 12) + shift];
  // 5:00 may be in the afternoon, but 05:00 is not.
  else if (hour <= 12 && shift === "either" && !written.startsWith("0")) hours = [hour, hour + 12];
  const keys = hours.map((each) => key(each, minute));
  return fact(shown, Number(second) ? keys.map((each) => `${each}:${second}`) : keys, keys);
}

const HALF = "(?:half|halb|0\\.5)";
const HOUR = "(1[0-2]|[1-9])(?![.,:]?\\d)";
const minutesOf = (word: string): number => (/^\d+$/.test(word) ? Number(word) : /^[qv]/i.test(word) ? 15 : 30);
const before = (hour: string, minutes: number): string => `${Number(hour) - 1 || 12}:${60 - minutes}`;

/** Spoken times, once their number words are digits. */
const SPOKEN: [string, (shown: string, first: string, second: string) => string][] = [
  [
    `(${HALF}|quarter|viertel|[12]?[05]) (?:past|nach) ${HOUR}`,
    (_, part, hour) => `${hour}:${String(minutesOf(part)).padStart(2, "0")}`,
  ],
  [`(?:quarter to|viertel vor) ${HOUR}`, (_, hour) => before(hour, 15)],
  [`(?<=(?:um|ab|bis|gegen|в) )${HALF} ${HOUR}`, (_, hour) => before(hour, 30)],
  [`(?<=(?:at|until) )${HOUR} ([1-5]\\d)(?!\\d)`, (_, hour, minute) => `${hour}:${minute}`],
  ["(?<=ساعت )(\\d\\d?)\\.5(?!\\d)", (_, hour) => `${hour}:30`],
];
const withClockTimes = (text: string): string =>
  SPOKEN.reduce((rest, [pattern, write]) => rest.replace(new RegExp(START + pattern, "giu"), write), text);

export const readTimes: Reader = (original, facts, mark) => {
  const unmarked = /(?<![\d:])(?:1[3-9]|2[0-3])(?::\d| uhr)/i.test(original) ? "24-hour clock" : "either";
  const text = take(withClockTimes(original), TIME, facts, (groups, shown) => {
    const { hour1, minute1, second1, hour2 = "", minute2, second2, word, later, persian } = groups;
    // German "am" is a preposition, as in "5 am Montag".
    const morning = groups.morning && !(mark === "," && shown.endsWith(" am"));
    if (!(word || morning || later || persian !== undefined || /\d[:h]\d/.test(shown))) return [];
    // 3:1 is a score or a ratio.
    if (/^\d+:[1-9]$/.test(shown)) return [];
    if (hour2 === "24" && (morning || later)) return [];
    const last = timeFact(shown, morning ? 0 : later ? 12 : unmarked, hour2, minute2, second2);
    return hour1 ? [timeFact(shown, later ? "either" : morning ? 0 : unmarked, hour1, minute1, second1), last] : [last];
  });
  // These can back a time, but as often mean something else.
  for (const { 0: shown, groups: { hour = "", minute } = {} } of text.matchAll(PLAIN_HOUR))
    if (Number(hour) <= 24) facts.push(hint(timeFact(shown, "either", hour, minute).gives));
  for (const [, from, fromMinute, to, toMinute] of text.matchAll(DOTTED))
    facts.push(hint([key(Number(from), fromMinute), key(Number(to), toMinute)]));
  for (const { groups } of text.matchAll(NAMED)) facts.push(hint([key(groups?.noon ? 12 : 0)]));
  return text;
};
