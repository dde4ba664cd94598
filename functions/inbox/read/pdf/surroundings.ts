// Works out what was painted under and over each letter of a page.
import type { Point } from "../areas.js";
import { alike, type Colour, WHITE } from "../colours.js";
import type { Letter, Shape } from "./drawn.js";

/** One of the points at which a letter is tested. */
export interface Spot {
  point: Point;
  /** How many shapes were painted before the letter. */
  after: number;
  ground: Colour;
  /** Something opaque was painted over it. */
  isCovered: boolean;
  /** A picture shows here, whether it lies under the letter or over it. */
  isInPicture: boolean;
}

/** The page is cut into bands of so many points, so that a shape is only tested against the spots near it. */
const BAND_HEIGHT = 8;
/** The work of passing over a spot that lies beside a shape. */
const WORK_PER_SPOT = 1 / 8;

const bandOf = (y: number) => Math.floor(y / BAND_HEIGHT);

function byBand(spots: Spot[]): Map<number, Spot[]> {
  const bands = new Map<number, Spot[]>();
  for (const spot of spots) {
    const band = bandOf(spot.point[1]);
    const others = bands.get(band);
    if (others) others.push(spot);
    else bands.set(band, [spot]);
  }
  return bands;
}

function paintSpot(spot: Spot, { colour, opaque, picture }: Shape, isUnderLetter: boolean): void {
  if (isUnderLetter) {
    // The mixture of see-through paint with another colour is not worked out.
    const isKnown = opaque || alike(colour, spot.ground);
    spot.ground = isKnown ? colour : undefined;
  } else if (opaque) {
    spot.isCovered = true;
  }
  if (picture) spot.isInPicture = true;
  else if (opaque) spot.isInPicture = false;
}

/** The spots of each letter, after all the shapes have been painted. */
export function spotsOf(letters: Letter[], shapes: Shape[], spend: (work: number) => void): Spot[][] {
  const spots = letters.map(({ core, after }) =>
    core.map((point): Spot => ({ point, after, ground: WHITE, isCovered: false, isInPicture: false })),
  );
  if (shapes.length === 0) return spots;
  const bands = byBand(spots.flat());
  for (const [index, shape] of shapes.entries()) {
    const [left, bottom, right, top] = shape.area.box;
    for (let band = bandOf(bottom); band <= bandOf(top); band++) {
      const nearby = bands.get(band) ?? [];
      spend(1 + nearby.length * WORK_PER_SPOT);
      for (const spot of nearby) {
        const x = spot.point[0];
        if (x < left || x > right) continue;
        spend(shape.area.size);
        if (shape.area.holds(spot.point)) paintSpot(spot, shape, index < spot.after);
      }
    }
  }
  return spots;
}
