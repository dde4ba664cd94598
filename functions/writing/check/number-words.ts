import { END, START } from "./notation.js";
import {
  anyOf,
  CARDINALS,
  CURRENCIES,
  IMPLIED,
  lookUp,
  MONTHS,
  ORDINAL_ENDINGS,
  PERCENT,
  SCALES,
} from "./vocabulary.js";

const cardinal = lookUp(CARDINALS);
const implied = lookUp(IMPLIED);

function wordValue(word: string, loosely: boolean): number | undefined {
  const value = cardinal(word);
  if (value !== undefined || !loosely) return value;
  const stems = ORDINAL_ENDINGS.filter(([ending]) => ending.test(word)).map(([from, to]) => word.replace(from, to));
  return implied(word) ?? stems.map(cardinal).find((each) => each !== undefined);
}

const UNIT = "ein|zwei|drei|vier|fünf|sechs|sieben|acht|neun";
const TENS = "zwanzig|drei(?:ß|ss)ig|(?:vier|fünf|sech|sieb|acht|neun)zig";
const GERMAN_COMPOUND = new RegExp(
  `${START}(?:${UNIT}|${TENS}|sech|sieb|zehn|elf|zwölf|hundert|tausend|und|halb){2,12}(?:s|s?te[mnrs]?)?${END}`,
  "giu",
);

/** Puts compounds into English word order: zweihundertdreiundvierzig becomes "zwei hundert vierzig drei". */
const separated = (text: string): string =>
  text
    .replace(GERMAN_COMPOUND, (word) =>
      word
        .replace(new RegExp(`(${UNIT})und(${TENS})`, "giu"), "$2 $1")
        .replace(/(?<=\p{L})einhalb/iu, " einhalb")
        .replace(/hundert|tausend/gi, " $& ")
        .replace(/ +/g, " ")
        .trim(),
    )
    .replace(/(?<!\p{L})пол(?=миллиона|миллиарда|года|часа)/giu, "half ")
    .replace(/(\d)?(?: and a half|-and-a-half| с половиной| و نیم)(?!\p{L})/giu, (_, digit) =>
      digit ? `${digit}.5` : " einhalb",
    )
    .replace(/(?<=[a-z]{3})fold\b/g, " fold")
    .replace(/\b(?:half an?|eine[rn]? halben?)\b/gi, "half")
    .replace(LONE_SCALE, (word, at, whole) => (needsOne(wordBefore(whole, at)) ? `one ${word}` : word));

const LONE_SCALE = new RegExp(
  `${START}(?:dozen|thousand|[mb]illion|tausend|тысяч[ау]|миллион|миллиард|هزار|میلیون|میلیارد)${END}`,
  "giu",
);

const VAGUE = /^(?:in|per|few|several|multi|mehrere|einige|paar|несколько|چند)$/i;

const wordBefore = (text: string, at: number): string =>
  /([\p{L}\d]+)[ \n-]$/u.exec(text.slice(Math.max(0, at - 30), at))?.[1] ?? "";

/** "A thousand" means one thousand. "Two thousand" has its number, and "several thousand" needs none. */
const needsOne = (before: string): boolean =>
  !/\d$/.test(before) && !VAGUE.test(before) && cardinal(before) === undefined;

/** What a further word must stay below to be part of the same number: "twenty" leaves room for "one". */
function roomAfter(value: number): number {
  if (value >= 100) return 100;
  if (value >= 20) return 10;
  return Number.isInteger(value) ? 1 : 0;
}

const MEASURED = new RegExp(
  `^[ -](?:${anyOf(SCALES)}|${PERCENT}|${anyOf(CURRENCIES)}|of (?:${anyOf(MONTHS)})|[ap]\\.?m|o'clock|uhr)${END}`,
  "iu",
);

const BEFORE_MONTH = new RegExp(`^ (?:of )?(?:${anyOf(MONTHS)})${END}`, "iu");
const COUNTING = /^(?:\p{L}{2,}(?:th|mal|fach\p{L}{0,2}|jährig\p{L}{0,2}))$/u;

/** Whether a word such as "fifth" or "dreimal" is a figure in an article. The first three mostly order its points. */
function isOrdinalFigure(word: string, after: string): boolean {
  const month = BEFORE_MONTH.exec(after)?.[0];
  if (month && !/ (?:may|march|mar)$/.test(month)) return true;
  return COUNTING.test(word) && !after.startsWith(",") && (wordValue(word, true) ?? 0) > 2;
}

/** In an article these are figures only before a unit. Otherwise they are "no one", "ein", or the Persian for "no". */
const isUnsure = (value: number, words: string): boolean => value < 2 || words === "نه";

/**
 * Rewrites number words below a thousand as digits, and leaves scale words: "two million" becomes "2 million".
 * In a source, every word that may stand for a number is rewritten. In an article, only a sure figure is.
 */
export function withDigits(original: string, side: "source" | "article"): string {
  const text = separated(original);
  const numbers: { start: number; end: number; value: number; room: number }[] = [];
  for (const { 0: word, index } of text.matchAll(/[\p{L}\d]+/gu)) {
    const last = numbers.at(-1);
    const gap = last && index - last.end <= 5 ? text.slice(last.end, index) : "";
    const joined = /^[ \n-]$|^ و $/.test(gap) || (last?.room === 100 && /^ (?:and|und) $/i.test(gap));
    const continues = joined && !!last && last.room >= 10 && word.toLowerCase() !== "second";
    const value = wordValue(
      word,
      side === "source" ||
        continues ||
        isOrdinalFigure(word, text.slice(index + word.length, index + word.length + 20)),
    );
    if (value === undefined) continue;
    const next = { end: index + word.length, room: roomAfter(value) };
    if (last && joined && value === 100 && last.value < 100) Object.assign(last, next, { value: last.value * 100 });
    else if (last && joined && (value >= 1 || word === "einhalb") && value < last.room)
      Object.assign(last, next, { value: last.value + value });
    else numbers.push({ start: index, value, ...next });
  }

  let done = 0;
  let result = "";
  for (const { start, end, value } of numbers) {
    if (side === "article" && isUnsure(value, text.slice(start, end)) && !MEASURED.test(text.slice(end, end + 30)))
      continue;
    if (side === "article" && value === 100 && VAGUE.test(wordBefore(text, start))) continue;
    // The space keeps it apart from a figure just before it.
    result += `${text.slice(done, start).replace(/(?<=\d[.,:/])$/, " ")}${value}`;
    done = end;
  }
  return result + text.slice(done);
}
