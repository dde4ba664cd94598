// PDF.js turns right-to-left text round letter by letter, and so swaps the letters of a ligature such as لا.
import type { Letter } from "./drawn.js";
import { glyphsByPiece } from "./matching.js";
import type { Piece } from "./piece.js";
import { RIGHT_TO_LEFT_LETTER } from "./right-to-left.js";

const rightToLeftIn = (text: string): string[] => text.match(RIGHT_TO_LEFT_LETTER) ?? [];
const isLigature = ({ text }: Letter) => text.length > 1 && rightToLeftIn(text).length === text.length;

/** Changes both `letters` and `pieces`, so that they still match. */
export function mendLigatures(letters: Letter[], pieces: Piece[]): void {
  if (!letters.some(isLigature)) return;
  for (const [piece, repeated] of glyphsByPiece(pieces, letters)) {
    const glyphs = [...new Set(repeated)];
    const turnedByLetter = glyphs.flatMap(({ text }) => rightToLeftIn(text)).reverse();
    if (turnedByLetter.join("") !== rightToLeftIn(piece.text).join("")) continue;
    const turnedByGlyph = glyphs.toReversed().flatMap(({ text }) => rightToLeftIn(text));
    let at = 0;
    piece.text = piece.text.replace(RIGHT_TO_LEFT_LETTER, (letter) => turnedByGlyph[at++] ?? letter);
    for (const glyph of glyphs.filter(isLigature)) glyph.text = [...glyph.text].reverse().join("");
  }
}
