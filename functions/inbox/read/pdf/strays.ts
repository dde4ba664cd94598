// A sign that the text's font lacks, such as a minus, is often drawn after the rest of its line, into a gap left for it.
import { byLine, CELL_GAP, isWritten, type Piece } from "./piece.js";

/** Neighbours may overlap by this part of the font size. */
const MOST_OVERLAP = 0.15;

const endOf = ({ x, width }: Piece) => x + width;
const takesRoom = (piece: Piece) => isWritten(piece) || piece.blanked === true;

function liesBefore(left: Piece | undefined, right: Piece | undefined): boolean {
  if (!left || !right) return true;
  return endOf(left) <= right.x + MOST_OVERLAP * Math.max(left.size, right.size);
}

/** The pieces that stand free, to the left of one that was drawn before them. Sorted from the left. */
function straysOf(written: Piece[]): Piece[] {
  const late = new Set<Piece>();
  let furthest = -Infinity;
  for (const piece of written) {
    if (piece.x < furthest) late.add(piece);
    furthest = Math.max(furthest, piece.x);
  }
  const fromTheLeft = written.toSorted((a, b) => a.x - b.x);
  const standsFree = (piece: Piece, index: number) =>
    liesBefore(fromTheLeft[index - 1], piece) && liesBefore(piece, fromTheLeft[index + 1]);
  // A line whose cells are merely drawn in another order, such as a label on the right first, keeps that order.
  const fillsGap = fromTheLeft.some((piece, index) => {
    const left = fromTheLeft[index - 1];
    return left && late.has(left) !== late.has(piece) && piece.x - endOf(left) < CELL_GAP * piece.size;
  });
  return fillsGap ? fromTheLeft.filter((piece, index) => late.has(piece) && standsFree(piece, index)) : [];
}

/** One line's pieces, with each stray in its place. */
function withStraysInPlace(line: Piece[]): Piece[] {
  const strays = straysOf(line.filter(takesRoom));
  if (strays.length === 0) return line;
  const isStray = new Set(strays);
  // PDF.js saw the gaps before they were filled, so its spaces no longer hold. The gaps that are left show them.
  const others = line.filter((piece) => !isStray.has(piece) && takesRoom(piece));
  const ordered: Piece[] = [];
  let placed = 0;
  for (const piece of others) {
    for (let stray = strays[placed]; stray && stray.x < piece.x; stray = strays[++placed]) ordered.push(stray);
    ordered.push(piece);
  }
  return [...ordered, ...strays.slice(placed)];
}

export const withSignsInPlace = (pieces: Piece[]): Piece[] => byLine(pieces).flatMap(withStraysInPlace);
