// Judges whether the glyphs that name no letter, and were not recovered, make a PDF's text untrustworthy.
import { anyOf } from "../../../platform/patterns.js";
import { UNMAPPED_GLYPH } from "./glyph-names.js";

const GLYPH = `(?:${UNMAPPED_GLYPH.source})`;
const EVERY_GLYPH = new RegExp(GLYPH, "gu");
/** Some such glyphs are harmless, such as bullets and icons: this part of the text, and this many more. */
const TOLERATED = { part: 0.05, count: 10 };

/** The glyph, shown here as ?, may be a sign, a decimal point or a digit. */
const BESIDE_DIGIT = anyOf(
  {
    before: new RegExp(`${GLYPH}\\s?[\\p{Sc}(]?[.,]?\\p{Nd}`, "u"), // ?0.94, ? 12, ?$.50
    after: new RegExp(`\\p{Nd} ?${GLYPH}`, "u"), // 12?, 5 ?g
  },
  "u",
);
const OPENS_LINE = new RegExp(`^(${GLYPH})\\s+(\\p{L})?`, "u");
const PRIVATE_USE = /\p{Co}/u;

/** The glyphs that stand apart at the start of a line, and either are from a font of symbols or also precede words. */
function bulletsOf(lines: string[]): Set<string> {
  const bullets = new Set<string>();
  for (const line of lines) {
    const [, glyph, letter] = OPENS_LINE.exec(line) ?? [];
    if (glyph && (letter || PRIVATE_USE.test(glyph))) bullets.add(glyph);
  }
  return bullets;
}

function hasUnclearFigure(lines: string[]): boolean {
  const bullets = bulletsOf(lines);
  return lines.some((line) => {
    const opening = OPENS_LINE.exec(line)?.[1] ?? "";
    return BESIDE_DIGIT.test(bullets.has(opening) ? line.slice(opening.length) : line);
  });
}

export function isGarbled(lines: string[]): boolean {
  const text = lines.join("");
  const unmapped = text.match(EVERY_GLYPH)?.length ?? 0;
  return unmapped > TOLERATED.part * text.length + TOLERATED.count || hasUnclearFigure(lines);
}
