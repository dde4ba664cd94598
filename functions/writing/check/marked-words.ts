import { linksIn, type Sentence, WEB_ADDRESS } from "../../content/article.js";
import { withoutEscapes } from "../../content/escapes.js";
import { piecesOf, placesOf } from "../../content/marks.js";
import { oneLine } from "../../platform/text.js";
import type { Fact } from "./facts.js";
import { extractLinks } from "./links.js";
import type { SourceIndex } from "./source-index.js";

/** The sentence with a letter in place of each character of its inline code, so that offsets stay the same. */
export const withCodeMasked = (sentence: Sentence): string =>
  piecesOf(sentence)
    .map(({ text, mark }) => (mark?.kind === "code" ? "c".repeat(text.length) : text))
    .join("");

/** Readers type inline code as they see it, so the cited passages must have it letter for letter. */
export function inlineCodeProblems({ marks = [], cites }: Sentence, passages: string[]): string[] {
  const cited = cites.map((number) => (passages[number - 1] ?? "").replace(/\s+/g, " "));
  // A backslash is an escape in a passage's prose, and itself in its code.
  const readings = cited.flatMap((passage) => [passage, withoutEscapes(passage)]);
  const isInSource = (code: string) => readings.some((passage) => placesOf(code, passage).length > 0);
  return marks
    .filter(({ kind, words }) => kind === "code" && !isInSource(words))
    .map(({ words }) => `The cited passages do not have the code ${oneLine(words, 200)} letter for letter.`);
}

function isAddressInSource(address: string, source: SourceIndex, everyPassage: number[]): boolean {
  const isWebAddress = address.match(WEB_ADDRESS)?.[0] === address;
  const facts: Fact[] = [];
  extractLinks(address, facts);
  return isWebAddress && source.unbacked(facts, everyPassage).length === 0;
}

export function linkProblems(sentence: Sentence, source: SourceIndex, everyPassage: number[], earlier: string[]) {
  return linksIn(sentence)
    .filter(({ address }) => !earlier.includes(address) && !isAddressInSource(address, source, everyPassage))
    .map(({ address }) => `The link to ${oneLine(address, 200)} is neither in the source nor to an earlier post.`);
}
