import { END, type Fact, fact, NUMBER_START, RANGE, type Reader, START, take } from "./notation.js";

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

export const readTimes: Reader = (original, facts, mark) => {
  const unmarked = /(?<![\d:])(?:1[3-9]|2[0-3])(?::\d| uhr)/i.test(original) ? "24-hour clock" : "either";
  const text = take(original, TIME, facts, (groups, shown) => {
    const { hour1, minute1, second1, hour2 = "", minute2, second2, word, later, persian } = groups;
    // German "am" is a preposition, as in "5 am Montag".
    const morning = groups.morning && !(mark === "," && shown.endsWith(" am"));
    if (!(word || morning || later || persian !== undefined || /\d[:h]\d/.test(shown))) return [];
    if (hour2 === "24" && (morning || later)) return [];
    const last = timeFact(shown, morning ? 0 : later ? 12 : unmarked, hour2, minute2, second2);
    return hour1 ? [timeFact(shown, later ? "either" : morning ? 0 : unmarked, hour1, minute1, second1), last] : [last];
  });
  // These can back a time, but as often mean something else.
  for (const { 0: shown, groups: { hour = "", minute } = {} } of text.matchAll(PLAIN_HOUR))
    if (Number(hour) <= 24) facts.push({ ...timeFact(shown, "either", hour, minute), needs: [[]] });
  for (const { 0: shown, groups } of text.matchAll(NAMED))
    facts.push({ shown, gives: [key(groups?.noon ? 12 : 0)], needs: [[]] });
  return text;
};
