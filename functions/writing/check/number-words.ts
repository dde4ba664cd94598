import { END, START } from "./notation.js";
import { anyOf, CARDINALS, CURRENCIES, IMPLIED, lookUp, ORDINAL_ENDINGS, PERCENT, SCALES } from "./vocabulary.js";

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
        .replace(/(?<=\p{L})einhalb/iu, " halb")
        .replace(/hundert|tausend/gi, " $& ")
        .replace(/ +/g, " ")
        .trim(),
    )
    .replace(/(?<!\p{L})пол(?=миллиона|миллиарда|года|часа)/giu, "half ")
    .replace(/ (?:and a half|с половиной)|-and-a-half/gi, " half")
    .replace(/\b(?:half an?|eine[rn]? halben?)\b/gi, "half")
    .replace(LONE_SCALE, (word, offset, whole) =>
      follows(whole.slice(Math.max(0, offset - 30), offset)) ? word : `one ${word}`,
    );

const LONE_SCALE = new RegExp(
  `${START}(?:dozen|thousand|[mb]illion|tausend|тысяч[ау]|миллион|миллиард|هزار|میلیون|میلیارد)${END}`,
  "giu",
);

/** Whether a scale word after this text has its number already, or needs none, as in "several thousand". */
function follows(before: string): boolean {
  const [, word = ""] = /([\p{L}\d]+)[ \n-]?$/u.exec(before) ?? [];
  return /\d$|^(?:in|per|few|several|multi|mehrere|einige|چند)$/i.test(word) || cardinal(word) !== undefined;
}

/** What a further word must stay below to be part of the same number: "twenty" leaves room for "one". */
function roomAfter(value: number): number {
  if (value >= 100) return 100;
  if (value >= 20) return 10;
  return Number.isInteger(value) ? 1 : 0;
}

const MEASURED = new RegExp(
  `^[ -](?:${anyOf(SCALES)}|${PERCENT}|${anyOf(CURRENCIES)}|[ap]\\.?m|o'clock|uhr)${END}`,
  "iu",
);

/** An article's smaller number words are articles, pronouns and counts as often as figures, so the judge has them. */
const SMALLEST_FIGURE = 11;

/**
 * Rewrites number words below a thousand as digits, and leaves scale words: "two million" becomes "2 million".
 * In a source, every word that may stand for a number is rewritten. In an article, only a sure figure is.
 */
export function withDigits(original: string, side: "source" | "article"): string {
  const text = separated(original);
  const numbers: { start: number; end: number; value: number; room: number }[] = [];
  for (const { 0: word, index } of text.matchAll(/\p{L}+/gu)) {
    const last = numbers.at(-1);
    const gap = last && index - last.end <= 5 ? text.slice(last.end, index) : "";
    const joined = /^[ \n-]$|^ و $/.test(gap) || (last?.room === 100 && /^ (?:and|und) $/i.test(gap));
    const continues = joined && !!last && last.room >= 10 && word.toLowerCase() !== "second";
    const value = wordValue(word, side === "source" || continues);
    if (value === undefined) continue;
    const next = { end: index + word.length, room: roomAfter(value) };
    if (last && joined && value === 100 && last.value < 100) Object.assign(last, next, { value: last.value * 100 });
    else if (last && joined && value && value < last.room) Object.assign(last, next, { value: last.value + value });
    else numbers.push({ start: index, value, ...next });
  }

  let done = 0;
  let result = "";
  for (const { start, end, value } of numbers) {
    if (side === "article" && value < SMALLEST_FIGURE && !MEASURED.test(text.slice(end, end + 30))) continue;
    result += text.slice(done, start) + value;
    done = end;
  }
  return result + text.slice(done);
}
