// PDF has no struck-out text, only a line that happens to be drawn through some.
import { boxOf, type Point, THINNEST } from "../areas.js";
import { BoxIndex } from "../box-index.js";
import { alike } from "../colours.js";
import type { Letter, Shape, Stroke } from "./drawn.js";

// These are parts of the font size. An underline is below 0, and the line above's underline is beyond 0.8.
const LOWEST = 0.15;
const HIGHEST = 0.55;
const THICKEST = 0.3;
/** How far a strike may reach beyond its text. A rule of a table or chart goes on much further. */
const OVERHANG = 1.5;
/** The sine of the largest angle between a strike and its text. */
const STEEPEST = 0.2;
const CORNERS_OF_CLOSED_BOX = 5;

const minus = ([x1, y1]: Point, [x0, y0]: Point): Point => [x1 - x0, y1 - y0];
const cross = ([x0, y0]: Point, [x1, y1]: Point) => x0 * y1 - y0 * x1;
const dot = ([x0, y0]: Point, [x1, y1]: Point) => x0 * x1 + y0 * y1;
const distance = (a: Point, b: Point) => Math.hypot(...minus(a, b));

/** The line that an outline comes down to, if it is much longer than it is thick. */
export function lineAlong(outline: Point[], pen: number): Pick<Stroke, "from" | "to" | "thickness"> | undefined {
  const farthestFrom = (start: Point) =>
    outline.reduce((best, point) => (distance(point, start) > distance(best, start) ? point : best), start);
  const oneEnd = farthestFrom(outline[0] ?? [0, 0]);
  const otherEnd = farthestFrom(oneEnd);
  // The farthest corners of a box give its diagonal, but its line runs between the middles of its short sides.
  const isBox = pen === 0 && outline.length <= CORNERS_OF_CLOSED_BOX;
  const middleNear = (end: Point, other: Point): Point => {
    const [left, bottom, right, top] = boxOf(outline.filter((point) => distance(point, end) < distance(point, other)));
    return [(left + right) / 2, (bottom + top) / 2];
  };
  const from = isBox ? middleNear(otherEnd, oneEnd) : otherEnd;
  const to = isBox ? middleNear(oneEnd, otherEnd) : oneEnd;
  const length = distance(from, to);
  const offsets = outline.map((point) => Math.abs(cross(minus(to, from), minus(point, from))) / length);
  const thickness = pen + (isBox ? 2 : 1) * offsets.reduce((most, offset) => Math.max(most, offset), 0);
  return length > Math.max(THINNEST, 2 * thickness) ? { from, to, thickness } : undefined;
}

/** Where a stroke runs through the middle of a letter, and how far along the stroke that is. */
function crossing(stroke: Stroke, { foot, up }: Letter): { point: Point; along: number } | undefined {
  const size = Math.hypot(...up);
  const direction = minus(stroke.to, stroke.from);
  const length = Math.hypot(...direction);
  const height = cross(direction, minus(stroke.from, foot)) / cross(direction, up);
  if (!(height >= LOWEST && height <= HIGHEST) || stroke.thickness > THICKEST * size) return undefined;
  const point: Point = [foot[0] + height * up[0], foot[1] + height * up[1]];
  const along = dot(direction, minus(point, stroke.from)) / length;
  return along >= 0 && along <= length ? { point, along } : undefined;
}

function runsAlong(stroke: Stroke, { ends: [start = [0, 0], end = [0, 0]] }: Letter): boolean {
  const lengths = distance(stroke.from, stroke.to) * distance(start, end);
  return Math.abs(cross(minus(stroke.to, stroke.from), minus(end, start))) <= STEEPEST * lengths;
}

/** Whether a stroke starts and ends with the letters that it crosses, give or take a little. */
function fitsText(stroke: Stroke, crossed: { letter: Letter; along: number }[]): boolean {
  const length = distance(stroke.from, stroke.to);
  const first = crossed.reduce((least, { along }) => Math.min(least, along), length);
  const last = crossed.reduce((most, { along }) => Math.max(most, along), 0);
  const size = crossed.reduce((most, { letter }) => Math.max(most, Math.hypot(...letter.up)), 0);
  return Math.max(first, length - last) <= OVERHANG * size || last - first >= length / 2;
}

/** The letters that a line is drawn through. */
export function struckLetters(
  { letters, strokes, shapes }: { letters: Letter[]; strokes: Stroke[]; shapes: Shape[] },
  spend: (work: number) => void,
): Set<Letter> {
  const struck = new Set<Letter>();
  if (strokes.length === 0) return struck;
  const bodyOf = ({ foot, up }: Letter) => boxOf([foot, [foot[0] + HIGHEST * up[0], foot[1] + HIGHEST * up[1]]]);
  const numbered = letters.map((letter, order) => ({ letter, order }));
  const lettersNear = new BoxIndex(numbered, ({ letter }) => bodyOf(letter), spend);
  const opaque = shapes.map((shape, order) => ({ ...shape, order })).filter((shape) => shape.opaque);
  const shapesNear = new BoxIndex(opaque, ({ area }) => area.box, spend);

  // A diagram's label has a box behind it, which interrupts the line that the label stands on.
  const isPaintedOver = (stroke: Stroke, point: Point) =>
    shapesNear.touching(boxOf([point])).some(({ area, order }) => {
      spend(area.size);
      return order >= stroke.after && area.holds(point);
    });

  for (const stroke of strokes) {
    const crossed = lettersNear.touching(boxOf([stroke.from, stroke.to])).flatMap(({ letter, order }) => {
      const place = runsAlong(stroke, letter) ? crossing(stroke, letter) : undefined;
      if (!place) return [];
      // Behind the text, a line of another colour is part of the background.
      const isBackground = order >= stroke.afterLetters && !letter.inks.some((ink) => alike(ink, stroke.colour));
      return isBackground || isPaintedOver(stroke, place.point) ? [] : [{ letter, along: place.along }];
    });
    if (fitsText(stroke, crossed)) for (const { letter } of crossed) struck.add(letter);
  }
  return struck;
}

/** The letters that StrikeOut annotations mark, whatever line they draw. */
export function markedAsStruck(
  letters: Letter[],
  annotations: { subtype: string; quadPoints?: ArrayLike<number> | null }[],
  spend: (work: number) => void,
): Letter[] {
  const marks = annotations.filter(({ subtype }) => subtype === "StrikeOut");
  if (marks.length === 0) return [];
  const middleOf = ({ foot, up }: Letter): Point => [foot[0] + 0.3 * up[0], foot[1] + 0.3 * up[1]];
  const lettersNear = new BoxIndex(letters, (letter) => boxOf([middleOf(letter)]), spend);
  return marks.flatMap(({ quadPoints }) => {
    const numbers = Array.from(quadPoints ?? []);
    const corners = numbers.flatMap((x, at): Point[] => (at % 2 === 0 ? [[x, numbers[at + 1] ?? 0]] : []));
    // Four corners enclose the marked part of each line.
    const boxes = corners.flatMap((_, at) => (at % 4 === 0 ? [boxOf(corners.slice(at, at + 4))] : []));
    return boxes.flatMap((box) => lettersNear.touching(box));
  });
}
