/** A piece of text on a page, in points from the top left of the page when that is turned so that the text is upright. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** How many quarter turns that takes. The places of pieces with different turns cannot be compared. */
  turn: number;
  page: number;
  pageHeight: number;
  /** Slanted text, such as a watermark, and text that is tagged as an artifact are no content. */
  role: "content" | "artifact" | "slanted" | "illegible";
  /** A table's rule stands between it and the piece before. */
  startsCell?: boolean;
  /** The x of the nearest upright rule to its left. It is only looked for where a cell could start. */
  rule?: number;
  /** Hidden text was replaced with spaces. The room that it took is no gap between columns. */
  blanked?: boolean;
}

// Distances between pieces, as parts of the font size.
/** Pieces that are further above one another than this are on different lines. */
export const LINE_GAP = 0.6;
/** A wider gap than this is a space. */
export const WORD_GAP = 0.2;
/** A wider gap than this starts another cell or column. */
export const CELL_GAP = 0.7;

export const isWritten = ({ text }: Piece): boolean => text.trim() !== "";

/** Cuts pieces, in the order they are drawn, wherever one is not level with the one before. */
export function byLine(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [];
  let previous: Piece | undefined;
  for (const piece of pieces) {
    const reach = LINE_GAP * Math.max(piece.size, previous?.size ?? 0);
    const isLevel = previous?.turn === piece.turn && Math.abs(piece.y - previous.y) < reach;
    if (!previous || (isWritten(piece) && !isLevel)) lines.push([]);
    lines.at(-1)?.push(piece);
    if (!previous || isWritten(piece)) previous = piece;
  }
  return lines;
}
