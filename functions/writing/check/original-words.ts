// Finds the words that a writer gives as the source's own spelling of a figure.

import { oneOf } from "../../platform/patterns.js";
import type { DecimalMark } from "./decimal-mark.js";
import { normalised } from "./normalise.js";
import { UNSPACED_SCRIPT } from "./pattern-parts.js";
import { sureFactsIn } from "./read-facts.js";

/** No figure takes more words than this. A longer original would excuse whatever stood near it. */
const MAX_WORDS = 10;
const MAX_CHARACTERS = 100;
/** How far to look on either side for the rest of a figure. */
const CONTEXT_CHARACTERS = 40;
/** Keeps the time linear in a passage that repeats itself. */
const MAX_PLACES = 50;

const UNSPACED = new RegExp(UNSPACED_SCRIPT, "u");
const WORD_CHARACTER = /[\p{L}\p{M}\d]/u;
/** A place between two characters of one figure. It is marked by a line break, which plain text has none of. */
const INSIDE_A_FIGURE = new RegExp(
  oneOf(
    /\d[.,:']?\n[.,:']?\d/, // 2|5, 2.|5
    /\p{L}(?:-\n|\n-)\p{L}/u, // vingt|-six
    /[\d〇一二三四五六七八九十百千万億亿]\n[〇一二三四五六七八九十百千万億亿]/u, // 二|十
  ),
  "u",
);
const STARTS_SENTENCE = /(?:^|[.!?؟。] ?)$/;
const ENDS_SENTENCE = /^[.!?؟。]/;
const FINAL_STOP = /[.!?؟。]$/;

const wordSegmenter = new Intl.Segmenter("en", { granularity: "word" });
const countWords = (text: string): number => [...wordSegmenter.segment(text)].filter((each) => each.isWordLike).length;

/** On one line, and without Markdown's marks for emphasis and code. */
export const plain = (text: string): string => normalised(text.replace(/[_`]/g, "")).replaceAll("\n", " ").trim();

/** Some words of a text, as it spells them, and what stands around them. */
interface Place {
  before: string;
  words: string;
  after: string;
}

function isWordBoundary(before: string, after: string): boolean {
  if (INSIDE_A_FIGURE.test(`${before.slice(-2)}\n${after.slice(0, 2)}`)) return false;
  const neighbours = [before.slice(-1), after.slice(0, 1)];
  return neighbours.some((character) => !WORD_CHARACTER.test(character) || UNSPACED.test(character));
}

/** Where `words` stand in `text` as whole words, in upper or lower case. Both must be plain. */
export function placesOf(words: string, text: string): Place[] {
  const pattern = new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "giu");
  const places: Place[] = [];
  for (const { 0: found, index: start } of text.matchAll(pattern)) {
    const end = start + found.length;
    const before = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
    const after = text.slice(end, end + CONTEXT_CHARACTERS);
    if (isWordBoundary(before, found) && isWordBoundary(found, after)) places.push({ before, words: found, after });
    if (places.length === MAX_PLACES) break;
  }
  return places;
}

/** Whether a figure runs over either end of the words, as "5 million" does with "5". */
function cutsFigure({ before, words, after }: Place, mark: DecimalMark): boolean {
  const figuresIn = (text: string) => sureFactsIn(text, mark).map(({ shown }) => shown.replace(FINAL_STOP, ""));
  // The mark keeps the "-5" of "9-5" from being read as a negative number.
  const apart = new Set([before, words, `¦${after}`].flatMap(figuresIn));
  return figuresIn(before + words + after).some((figure) => !apart.has(figure));
}

/** One or two words may be a sentence and still only a figure: "Dix minutes." */
const isWholeSentence = ({ before, words, after }: Place): boolean =>
  STARTS_SENTENCE.test(before) && ENDS_SENTENCE.test(after) && countWords(words) > 2;

export type Original = { kind: "found"; words: string } | { kind: "missing" | "too long" | "cut" };

/** Looks for the original in the passages. If it is found, it comes back in their own upper and lower case. */
export function findOriginal(original: string, passages: string[], mark: DecimalMark): Original {
  const words = plain(original).replace(FINAL_STOP, "");
  if (words.length > MAX_CHARACTERS || countWords(words) > MAX_WORDS) return { kind: "too long" };
  if (countWords(words) === 0) return { kind: "missing" };

  const places = passages.flatMap((passage) => placesOf(words, plain(passage)));
  if (places.length === 0) return { kind: "missing" };
  if (places.some(isWholeSentence)) return { kind: "too long" };
  const whole = places.find((place) => !cutsFigure(place, mark));
  return whole ? { kind: "found", words: whole.words } : { kind: "cut" };
}
