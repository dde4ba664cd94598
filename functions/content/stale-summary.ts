// After an edit of a post's text, its title and description may still say what the text no longer does.

import { withoutComments } from "./comments.js";
import { asDescription } from "./description.js";
import { paragraphsOf } from "./markdown.js";

/** A figure such as 2.5, a word, or one character of a script without spaces. */
const WORD = /\p{N}+(?:[.,:]\p{N}+)*|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}]+/gu;
/** Shorter words come and go with any rewording. */
const MIN_TELLING_WORD = 4;

const wordsIn = (text: string): string[] => text.normalize().toLowerCase().match(WORD) ?? [];
const shownParagraphsOf = (markdown: string) => paragraphsOf(withoutComments(markdown));
const wordsOfBody = (markdown: string) => wordsIn(shownParagraphsOf(markdown).join("\n"));
const isFigure = (word: string) => /\p{N}/u.test(word);
const holds = (words: string[], part: string[]) => ` ${words.join(" ")} `.includes(` ${part.join(" ")} `);

/** Whether a description is a passage of this body. */
export const isTakenFrom = (description: string, body: string): boolean =>
  wordsIn(description).length > 0 && holds(wordsOfBody(body), wordsIn(description));

/** A description that was taken from the text, taken again from the paragraph that is now most like it. */
export function descriptionFollowing(description: string, body: string): string {
  if (isTakenFrom(description, body)) return description;
  const wanted = new Set(wordsIn(description));
  const likeness = (text: string) => new Set(wordsIn(text).filter((word) => wanted.has(word))).size;
  const [likest = ""] = shownParagraphsOf(body).sort((a, b) => likeness(b) - likeness(a));
  return asDescription(likest);
}

/** The words that tell something, and each figure with the word on either side: "8" may stay while "8 kg" goes. */
function claimsIn(words: string[]): Set<string> {
  const claims = new Set(words.filter((word) => isFigure(word) || word.length >= MIN_TELLING_WORD));
  for (const [index, word] of words.entries()) {
    const next = words[index + 1];
    if (next && (isFigure(word) || isFigure(next))) claims.add(`${word} ${next}`);
  }
  return claims;
}

/** Such as "8 kg", where the body now counts only other numbers of kg. That shows even if the old body is not known. */
function contradictedIn(summary: string[], body: string[]): string[] {
  const amountsIn = (words: string[]) =>
    words.flatMap((figure, index) => {
      const unit = words[index + 1];
      return unit && isFigure(figure) && !isFigure(unit) ? [{ figure, unit }] : [];
    });
  const inBody = amountsIn(body);
  const contradicted = amountsIn(summary).filter(({ figure, unit }) => {
    const figures = inBody.filter((amount) => amount.unit === unit).map((amount) => amount.figure);
    return figures.length > 0 && !figures.includes(figure);
  });
  return contradicted.map(({ figure, unit }) => `${figure} ${unit}`);
}

/** What a title or description shares with the old body and not with the new one. The longest comes first. */
export function leftOverIn(summary: string, oldBody: string, newBody: string): string[] {
  const [summaryWords, newWords] = [wordsIn(summary), wordsOfBody(newBody)];
  const [before, after] = [claimsIn(wordsOfBody(oldBody)), claimsIn(newWords)];
  const leftOver = [...claimsIn(summaryWords)].filter((claim) => before.has(claim) && !after.has(claim));
  return [...leftOver, ...contradictedIn(summaryWords, newWords)].sort((a, b) => b.length - a.length);
}
