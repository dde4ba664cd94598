import { anyOf } from "../../platform/patterns.js";
import { isMonth } from "./months.js";
import { isFigure, wordsOf } from "./words.js";

/** What a text says it is about, as words. Two texts from one template differ here first. */
export interface Head {
  title: string[];
  /** The figures and months in the first short line that gives a date or a period, or else a month that it opens with. */
  period: string[];
}

/** Enough to get past a letterhead. */
const TOP_LINES = 12;
const OPENING_WORDS = 12;
const MAX_LINE = { characters: 200, words: 16 };
const HEADING = /^#+ /;
const SUBJECT = /^\W{0,3}(subject|re|betreff|objet|asunto|тема|件名|主题)\W{0,3}[:：]/iu;
const PERIOD = anyOf(
  {
    year: /(?<![\d.,])(19|20)\d\d(?!\d)/, // 14 Dec 2026
    otherDigits: /[۰-۹٠-٩]{4}/, // ۱۴۰۵
    shortDate: /\b\d\d?[./]\d\d?[./]\d\d\b/, // 14.12.26
    numbered: /\b(week|kw|q|no\.|issue|part) ?\d/, // Week 12
    month: /\d ?[月월]/, // 3月
  },
  "i",
);

const isShort = (line: string) => line.length <= MAX_LINE.characters && wordsOf(line).length <= MAX_LINE.words;

export function headOf(text: string): Head {
  const top = text
    .split("\n")
    .filter((line) => line.trim())
    .slice(0, TOP_LINES);
  const shortLines = top.filter(isShort);
  const firstLine = shortLines.find((line) => line === top[0]);
  const heading = shortLines.find((line) => HEADING.test(line));
  const subject = shortLines.find((line) => SUBJECT.test(line));
  const titleLines = [...new Set([firstLine, heading, subject])];
  const title = wordsOf(titleLines.join("\n"));
  const dateLine = shortLines.find((line) => PERIOD.test(line));
  if (dateLine) return { title, period: wordsOf(dateLine).filter((word) => isFigure(word) || isMonth(word)) };
  // "Monthly report. In October we sold…"
  const opening = title.some(isMonth) ? title : wordsOf(top.join("\n").slice(0, 1000)).slice(0, OPENING_WORDS);
  return { title, period: opening.filter(isMonth) };
}
