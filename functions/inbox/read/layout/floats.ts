// Checks a word processor's file for the text and pictures that its floating shapes hide.
import { boxOf } from "../areas.js";
import { BoxIndex } from "../box-index.js";
import { alike, WHITE } from "../colours.js";
import { refusal } from "../limits.js";
import { bodyOf, coveredText, type Estimate, indexCovers, isBlackBar, layoutBudget, middleOf } from "./covers.js";
import { type Concealments, concealmentsAmong, whenAsked } from "./figures.js";
import type { Section } from "./flow.js";
import { GUESSES } from "./fonts.js";
import { BODY_LEVEL, Galley } from "./galley.js";

/**
 * Refuses a file with text under a shape or picture: lines break differently from one program to the next,
 * so the file does not say which words are hidden. Returns the text that stands on a shape and not on the page.
 */
export async function checkFloats<Reading>(sections: Section<Reading>[]): Promise<Set<Reading>> {
  const spend = layoutBudget();
  const estimates: Estimate<Reading>[] = [];
  const onShapes = new Set<Reading>();
  for (const guess of GUESSES) {
    const galley = new Galley(sections, guess, spend);
    if (galley.covers.length === 0) return onShapes;
    if (galley.covers.some((cover) => cover.layer === "front" && isBlackBar(cover))) throw refusal("blackBar");

    const clearings = new BoxIndex(galley.clearings, (box) => box, spend);
    const covers = indexCovers(galley.covers, spend);
    const letters = galley.letters.filter(
      (letter) => letter.level !== BODY_LEVEL || clearings.touching(bodyOf(letter)).length === 0,
    );
    estimates.push({ letters, covers });

    for (const letter of galley.letters) {
      if (letter.level !== BODY_LEVEL || onShapes.has(letter.source)) continue;
      const behind = covers.touching(boxOf([middleOf(letter)])).filter(({ level }) => level < BODY_LEVEL);
      if (behind.some(({ fill }) => !alike(fill.colour, WHITE))) onShapes.add(letter.source);
    }
  }
  if ((await coveredText(estimates, spend)).size > 0) throw refusal("covered");
  return onShapes;
}

/** In a word processor's file, a picture counts as covered if it is by any estimate. */
export function concealmentsInFlow<Source>(sectionsOf: () => Section<Source>[]): Concealments<Source> {
  return whenAsked((spend) => {
    const sections = sectionsOf();
    return GUESSES.map((guess) => concealmentsAmong(new Galley(sections, guess, spend, "pictures").figures, spend));
  });
}
