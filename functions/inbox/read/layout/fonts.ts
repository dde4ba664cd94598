// The fonts are not at hand, so how much room text takes is an estimate. All lengths are in points.

export interface Font {
  size: number;
  face?: string;
  bold?: boolean;
}

/** Text is laid out three times: as tight as it may be, as expected, and as loose as it may be. */
export const GUESSES = [-1, 0, 1] as const;
export type Guess = (typeof GUESSES)[number];

/** How wide a face runs beside Arial, how high its lines are, and by what share the width may be off. */
const FACES = [
  { name: /narrow|condensed/i, width: 0.82, line: 1.17, doubt: 0.08 },
  { name: /calibri|carlito/i, width: 0.91, line: 1.22, doubt: 0.04 },
  { name: /times|liberation serif/i, width: 0.9, line: 1.15, doubt: 0.04 },
  { name: /cambria|caladea/i, width: 0.96, line: 1.17, doubt: 0.05 },
  { name: /^(arial|helvetica|liberation sans)$/i, width: 1, line: 1.15, doubt: 0.04 },
  { name: /verdana|dejavu/i, width: 1.14, line: 1.19, doubt: 0.05 },
];
const OTHER_FACE = { width: 1, line: 1.2, doubt: 0.13 };
const FIXED_PITCH = /courier|consolas|mono\b/i;
const FIXED_WIDTH = 0.6;
const BOLD_WIDENING = 1.06;
const DOUBT_IN_HEIGHT = 0.03;

/** Widths in Arial, as parts of the font size. */
const LETTER_WIDTHS: [RegExp, number][] = [
  [/[ijl'|]/, 0.22],
  [/[\sftI.,:;!/]/, 0.28],
  [/[r()-]/, 0.33],
  [/[cksvxyzJ]/, 0.5],
  [/[mMW%@]/, 0.86],
  [/[w\p{Lu}]/u, 0.7],
  [/[\p{M}\p{Cf}]/u, 0],
  [/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u, 1],
];
const OTHER_LETTER = 0.56;

export interface Measure {
  lineHeight: number;
  widthOf(letter: string): number;
}

export function measureOf({ size, face = "", bold }: Font, guess: Guess): Measure {
  const { width, line, doubt } = FACES.find(({ name }) => name.test(face)) ?? OTHER_FACE;
  const scale = size * width * (bold ? BOLD_WIDENING : 1) * (1 + guess * doubt);
  const isFixed = FIXED_PITCH.test(face);
  const inArial = (letter: string) => LETTER_WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? OTHER_LETTER;
  return {
    lineHeight: size * line * (1 + guess * DOUBT_IN_HEIGHT),
    widthOf: (letter) => (isFixed ? size * FIXED_WIDTH : scale * inArial(letter)),
  };
}
