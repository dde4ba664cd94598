// Compares a figure with the source's words for it. Words that code does not know may be numbers, scales or units in
// another language, so they leave room for the judge. They never change the digits that stand beside them.

import { isSmallWord } from "../../content/small-words.js";
import { isDuration } from "./equal-amounts.js";
import { type Fact, isBackedBy, type Meaning, rounded } from "./facts.js";
import { withDigits } from "./number-words.js";
import { sequence, WORD_END } from "./pattern-parts.js";
import { wordsOf } from "./quotations.js";
import { factsIn, sureFactsIn } from "./read-facts.js";
import type { SourceIndex } from "./source-index.js";
import { anyWordIn, CURRENCIES, lookUpIn } from "./vocabulary.js";

type Of<Kind> = Extract<Meaning, { kind: Kind }>;

/** What an original shows besides its figures. */
interface Clues {
  hasUnknownWord: boolean;
  /** An unknown word directly after a number, such as "mille" in "3 mille". */
  mayHaveScale: boolean;
  /** Its figures are words, and so may be pieces of a foreign number, as "six" is of "vingt-six". */
  isSpelled: boolean;
  hasOneFigure: boolean;
  startsWithFigure: boolean;
  currency: string | undefined;
}

const SCALES = [1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e12];
const CURRENCY = sequence(`(?:[$€£₽¥₹]|(?<!\\p{L})${anyWordIn(CURRENCIES)}${WORD_END})`);
const currencyNamed = lookUpIn(CURRENCIES);
const WORD_AFTER_DIGITS = /(?<=\d ?)[\p{L}\p{M}]+/gu;

const lettersOf = (text: string): string[] => wordsOf(text).match(/[\p{L}\p{M}]+/gu) ?? [];

/** "goat" and "goats". Short words must be equal, since one more letter makes another word of them. */
function isSameWord(one: string, other: string): boolean {
  const [shorter = "", longer = ""] = [one, other].sort((a, b) => a.length - b.length);
  return (
    shorter === longer || (shorter.length > 3 && longer.length === shorter.length + 1 && longer.startsWith(shorter))
  );
}

/** A word that the sentence has too was not respelt, so it hides no figure. */
function unknownWordsOf(original: string, sentence: string, figures: Fact[]): string[] {
  const known = lettersOf([sentence, ...figures.map(({ shown }) => shown)].join(" "));
  const words = lettersOf(withDigits(original, "source"));
  return words.filter((word) => !isSmallWord(word) && !known.some((each) => isSameWord(each, word)));
}

function cluesIn(original: string, sentence: string, figures: Fact[]): Clues {
  const unknownWords = unknownWordsOf(original, sentence, figures);
  const inDigits = wordsOf(withDigits(original, "article"));
  const afterDigits = inDigits.match(WORD_AFTER_DIGITS) ?? [];
  return {
    hasUnknownWord: unknownWords.length > 0,
    mayHaveScale: afterDigits.some((word) => unknownWords.includes(word)),
    isSpelled: !/\d/.test(original),
    hasOneFigure: figures.length === 1,
    startsWithFigure: /^ \d/.test(inDigits),
    currency: currencyNamed(original.match(CURRENCY)?.[0] ?? ""),
  };
}

const isYear = ({ value, unit }: Of<"amount">): boolean => !unit && /^(?:19|20)\d\d$/.test(String(value));

/** The plain numbers that another language may write for a date or a time. */
function numbersIn(meaning: Of<"date" | "time">, { hasOneFigure, isSpelled }: Clues): (number | undefined)[] {
  if (meaning.kind === "date") {
    const { day, month, year } = meaning;
    // The 5 of "5 maggio" is the day.
    return hasOneFigure && day ? [day] : [day, month, Number(year)];
  }
  const { hour, minute } = meaning;
  const hours = [hour, hour % 12 || 12];
  // "Halb drei" names the next hour.
  if (isSpelled && minute > 0) hours.push((hour % 12) + 1);
  return hasOneFigure ? hours : [...hours, minute];
}

/** Whether a number word can be part of the words for `whole`. */
function mayBePieceOf(whole: number, piece: number, clues: Clues): boolean {
  // nineteen oh five
  if (!clues.hasOneFigure) return String(whole).includes(String(piece));
  // vingt-six
  if (!clues.startsWithFigure && String(whole).endsWith(String(piece))) return true;
  // six cents, three grand
  return clues.mayHaveScale && [100, ...SCALES].some((scale) => Math.floor(whole / scale) === piece);
}

function amountsMayAgree(written: Of<"amount">, original: Of<"amount">, clues: Clues): boolean {
  const unit = original.unit ?? clues.currency;
  if (unit && written.unit && unit !== written.unit) return false;
  const size = Math.abs(written.value);
  if (size === original.value) return true;
  if (clues.isSpelled) return mayBePieceOf(size, original.value, clues);
  // A scale comes before a unit such as "kg", but may follow a currency: "€3 mila".
  const isComplete = original.hasScaleWord || (original.unit !== undefined && original.unit !== clues.currency);
  return clues.mayHaveScale && !isComplete && SCALES.some((scale) => rounded(original.value * scale) === size);
}

/** An old draft's "next October" may be given its year. */
function datesMayAgree(written: Of<"date">, original: Of<"date">, clues: Clues): boolean {
  const sameDay = original.day ? written.day === original.day : !written.day || clues.hasUnknownWord;
  return written.month === original.month && sameDay && (!original.year || written.year === original.year);
}

function mayAgree(written: Meaning, original: Meaning, clues: Clues, source: SourceIndex): boolean {
  if (written.kind === "link" || original.kind === "link") return false;
  if (original.kind === "amount") {
    // "Two years ago" may be placed in time.
    const isPointInTime = written.kind === "date" || (written.kind === "amount" && isYear(written));
    if (isPointInTime && isDuration(original.unit)) return clues.hasUnknownWord;
    if (written.kind === "amount") return clues.hasUnknownWord && amountsMayAgree(written, original, clues);
    // "Open 9-5" and "on the 7th" leave the rest of a time or date to be understood.
    const mayBeClockOrCalendar = !original.unit || original.unit === "hour";
    return mayBeClockOrCalendar && numbersIn(written, clues).includes(original.value);
  }
  if (written.kind === "date" && original.kind === "date") return datesMayAgree(written, original, clues);
  // In an article whose language is unknown here, "17 heures" is read as a plain number.
  const mayBeMisread = written.kind === "amount" && !written.unit && source.daysBackNumbers;
  return mayBeMisread && numbersIn(original, { ...clues, hasOneFigure: false }).includes(written.value);
}

/**
 * Compares a figure that the passages do not back with its original. The answer is "unknown" if only the judge can
 * tell, and "no figure" if the original has no word that could be one.
 */
export function compareWithOriginal(
  figure: Fact,
  original: string,
  sentence: string,
  source: SourceIndex,
): "unknown" | "different" | "no figure" {
  const originals = sureFactsIn(original, source.decimalMark);
  const clues = cluesIn(original, sentence, originals);
  if (originals.length === 0) return clues.hasUnknownWord ? "unknown" : "no figure";

  const agrees = ({ meanings = [] }: Fact) =>
    meanings.some((meant) => figure.meanings?.some((written) => mayAgree(written, meant, clues, source)));
  // The original may run on into a figure that the sentence has kept, as in "3 mille en 2023".
  const kept = new Set(factsIn(sentence, "article", undefined).flatMap(({ gives }) => gives));
  const isAccountedFor = (fact: Fact) => agrees(fact) || isBackedBy(fact, (key) => kept.has(key));
  return originals.some(agrees) && originals.every(isAccountedFor) ? "unknown" : "different";
}
