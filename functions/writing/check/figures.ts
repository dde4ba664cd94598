import type { Respelling, Sentence } from "../../content/article.js";
import { oneLine } from "../../platform/text.js";
import type { DecimalMark } from "./decimal-mark.js";
import type { Fact } from "./facts.js";
import { findOriginal, placesOf, plain } from "./original-words.js";
import { sureFactsIn } from "./read-facts.js";
import { compareWithOriginal } from "./same-value.js";
import { type SourceIndex, unescaped } from "./source-index.js";

/** What the writer is told to do about a figure. None of it asks for worse prose. */
const ADVICE = {
  undeclared:
    'Cite the passage that has it. If the source spells it another way, keep your wording and add an entry to "respelt", with the whole figure and its unit as "written" and the source\'s own words as "original". Otherwise leave it out.',
  link: "Copy the address exactly from a passage that you cite, or leave it out.",
  missing: 'Its "original" is not in them. Copy whole words exactly from the source, and cite their passage.',
  "too long": 'Its "original" is too long. Give only the source\'s words for this one figure.',
  cut: 'Its "original" is part of a longer figure. Give all of that figure, and state its value.',
  "no figure": 'Its "original" does not state it. Give the source\'s words for the figure itself, or leave it out.',
  different: 'Its "original" has another value. State the source\'s value, without rounding or converting it.',
  several: 'Its "written" holds several figures. Give each an entry of its own in "respelt".',
};
type Fault = keyof typeof ADVICE;

const isLink = ({ meanings = [] }: Fact): boolean => meanings.some(({ kind }) => kind === "link");

/** The full stop of "5 pm." is read with the time, whether or not it is the sentence's. */
const withoutFinalStop = (shown: string): string => shown.replace(/\.$/, "");

const spellingOf = ({ shown }: Fact): string => withoutFinalStop(shown).toLowerCase();

/** Those of `figures` that lie within `written`. If the sentence has a figure twice, it covers only one. */
function figuresWithin(written: string, figures: Fact[], mark: DecimalMark): Fact[] {
  const within = new Set<Fact>();
  for (const spelling of sureFactsIn(written, mark).map(spellingOf)) {
    const figure = figures.find((each) => spellingOf(each) === spelling && !within.has(each));
    if (figure) within.add(figure);
  }
  return [...within];
}

/** The two ends of "3-5 May" are facts with one spelling, and cannot be given an entry each. */
function areOneFigure(figures: Fact[]): boolean {
  const spellings = new Set(figures.map(spellingOf));
  const values = new Set(figures.map(({ needs }) => needs.join()));
  return spellings.size === 1 && values.size === figures.length;
}

/** Why `original` does not excuse the figures, or undefined if the judge is to decide. */
function faultOf(figures: Fact[], original: string, sentence: Sentence, source: SourceIndex): Fault | undefined {
  if (!areOneFigure(figures)) return "several";
  const found = findOriginal(unescaped(original), source.textsOf(sentence.cites), source.decimalMark);
  if (found.kind !== "found") return found.kind;
  const comparisons = figures.map((figure) => compareWithOriginal(figure, found.words, sentence.text, source));
  return comparisons.find((comparison) => comparison !== "unknown");
}

/** Those whose words the sentence has. An entry that is given twice counts once. */
function respellingsIn({ text, respelt = [] }: Sentence): Respelling[] {
  const distinct = new Map(respelt.map((each) => [plain(`${each.written} ¦ ${each.original}`).toLowerCase(), each]));
  const line = plain(text);
  return [...distinct.values()].filter(({ written }) => placesOf(plain(written), line).length > 0);
}

/**
 * Finds the figures, dates, times and links that the cited passages lack. A figure is excused if the writer gave the
 * source's own words for it, and code cannot tell that they differ. The judge must then compare the two.
 */
export function figureProblems(sentence: Sentence, decimalMark: DecimalMark, source: SourceIndex): string[] {
  const unbacked = source.unbacked(sureFactsIn(sentence.text, decimalMark), sentence.cites);
  if (unbacked.length === 0) return [];

  const faults = new Map<Fact, Fault>(unbacked.map((fact) => [fact, isLink(fact) ? "link" : "undeclared"]));
  for (const { written, original } of respellingsIn(sentence)) {
    const open = [...faults.keys()].filter((fact) => !isLink(fact));
    const figures = figuresWithin(written, open, decimalMark);
    if (figures.length === 0) continue;
    const fault = faultOf(figures, original, sentence, source);
    for (const figure of figures) {
      if (fault) faults.set(figure, fault);
      else faults.delete(figure);
    }
  }
  return [...faults].map(([figure, fault]) => {
    const shown = oneLine(withoutFinalStop(figure.shown), 200);
    return `The cited passages do not have ${shown}. ${ADVICE[fault]}`;
  });
}
