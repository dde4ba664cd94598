// PDF.js gives a page's drawing and its text separately. This finds the glyphs that each piece of text was drawn with.
import { lettersOf } from "./blanking.js";
import type { Letter } from "./drawn.js";
import type { Piece } from "./piece.js";

/**
 * For each piece, as many glyphs as it has letters, so a ligature stands there once for each of its letters.
 * They are only counted off. Callers check that they spell the piece.
 */
export function glyphsByPiece(pieces: Piece[], letters: Letter[]): Map<Piece, Letter[]> {
  const drawn = letters.flatMap((letter) => lettersOf(letter.text).map(() => letter));
  const glyphs = new Map<Piece, Letter[]>();
  let at = 0;
  for (const piece of pieces) {
    const end = at + lettersOf(piece.text).length;
    glyphs.set(piece, drawn.slice(at, end));
    at = end;
  }
  return glyphs;
}
