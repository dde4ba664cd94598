// Hebrew, Arabic and Persian lines are often drawn from the left, letter by letter.
import { byLine, CELL_GAP, type Piece, WORD_GAP } from "./piece.js";

export const RIGHT_TO_LEFT_LETTER = /[\u05d0-\u05ea\u0621-\u065f\u066e-\u06ef\ufb1d-\ufdff\ufe70-\ufefc]/g;
const LATIN_LETTER = /[a-z]/gi;
/** The shapes that a letter takes at the start, middle or end of a word, and ligatures. */
const PRESENTATION_FORM = /[\ufb1d-\ufefc]/g;
/** As a part of the font size. */
const LEAST_RISE = 0.15;

const count = (text: string, letter: RegExp) => text.match(letter)?.length ?? 0;
const withPlainLetters = (text: string) => text.replace(PRESENTATION_FORM, (form) => form.normalize("NFKC"));

/** As a part of the font size. */
const gapBetween = (left: Piece, right: Piece) => (right.x - left.x - left.width) / right.size;

const isRaised = (piece: Piece, beside: Piece) =>
  piece.size < beside.size && piece.y < beside.y - LEAST_RISE * beside.size;
const raisedDigits = (text: string) => text.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));

/** Whether two pieces belong to one figure or Latin phrase, which runs from the left even in a right-to-left line. */
function runsOnToTheRight(left: Piece, right: Piece): boolean {
  const gap = gapBetween(left, right);
  const isNear = gap < CELL_GAP;
  if (!isNear || count(left.text + right.text, RIGHT_TO_LEFT_LETTER) > 0) return false;
  // A raised figure on the left is the mark of a footnote, and follows what is on its right.
  if (isRaised(left, right)) return false;
  const isWordOrFigure = /[\p{L}\p{N}]/u.test(left.text);
  // Figures with a space between them follow the direction of the line.
  const isSeparateFigure = gap > WORD_GAP && count(right.text, LATIN_LETTER) === 0;
  return isWordOrFigure && !isSeparateFigure;
}

function fromTheRight(line: Piece[]): Piece[] {
  const fromTheLeft = line.filter(({ text }) => text.trim()).sort((a, b) => a.x - b.x);
  const runs: Piece[] = [];
  for (const piece of fromTheLeft) {
    const last = runs.at(-1);
    if (last && runsOnToTheRight(last, piece)) {
      const space = gapBetween(last, piece) > WORD_GAP ? " " : "";
      last.text += space + (isRaised(piece, last) ? raisedDigits(piece.text) : piece.text);
      last.width = piece.x + piece.width - last.x;
    } else {
      runs.push({ ...piece, text: withPlainLetters(piece.text) });
    }
  }
  return runs.reverse();
}

function isRightToLeft(line: Piece[]): boolean {
  const text = line.map((piece) => piece.text).join("");
  return count(text, RIGHT_TO_LEFT_LETTER) > count(text, LATIN_LETTER);
}

export function inReadingOrder(pieces: Piece[]): Piece[] {
  return byLine(pieces).flatMap((line) => (isRightToLeft(line) ? fromTheRight(line) : line));
}
