// Works out the label before a list item, such as "3.", "(b)" or "2.1". A file stores only the item's list and depth.
import type { ListLabel } from "../blocks.js";

export type Numerals = "digits" | "twoDigits" | "lowerLetter" | "upperLetter" | "lowerRoman" | "upperRoman";

/** How the items at one depth of a list are labelled. */
export interface ListLevel {
  start: number;
  /** Undefined if they have a bullet. */
  numerals: Numerals | undefined;
  /** "%1.%2" stands for the numbers at the first and the second level. Without it, the label is the item's number. */
  pattern?: string;
  /** The outer levels show as digits in this label, so that "Article IV" has a "Section 4.1". */
  allInDigits?: boolean;
  /** The count starts again only after an item of a lesser depth than this. Without it, after any outer item. */
  restartDepth?: number;
}

export const BULLETED: ListLevel = { start: 1, numerals: undefined };

const HIGHEST_START = 1e6;
const LONGEST_PATTERN = 100;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz";
/** Beyond this, letters and Roman numerals grow too long, and digits stand in. */
const HIGHEST_IN_LETTERS = 3999;
const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };

/** The number that an attribute tells a list to start from, which may be 0. */
export function startIn(value: string | undefined): number | undefined {
  const start = Number.parseInt(value ?? "", 10);
  return start >= 0 ? Math.min(start, HIGHEST_START) : undefined;
}

/** After z come aa and bb. */
function inLetters(number: number): string {
  const letter = ALPHABET.charAt((number - 1) % ALPHABET.length);
  return letter.repeat(Math.ceil(number / ALPHABET.length));
}

function inRoman(number: number): string {
  let written = "";
  let rest = number;
  for (const [sign, value] of Object.entries(ROMAN)) {
    written += sign.repeat(Math.floor(rest / value));
    rest %= value;
  }
  return written;
}

function written(number: number, numerals: Numerals): string {
  if (numerals === "twoDigits") return `${number}`.padStart(2, "0");
  if (numerals === "digits" || number < 1 || number > HIGHEST_IN_LETTERS) return `${number}`;
  const lowerCase = numerals.endsWith("Roman") ? inRoman(number) : inLetters(number);
  return numerals.startsWith("upper") ? lowerCase.toUpperCase() : lowerCase;
}

/** How far one list has counted. */
export class ListCount {
  /** The number of the latest item at each depth. */
  private readonly numbers: (number | undefined)[] = [];

  /** Counts an item, and gives its label. `levels` are by depth, and `restart` is a number set on the item itself. */
  next(depth: number, levels: (ListLevel | undefined)[], restart?: number): ListLabel {
    const { numbers } = this;
    const level = levels[depth] ?? BULLETED;
    // An outer level that was skipped counts as if it had had its first item.
    for (let outer = 0; outer < depth; outer++) numbers[outer] ??= levels[outer]?.start;
    const previous = numbers[depth];
    numbers[depth] = restart ?? (previous === undefined ? level.start : previous + 1);
    for (let inner = depth + 1; inner < numbers.length; inner++) {
      const startsAgain = depth < (levels[inner]?.restartDepth ?? inner);
      if (startsAgain) numbers[inner] = undefined;
    }
    if (!level.numerals) return { depth };

    const numberAt = (shownDepth: number) => {
      const number = numbers[shownDepth];
      const numerals = levels[shownDepth]?.numerals;
      if (number === undefined || !numerals) return "";
      return written(number, level.allInDigits && numerals !== "twoDigits" ? "digits" : numerals);
    };
    const pattern = level.pattern?.slice(0, LONGEST_PATTERN) ?? `%${depth + 1}.`;
    return { depth, text: pattern.replace(/%([1-9])/g, (_, place) => numberAt(Number(place) - 1)) };
  }
}
