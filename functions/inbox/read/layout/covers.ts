// Decides which text lies under a shape or picture, given only estimates of where the text is.
import { type Area, type Box, boxOf, type Point } from "../areas.js";
import { BoxIndex } from "../box-index.js";
import { alike, BLACK, type Colour } from "../colours.js";
import { budget, MAX_CHARACTERS } from "../limits.js";
import type { Letter } from "./typeset.js";

const MOST_WORK = 30_000_000;

export type Spend = (work?: number) => void;
export const layoutBudget = (): Spend => budget(MOST_WORK, "crowded");
/** Text is counted before it is laid out, which takes far more memory than the text itself. */
export const textBudget = (): Spend => budget(2 * MAX_CHARACTERS, "tooLong");

export interface Fill {
  /** Undefined unless it is one opaque colour. */
  colour: Colour;
  /** Asked only if there is text under it, since a picture has to be unpacked to tell. */
  isOpaque(): Promise<boolean>;
}

export const opaqueFill = (colour?: Colour): Fill => ({ colour, isOpaque: async () => true });
export const SEE_THROUGH: Fill = { colour: undefined, isOpaque: async () => false };

export interface Cover {
  area: Area;
  fill: Fill;
  /** It hides letters of a lower level. */
  level: number;
  hasText: boolean;
  /** Set on a worksheet, where the rows leave no doubt about which line it is on. */
  isExact?: boolean;
}

/** One estimate of where the letters and covers are. Every estimate has the same covers, in the same order. */
export interface Estimate<Reading> {
  letters: (Letter<Reading> & { level: number })[];
  covers: BoxIndex<Cover & { id: number }>;
}

export const indexCovers = (covers: Cover[], spend: Spend): Estimate<unknown>["covers"] =>
  new BoxIndex(
    covers.map((cover, id) => ({ ...cover, id })),
    ({ area }) => area.box,
    spend,
  );

const sizeOf = ([left, top, right, bottom]: Box) => ({ width: right - left, height: bottom - top });

/** Anything thinner, as a part of the font size, is a rule. */
const THINNEST_COVER = 0.55;
const HIGHEST_BAR = 3.5;

/** An empty strip of a line or two is how people hide words. */
function isBarFor(fontSize: number, { area, hasText }: Cover): boolean {
  const { width, height } = sizeOf(area.box);
  return !hasText && width > 1.2 * height && height <= HIGHEST_BAR * fontSize;
}

/** Whether a cover is a black bar, which has hardly any other use than to hide words. */
export function isBlackBar({ area, fill, hasText }: Omit<Cover, "level">): boolean {
  const { width, height } = sizeOf(area.box);
  return !hasText && alike(fill.colour, BLACK) && width > height && height >= 7 && height <= 40;
}

const above = ({ foot: [x, y], size }: Letter<unknown>, height: number): Point => [x, y - height * size];
export const middleOf = (letter: Letter<unknown>): Point => above(letter, 0.3);
export const bodyOf = (letter: Letter<unknown>): Box => boxOf([letter.foot, above(letter, 0.6)]);

function hides(cover: Cover, letter: Letter<unknown>): boolean {
  const { width, height } = sizeOf(cover.area.box);
  if (Math.min(width, height) < THINNEST_COVER * letter.size) return false;
  // A bar must not slip between two lines because they are estimated a little too high or low.
  const mayHaveSlipped = isBarFor(letter.size, cover) && !cover.isExact;
  const points = mayHaveSlipped ? [above(letter, 0), above(letter, 0.6)] : [middleOf(letter)];
  return points.some(cover.area.holds);
}

/**
 * The text that is hidden. A bar counts if any estimate puts text under it, and another cover only if all do,
 * as text often ends just short of a picture. A cover that counts takes all the text that may be under it.
 */
export async function coveredText<Reading>(estimates: Estimate<Reading>[], spend: Spend): Promise<Set<Reading>> {
  const findings = new Map<number, { fill: Fill; isBar: boolean; estimates: Set<number>; under: Set<Reading> }>();
  for (const [estimate, { letters, covers }] of estimates.entries()) {
    for (const letter of letters) {
      for (const cover of covers.touching(bodyOf(letter))) {
        if (cover.level <= letter.level) continue;
        spend(cover.area.size);
        if (!hides(cover, letter)) continue;
        const finding = findings.get(cover.id) ?? {
          fill: cover.fill,
          isBar: false,
          estimates: new Set(),
          under: new Set(),
        };
        finding.isBar ||= isBarFor(letter.size, cover);
        finding.estimates.add(estimate);
        finding.under.add(letter.source);
        findings.set(cover.id, finding);
      }
    }
  }

  const covered = new Set<Reading>();
  for (const finding of findings.values()) {
    const counts = finding.isBar || finding.estimates.size === estimates.length;
    if (counts && (await finding.fill.isOpaque())) for (const source of finding.under) covered.add(source);
  }
  return covered;
}
