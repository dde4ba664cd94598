import { extractDates } from "./dates.js";
import type { DecimalMark } from "./decimal-mark.js";
import { equalAmountsIn } from "./equal-amounts.js";
import { type Fact, NEEDS_NOTHING } from "./facts.js";
import { extractLinks } from "./links.js";
import { normalised } from "./normalise.js";
import { type Side, withDigits } from "./number-words.js";
import { readNumbers } from "./numbers.js";
import { WORD_START } from "./pattern-parts.js";
import { extractSetPhrases, setPhrasesBackedBy } from "./set-phrases.js";
import { extractTimes } from "./times.js";
import { anyWordIn, cardinalValue, MONTHS } from "./vocabulary.js";

const MONTH_THEN_WORD = new RegExp(`${WORD_START}${anyWordIn(MONTHS)}(?= (\\p{L}+)(?![\\p{L}-]))`, "giu");

/** "Last March seven of them" holds no date. */
const withCountsApartFromMonths = (text: string): string =>
  text.replace(MONTH_THEN_WORD, (month, word) => (cardinalValue(word) === undefined ? month : `${month};`));

/** The links, dates, times and numbers in a text. Each kind is taken out before the next is looked for. */
export function factsIn(text: string, side: Side, mark: DecimalMark): Fact[] {
  const facts: Fact[] = [];
  const asWritten = normalised(extractLinks(text, facts));
  const inDigits = withDigits(withCountsApartFromMonths(asWritten), side);
  if (side === "source") facts.push(equalAmountsIn(asWritten, inDigits), setPhrasesBackedBy(inDigits));
  // A source is also read as it was written, because a word turned into digits can run into the figure beside it:
  // "one 500 g jar" becomes "1 500 g jar".
  // And in a transcript, "March seven" may be a date after all.
  const versions = side === "source" ? [asWritten, inDigits, withDigits(asWritten, side)] : [inDigits];
  for (const version of new Set(versions)) {
    const withoutPhrases = side === "article" ? extractSetPhrases(version, facts, mark) : version;
    const withoutDates = extractDates(withoutPhrases, facts);
    const withoutTimes = extractTimes(withoutDates, facts, mark);
    readNumbers(withoutTimes, facts, mark);
  }
  return facts;
}

/** The facts that a text surely states, without what it only may mean. */
export const sureFactsIn = (text: string, mark: DecimalMark): Fact[] =>
  factsIn(text, "article", mark).filter(({ needs }) => needs !== NEEDS_NOTHING);
