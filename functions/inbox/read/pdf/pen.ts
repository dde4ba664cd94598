import { IDENTITY, type Matrix, type Point, placed, times } from "../areas.js";

/** How text is set. It is saved and restored with the rest of the graphics state. */
export const TYPE = { size: 0, unit: 0.001, letterGap: 0, wordGap: 0, stretch: 1, leading: 0, rise: 0 };

/** A glyph, or a step back in thousandths of the font size. */
export type Glyph = number | { unicode: string; width: number; isSpace: boolean; vmetric?: number[] };

export interface Placed {
  text: string;
  /** The ends of its baseline. */
  ends: Point[];
  /** Two points within it, which a rule through the letter does not both hit. */
  core: [Point, Point];
  /** The middle of its baseline, and the step from there up to the height of its font. */
  foot: Point;
  up: Point;
}

export const placeOf = ({ text, core }: Placed): string => `${text} ${core[0].map((at) => Math.round(at / 4))}`;

/** Follows where each glyph lands. */
export class Pen {
  private line = IDENTITY;
  private at = IDENTITY;

  moveTo(matrix?: ArrayLike<number>): void {
    this.at = this.line = times(IDENTITY, matrix);
  }

  nextLine(x: number, y: number): void {
    this.moveTo(times(this.line, [1, 0, 0, 1, x, y]));
  }

  write(glyphs: Glyph[], type: typeof TYPE & { vertical?: boolean }, page: Matrix): Placed[] {
    const { size, unit, letterGap, wordGap, stretch, rise, vertical } = type;
    const matrix = times(times(page, this.at), [stretch, 0, 0, 1, 0, rise]);
    const written: Placed[] = [];
    let along = 0;
    for (const glyph of glyphs) {
      if (typeof glyph === "number") along -= (glyph * size) / 1000;
      else {
        const width = (vertical ? (glyph.vmetric?.[0] ?? -glyph.width) : glyph.width) * size * unit;
        const point = (part: number, height: number) =>
          vertical
            ? placed(matrix, (height - 0.3) * size, along + part * width)
            : placed(matrix, along + part * width, height * size);
        const base = vertical ? 0.3 : 0;
        const core: Placed["core"] = [point(0.35, 0.15), point(0.65, 0.45)];
        const foot = point(0.5, 0);
        const head = point(0.5, 1);
        const up: Point = [head[0] - foot[0], head[1] - foot[1]];
        written.push({ text: glyph.unicode, ends: [point(0, base), point(1, base)], core, foot, up });
        along += width + letterGap + (glyph.isSpace ? wordGap : 0);
      }
    }
    this.at = times(this.at, vertical ? [1, 0, 0, 1, 0, along] : [1, 0, 0, 1, along * stretch, 0]);
    return written;
  }
}
