export type Point = [x: number, y: number];
export type Matrix = [number, number, number, number, number, number];
/** The least x and y, then the greatest. */
export type Box = [number, number, number, number];
type Numbers = ArrayLike<number>;

/** A part of the page. `size` is the work of one test. */
export interface Area {
  box: Box;
  size: number;
  holds(point: Point): boolean;
}

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
/** In points. Anything thinner is a rule, and hides nothing. */
export const THINNEST = 2;

/** A path is a list of numbers: for each step its kind, and then the x and y of each of its points. */
const STEP = { move: 0, line: 1, cubicCurve: 2, quadraticCurve: 3, close: 4 };
const POINTS_IN_STEP = { [STEP.move]: 1, [STEP.line]: 1, [STEP.cubicCurve]: 3, [STEP.quadraticCurve]: 2 };

/** Where a matrix puts a point. */
export const placed = ([a, b, c, d, e, f]: Matrix, x: number, y: number): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

/** The matrix that applies `inner` and then `outer`. */
export function times(outer: Matrix, inner: Numbers | null | undefined): Matrix {
  const [a, b, c, d, e, f] = Array.from(inner ?? IDENTITY) as Matrix;
  const withoutMove: Matrix = [outer[0], outer[1], outer[2], outer[3], 0, 0];
  return [...placed(withoutMove, a, b), ...placed(withoutMove, c, d), ...placed(outer, e, f)];
}

export function boxOf(points: Point[]): Box {
  let left = Infinity;
  let bottom = Infinity;
  let right = -Infinity;
  let top = -Infinity;
  for (const [x, y] of points) {
    left = Math.min(left, x);
    bottom = Math.min(bottom, y);
    right = Math.max(right, x);
    top = Math.max(top, y);
  }
  return [left, bottom, right, top];
}

/** The corners of each part of a path as PDF.js gives it. A curve's control points stand in for the curve. */
export function outlinesOf(path: Numbers, matrix: Matrix): Point[][] {
  const outlines: Point[][] = [];
  let at = 0;
  const nextNumber = () => path[at++] ?? 0;
  while (at < path.length) {
    const step = nextNumber();
    if (step === STEP.move) outlines.push([]);
    const outline = outlines.at(-1) ?? [];
    if (step === STEP.close && outline[0]) outline.push(outline[0]);
    const pointCount = POINTS_IN_STEP[step] ?? 0;
    for (let point = 0; point < pointCount; point++) outline.push(placed(matrix, nextNumber(), nextNumber()));
  }
  return outlines;
}

export function isWide(outline: Point[]): boolean {
  const [left, bottom, right, top] = boxOf(outline);
  return Math.min(right - left, top - bottom) >= THINNEST;
}

/** How often outlines wind around a point: their edges that pass it on the right, upward ones less downward ones. */
function windingsAround([x, y]: Point, outlines: Point[][]): number {
  let windings = 0;
  for (const outline of outlines) {
    outline.forEach(([x1, y1], index) => {
      const [x0, y0] = outline.at(index - 1) ?? [x1, y1];
      const startsAbove = y0 > y;
      const endsAbove = y1 > y;
      if (startsAbove === endsAbove) return;
      const crossingX = x0 + ((y - y0) * (x1 - x0)) / (y1 - y0);
      if (x < crossingX) windings += endsAbove ? 1 : -1;
    });
  }
  return windings;
}

/** The inside of outlines. By the even-odd rule, an outline within another is always a hole. */
export function filled(outlines: Point[][], evenOdd = false): Area {
  const corners = outlines.flat();
  const holds = (point: Point) => {
    const windings = windingsAround(point, outlines);
    return evenOdd ? windings % 2 !== 0 : windings !== 0;
  };
  return { box: boxOf(corners), size: corners.length, holds };
}

/** What a broad pen covers along a path. */
export function stroked(outlines: Point[][], width: number): Area {
  const bands = outlines.flatMap((outline) =>
    outline.slice(1).map(([x1, y1], index): Point[] => {
      const [x0, y0] = outline[index] ?? [x1, y1];
      const reach = width / 2 / (Math.hypot(x1 - x0, y1 - y0) || 1);
      const [dx, dy] = [(y0 - y1) * reach, (x1 - x0) * reach];
      return [
        [x0 + dx, y0 + dy],
        [x1 + dx, y1 + dy],
        [x1 - dx, y1 - dy],
        [x0 - dx, y0 - dy],
      ];
    }),
  );
  return filled(bands);
}

export function rectangle(box: Numbers, matrix = IDENTITY): Area {
  const [left = 0, bottom = 0, right = 0, top = 0] = Array.from(box);
  const corners = [
    placed(matrix, left, bottom),
    placed(matrix, right, bottom),
    placed(matrix, right, top),
    placed(matrix, left, top),
  ];
  return filled([corners]);
}

export function overlap(a: Area, b: Area): Area {
  const box: Box = [
    Math.max(a.box[0], b.box[0]),
    Math.max(a.box[1], b.box[1]),
    Math.min(a.box[2], b.box[2]),
    Math.min(a.box[3], b.box[3]),
  ];
  return { box, size: a.size + b.size, holds: (point) => b.holds(point) && a.holds(point) };
}

/** Where a box ends up when the space that it is in is stretched from one box to another. */
export function mapBox([left, top, right, bottom]: Box, from: Box, to: Box): Box {
  const x = (at: number) => to[0] + ((at - from[0]) * (to[2] - to[0])) / (from[2] - from[0]);
  const y = (at: number) => to[1] + ((at - from[1]) * (to[3] - to[1])) / (from[3] - from[1]);
  return [x(left), y(top), x(right), y(bottom)];
}
