export const WORD_START = "(?<![\\p{L}\\d])";
export const WORD_END = "(?![\\p{L}\\d])";

/** A character of a script that puts no spaces between words. */
export const UNSPACED_SCRIPT =
  "[\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";

/** Not in the middle of a number or a time: it matches before neither 5 in "15" or "1.5". */
export const NUMBER_START = "(?<!\\d|\\d[.,:])";

/** What stands between the two ends of a range, or two choices: "3-5", "3 to 5", "3 oder 5". */
export const RANGE_JOINER = "(?: ?- ?| (?:to|and|or|through|until|till|bis|und|oder|до|по|и|или|تا|و|یا) )";

/** Makes one pattern of parts that follow each other. It finds every match, in upper or lower case. */
export const sequence = (...parts: string[]): RegExp => new RegExp(parts.join(""), "giu");

/** The source of a pattern that matches these parts in a row, or nothing. */
export const optional = (...parts: string[]): string => `(?:${parts.join("")})?`;
