import type { Piece } from "./lines.js";

const RIGHT_TO_LEFT = /[\u05d0-\u05ea\u0621-\u065f\u066e-\u06ef\ufb1d-\ufdff\ufe70-\ufefc]/g;
const count = (text: string, letters: RegExp) => text.match(letters)?.length ?? 0;

/** One line from its right end. Figures and Latin words inside it still run from the left. */
function reversed(line: Piece[]): Piece[] {
  const runs: Piece[] = [];
  for (const piece of line.filter(({ text }) => text.trim()).sort((a, b) => a.x - b.x)) {
    const last = runs.at(-1);
    const gap = last ? (piece.x - last.x - last.width) / piece.size : Number.POSITIVE_INFINITY;
    const joins = last && gap < 0.7 && count(last.text + piece.text, RIGHT_TO_LEFT) === 0;
    const spacedFigures = gap > 0.2 && !/[a-z]/i.test(piece.text);
    if (joins && /[\p{L}\p{N}]/u.test(last.text) && !spacedFigures) {
      last.text += (gap > 0.2 ? " " : "") + piece.text;
      last.width = piece.x + piece.width - last.x;
    } else runs.push({ ...piece, text: piece.text.replace(/[\ufb1d-\ufefc]/g, (form) => form.normalize("NFKC")) });
  }
  return runs.reverse();
}

/** Hebrew, Arabic and Persian lines are often drawn from the left, letter by letter. */
export function inReadingOrder(pieces: Piece[]): Piece[] {
  const lines: Piece[][] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (line?.[0] && Math.abs(line[0].y - piece.y) < 0.6 * piece.size) line.push(piece);
    else lines.push([piece]);
  }
  return lines.flatMap((line) => {
    const text = line.map((piece) => piece.text).join("");
    return count(text, RIGHT_TO_LEFT) > count(text, /[a-z]/gi) ? reversed(line) : line;
  });
}
