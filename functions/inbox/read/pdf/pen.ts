// Follows where on the page each glyph lands.
import { IDENTITY, type Matrix, type Point, placed, times } from "../areas.js";
import { type NamedGlyphs, recoveredText } from "./glyph-names.js";

/** How text is set. It is saved and restored with the rest of the graphics state. */
export interface TextState {
  font: NamedGlyphs;
  size: number;
  /** What the font measures its glyphs in, as a part of its size. */
  unit: number;
  vertical?: boolean;
  letterGap: number;
  wordGap: number;
  stretch: number;
  /** The step from one line to the next. */
  leading: number;
  rise: number;
}

export const DEFAULT_TEXT_STATE: TextState = {
  font: {},
  size: 0,
  unit: 0.001,
  vertical: false,
  letterGap: 0,
  wordGap: 0,
  stretch: 1,
  leading: 0,
  rise: 0,
};

interface Glyph {
  unicode: string;
  originalCharCode: number;
  width: number;
  isSpace: boolean;
  /** In vertical text, the first of these is the step to the next glyph. */
  vmetric?: number[];
}

export interface Placed {
  text: string;
  /** What it shows, if `text` does not say and that could be found out. */
  recovered?: string;
  /** The ends of its baseline. */
  ends: [Point, Point];
  /** Two points within it, which a rule through the letter does not both hit. */
  core: [Point, Point];
  /** The middle of its baseline, and the step from there up to the height of its font. */
  foot: Point;
  up: Point;
}

/** The height of the middle of a small letter, as a part of the font size. Vertical text is centred on its line. */
const MIDDLE = 0.3;
/** Letters that are on the same square of so many points count as in the same place. */
const GRID = 4;

/** A key that is the same for a letter that is drawn twice in one place. */
export function placeOf({ text, core }: Placed): string {
  const [x, y] = core[0];
  return `${text} ${Math.round(x / GRID)},${Math.round(y / GRID)}`;
}

function advanceOf(glyph: Glyph, { vertical, size, unit }: TextState): number {
  const inFontUnits = vertical ? (glyph.vmetric?.[0] ?? -glyph.width) : glyph.width;
  return inFontUnits * size * unit;
}

/** Places a glyph that starts `along` its line and takes up `advance` of it. */
function place(text: string, along: number, advance: number, { vertical, size }: TextState, matrix: Matrix): Placed {
  /** From a part of the glyph's advance and a part of the font size. */
  const point = (forward: number, height: number) =>
    vertical
      ? placed(matrix, (height - MIDDLE) * size, along + forward * advance)
      : placed(matrix, along + forward * advance, height * size);
  const baseline = vertical ? MIDDLE : 0;
  const foot = point(0.5, 0);
  const head = point(0.5, 1);
  return {
    text,
    ends: [point(0, baseline), point(1, baseline)],
    core: [point(0.35, 0.15), point(0.65, 0.45)],
    foot,
    up: [head[0] - foot[0], head[1] - foot[1]],
  };
}

export const distance = (from: Point, to: Point): number => Math.hypot(to[0] - from[0], to[1] - from[1]);

const moved = (matrix: Matrix, x: number, y: number) => times(matrix, [1, 0, 0, 1, x, y]);

export class Pen {
  private lineStart = IDENTITY;
  private position = IDENTITY;

  moveTo(matrix?: ArrayLike<number>): void {
    this.lineStart = times(IDENTITY, matrix);
    this.position = this.lineStart;
  }

  nextLine(x: number, y: number): void {
    this.moveTo(moved(this.lineStart, x, y));
  }

  /** A number among the glyphs is a step back, in thousandths of the font size. */
  write(glyphs: (Glyph | number)[], state: TextState, toPage: Matrix): Placed[] {
    const { size, letterGap, wordGap, stretch, rise, vertical } = state;
    const matrix = times(times(toPage, this.position), [stretch, 0, 0, 1, 0, rise]);
    const written: Placed[] = [];
    let along = 0;
    for (const glyph of glyphs) {
      if (typeof glyph === "number") {
        along -= (glyph * size) / 1000;
        continue;
      }
      const advance = advanceOf(glyph, state);
      const letter = place(glyph.unicode, along, advance, state, matrix);
      letter.recovered = recoveredText(glyph.unicode, glyph.originalCharCode, state.font);
      written.push(letter);
      along += advance + letterGap + (glyph.isSpace ? wordGap : 0);
    }
    this.position = vertical ? moved(this.position, 0, along) : moved(this.position, along * stretch, 0);
    return written;
  }
}
