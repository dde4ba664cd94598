// By the time these patterns run, number words have become digits: "half past nine" may arrive as "0.5 past 9".

import { sequence, WORD_START } from "./pattern-parts.js";

const HALF = "(?:half|halb|0\\.5)";
const HOUR = "(1[0-2]|[1-9])(?![.,:]?\\d)";

/** half past 9, 10 nach 9 */
const PAST_THE_HOUR = sequence(WORD_START, `(${HALF}|quarter|viertel|[12]?[05]) (?:past|nach) ${HOUR}`);
/** quarter to 5 */
const QUARTER_TO = sequence(WORD_START, `(?:quarter to|viertel vor) ${HOUR}`);
/** "um halb 10", which is 9:30. */
const HALF_TO = sequence(WORD_START, `(?<=(?:um|ab|bis|gegen|в) )${HALF} ${HOUR}`);
/** "at 9 30", from "at nine thirty". */
const HOUR_THEN_MINUTES = sequence(WORD_START, `(?<=(?:at|until) )${HOUR} ([1-5]\\d)(?!\\d)`);
/** The Persian "hour nine and a half", whose number has become 9.5. */
const PERSIAN_HALF_PAST = sequence(WORD_START, "(?<=ساعت )(\\d\\d?)\\.5(?!\\d)");

/** The two digits for "5", "quarter" or "half". */
function minutesOf(word: string): string {
  if (/^\d+$/.test(word)) return word.padStart(2, "0");
  return /^(?:quarter|viertel)/i.test(word) ? "15" : "30";
}

const hourBefore = (hour: string): number => (hour === "1" ? 12 : Number(hour) - 1);

/** Rewrites times that are written as they are spoken: "quarter to 5" becomes "4:45". */
export const withClockTimes = (text: string): string =>
  text
    .replace(PAST_THE_HOUR, (_, minutes, hour) => `${hour}:${minutesOf(minutes)}`)
    .replace(QUARTER_TO, (_, hour) => `${hourBefore(hour)}:45`)
    .replace(HALF_TO, (_, hour) => `${hourBefore(hour)}:30`)
    .replace(HOUR_THEN_MINUTES, (_, hour, minutes) => `${hour}:${minutes}`)
    .replace(PERSIAN_HALF_PAST, (_, hour) => `${hour}:30`);
