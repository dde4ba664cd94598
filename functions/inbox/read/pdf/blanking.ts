// Takes hidden letters out of a page's pieces of text.
import { withWholeFigures } from "../unseen.js";
import { CELL_GAP, LINE_GAP, type Piece, WORD_GAP } from "./piece.js";
import { withSignsInPlace } from "./strays.js";

/** What a glyph or a piece of text comes down to, so that the two can be matched: ﬁ is f and i, a space is nothing. */
export const lettersOf = (text: string): string[] =>
  /^[!-~]$/.test(text) ? [text] : [...text.normalize("NFKD").replace(/[\s\p{Cf}]/gu, "")];

/** From a flag for each of `lettersOf(text)`, one for each code unit of the text. */
function byCodeUnit(text: string, hidden: boolean[]): boolean[] {
  let at = 0;
  return [...text].flatMap((character) => {
    const from = at;
    at += lettersOf(character).length;
    return Array<boolean>(character.length).fill(hidden.slice(from, at).includes(true));
  });
}

/** A word with one letter under a picture's edge can still be read. */
function sparingWords(text: string, hidden: boolean[]): boolean[] {
  const spared = [...hidden];
  for (const { 0: word, index: start } of text.matchAll(/\p{Cased}{4,}/gu)) {
    const end = start + word.length;
    if (hidden.slice(start, end).filter(Boolean).length === 1) spared.fill(false, start, end);
  }
  return spared;
}

/** What a reader sees between two pieces: nothing, a space, or a step to another cell or line. */
function gapBetween(before: Piece | undefined, piece: Piece): string {
  if (!before) return "";
  if (before.turn !== piece.turn) return "\n";
  const size = Math.max(before.size, piece.size);
  const gap = Math.abs(piece.x - before.x - before.width);
  if (Math.abs(piece.y - before.y) > LINE_GAP * size || gap > CELL_GAP * size) return "\n";
  return gap > WORD_GAP * size ? " " : "";
}

/** Puts spaces in place of hidden letters. A figure goes whole, even if a change of font splits it into pieces. */
export function blank(pieces: Piece[], hiddenLetters: Map<Piece, boolean[]>): void {
  const written = withSignsInPlace(pieces).filter(({ text }) => text.trim());
  const starts: number[] = [];
  const flags: boolean[][] = [];
  let pageText = "";
  for (const [index, piece] of written.entries()) {
    const gap = gapBetween(written[index - 1], piece);
    starts.push(pageText.length + gap.length);
    flags.push(gap ? [false] : [], sparingWords(piece.text, byCodeUnit(piece.text, hiddenLetters.get(piece) ?? [])));
    pageText += gap + piece.text;
  }
  const hidden = withWholeFigures(pageText, flags.flat());
  for (const [index, piece] of written.entries()) {
    const start = starts[index] ?? 0;
    const text = piece.text.replace(/./gs, (unit, at: number) => (hidden[start + at] ? " " : unit));
    if (text !== piece.text) Object.assign(piece, { text, blanked: true });
  }
}
