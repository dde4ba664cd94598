/** A piece of text on a page, in points from the top left. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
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
