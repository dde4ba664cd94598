// Rewrites the irregular ways to spell a number, so that number-words.ts can read them word by word.

import { oneOf } from "../../platform/patterns.js";
import { optional, sequence, WORD_END, WORD_START } from "./pattern-parts.js";
import { cardinalValue } from "./vocabulary.js";

/** The word that stands for "and a half" in any language. Unlike "half", it is added to the number before it. */
export const AND_A_HALF = "einhalb";

const GERMAN_ONES = "ein|zwei|drei|vier|fünf|sechs|sieben|acht|neun";
const GERMAN_TENS = "zwanzig|drei(?:ß|ss)ig|(?:vier|fünf|sech|sieb|acht|neun)zig";
const GERMAN_OTHER_PIECES = "sech|sieb|zehn|elf|zwölf|hundert|tausend|und|halb";
/** zweihundertdreiundvierzig, hunderteins, einundzwanzigsten */
const GERMAN_COMPOUND = sequence(
  WORD_START,
  `${oneOf(GERMAN_ONES, GERMAN_TENS, GERMAN_OTHER_PIECES)}{2,12}`,
  optional("s|s?te[mnrs]?"),
  WORD_END,
);
const GERMAN_ONES_AND_TENS = sequence(`(${GERMAN_ONES})und(${GERMAN_TENS})`);

/** In English word order: "zweihundertdreiundvierzig" becomes "zwei hundert vierzig drei". */
const splitGermanCompound = (compound: string): string =>
  compound
    .replace(GERMAN_ONES_AND_TENS, "$2 $1")
    .replace(/(?<=\p{L})einhalb/iu, ` ${AND_A_HALF}`)
    .replace(/hundert|tausend/gi, " $& ")
    .replace(/ +/g, " ")
    .trim();

/** The "half" of полмиллиона. */
const RUSSIAN_HALF_PREFIX = /(?<!\p{L})пол(?=миллиона|миллиарда|года|часа)/giu;
/** "two and a half", "2 с половиной". The group is the digit before it, if there is one. */
const PLUS_HALF = /(\d)?(?: and a half|-and-a-half| с половиной| و نیم)(?!\p{L})/giu;
/** The end of "tenfold". */
const FOLD_SUFFIX = /(?<=[a-z]{3})fold\b/g;
/** "half a million", "eine halbe Million" */
const HALF_WITH_ARTICLE = /\b(?:half an?|eine[rn]? halben?)\b/gi;
/** "a quarter of a million" */
const QUARTER_OF_SCALE = /\ba quarter(?: of a)? (?=[mb]illion\b)/gi;
/** Scale words that can be a number by themselves, as in "a thousand". */
const SINGULAR_SCALE_WORD = sequence(
  WORD_START,
  oneOf("dozen|thousand|[mb]illion", "tausend", "тысяч[ау]|миллион|миллиард", "هزار|میلیون|میلیارد"),
  WORD_END,
);

/** After these, "hundred" or "thousand" is no figure: "several hundred", "per thousand". */
const VAGUE_WORD = /^(?:in|per|few|several|multi|mehrere|einige|paar|несколько|چند)$/i;

/** The word or number that stands directly before an offset, or "". */
function wordBefore(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - 30), offset);
  return /([\p{L}\d]+)[ \n-]$/u.exec(before)?.[1] ?? "";
}

export const followsVagueWord = (text: string, offset: number): boolean => VAGUE_WORD.test(wordBefore(text, offset));

/** "A thousand" means one thousand. "Two thousand" has its number, and "several thousand" needs none. */
function withImpliedOne(scaleWord: string, offset: number, text: string): string {
  const before = wordBefore(text, offset);
  const hasNumber = /\d$/.test(before) || cardinalValue(before) !== undefined;
  return hasNumber || VAGUE_WORD.test(before) ? scaleWord : `one ${scaleWord}`;
}

/** The text with each part of a spelled number as a word of its own, largest first. */
export const withSimpleNumberWords = (text: string): string =>
  text
    .replace(GERMAN_COMPOUND, splitGermanCompound)
    .replace(RUSSIAN_HALF_PREFIX, "half ")
    .replace(PLUS_HALF, (_, digit) => (digit ? `${digit}.5` : ` ${AND_A_HALF}`))
    .replace(FOLD_SUFFIX, " fold")
    .replace(HALF_WITH_ARTICLE, "half")
    .replace(QUARTER_OF_SCALE, "0.25 ")
    .replace(SINGULAR_SCALE_WORD, withImpliedOne);
