import type { Sentence, TextBlock } from "../../content/article.js";
import { oneLine } from "../../platform/text.js";
import type { Finding } from "../contract.js";
import { readDates } from "./dates.js";
import { readLinks } from "./links.js";
import { type DecimalMark, decimalMarkIn, decimalMarkOf, type Fact, normalised } from "./notation.js";
import { withDigits } from "./number-words.js";
import { readNumbers } from "./numbers.js";
import { isQuotedFrom, quotationsIn, wordsOf } from "./quotations.js";
import { readTimes } from "./times.js";

/** Anything of an article that a reader sees. */
export interface Part {
  kind: TextBlock["kind"] | "title" | "description" | "tag";
  sentences: Sentence[];
}

const LONGEST: Partial<Record<Part["kind"], number>> = { title: 200, description: 700, tag: 60 };

/** A passage is Markdown, and an article plain text. */
const unescaped = (passage: string): string => passage.replace(/\\([!-/:-@[-`{-~])/g, "$1").replaceAll("&amp;", "&");
/** A link's address and a footnote's mark are not among the words that a quotation repeats. */
const asSpoken = (passage: string): string => unescaped(passage).replace(/\]\([^\s()]{1,2000}\)|\[\^?\d{1,3}\]/g, "");

function factsIn(text: string, side: "source" | "article", mark: DecimalMark): Fact[] {
  const facts: Fact[] = [];
  const written = normalised(readLinks(text, facts));
  const spelled = withDigits(written, side);
  // A source is read both ways, as a word such as "one" can run into the figure beside it.
  for (const reading of new Set(side === "source" ? [written, spelled] : [spelled]))
    [readDates, readTimes, readNumbers].reduce((rest, read) => read(rest, facts, mark), reading);
  return facts;
}

/** Reads each passage once, and only if it is cited. */
function perPassage<T>(passages: string[], read: (passage: string) => T): (cites: number[]) => T[] {
  const known: T[] = [];
  return (cites) =>
    [...new Set(cites)]
      .sort((a, b) => a - b)
      .flatMap((n) => {
        const passage = passages[n - 1];
        if (passage === undefined) return [];
        known[n] ??= read(passage);
        return [known[n]];
      });
}

/**
 * Finds citations that do not exist, and figures, dates, times, links and quotations that the cited passages lack.
 * `language` is the article's. Without it, the article's own words tell how it writes numbers.
 */
export function checkInCode(passages: string[], parts: Part[], language?: string): Finding[] {
  const sourceMark = decimalMarkIn(passages.join("\n"));
  const articleMark = language
    ? decimalMarkOf(language)
    : decimalMarkIn(parts.flatMap(({ sentences }) => sentences.map(({ text }) => text)).join("\n"));
  // In a language whose months are unknown here, the day of a date looks like any other number.
  const plainDays = !!language && !/^(?:en|de|ru|fa)\b/.test(language);
  const keysIn = (text: string) =>
    factsIn(unescaped(text), "source", sourceMark)
      .flatMap(({ gives }) => gives)
      .flatMap((key) => (plainDays ? [key, key.replace(/^day/, "number")] : key));
  const keysOf = perPassage(passages, (text) => new Set(keysIn(text)));
  const wordsIn = perPassage(passages, (text) => wordsOf(asSpoken(text)).trim());
  const everyPassage = passages.map((_, index) => index + 1);

  function problemsOf({ text, cites }: Sentence, kind: Part["kind"]): string[] {
    const problems = cites.filter((n) => passages[n - 1] === undefined).map((n) => `There is no passage ${n}.`);
    if (cites.length === 0 && kind !== "heading") problems.push("It cites no passage.");
    if (text.length > (LONGEST[kind] ?? Infinity)) problems.push(`It is too long for a ${kind}.`);
    const facts = factsIn(text, "article", articleMark);
    const cited = facts.length ? keysOf(cites) : [];
    for (const { shown, needs } of facts)
      if (!needs.some((keys) => keys.every((key) => cited.some((passage) => passage.has(key)))))
        problems.push(`The cited passages do not have ${oneLine(shown, 200)}.`);
    return problems;
  }

  /** A quotation may run over several sentences, and then rests on all that they cite. */
  function misquotes(sentences: Sentence[]): Finding[] {
    let end = 0;
    const placed = sentences.map((sentence) => {
      const from = end;
      end += sentence.text.length + 1;
      return { ...sentence, from, to: end };
    });
    return quotationsIn(sentences.map(({ text }) => text).join(" ")).flatMap(({ quotation, start }) => {
      const within = placed.filter(({ from, to }) => to > start && from < start + quotation.length);
      if (isQuotedFrom(quotation, ` ${wordsIn(within.flatMap(({ cites }) => cites)).join(" ")} `)) return [];
      const problem = `The cited passages do not have the quotation ${oneLine(quotation, 200)} word for word.`;
      return [{ sentence: within[0]?.text, problem }];
    });
  }

  return parts.flatMap(({ kind, sentences: given }) => {
    const sentences = kind === "tag" ? given.map(({ text }) => ({ text, cites: everyPassage })) : given;
    const findings = sentences.flatMap((sentence) =>
      [...new Set(problemsOf(sentence, kind))].map((problem) => ({ sentence: sentence.text, problem })),
    );
    return [...findings, ...misquotes(sentences)];
  });
}
