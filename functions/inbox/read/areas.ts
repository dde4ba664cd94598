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

export const placed = ([a, b, c, d, e, f]: Matrix, x: number, y: number): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

export function times(outer: Matrix, inner: Numbers | null | undefined): Matrix {
  const [a, b, c, d, e, f] = Array.from(inner ?? IDENTITY) as Matrix;
  const turn: Matrix = [outer[0], outer[1], outer[2], outer[3], 0, 0];
  return [...placed(turn, a, b), ...placed(turn, c, d), ...placed(outer, e, f)];
}

export function boxOf(points: Point[]): Box {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points)
    [left, bottom, right, top] = [Math.min(left, x), Math.min(bottom, y), Math.max(right, x), Math.max(top, y)];
  return [left, bottom, right, top];
}

/** The corners of each part of a path as PDF.js gives it. A curve's control points stand in for the curve. */
export function outlinesOf(path: Numbers, matrix: Matrix): Point[][] {
  const outlines: Point[][] = [];
  for (let at = 0; at < path.length; ) {
    const step = path[at++] ?? 0;
    if (step === 0) outlines.push([]);
    const outline = outlines.at(-1) ?? [];
    if (step === 4 && outline[0]) outline.push(outline[0]);
    for (let left = [1, 1, 3, 2][step] ?? 0; left > 0; left--)
      outline.push(placed(matrix, path[at++] ?? 0, path[at++] ?? 0));
  }
  return outlines;
}

export function isWide(outline: Point[]): boolean {
  const [left, bottom, right, top] = boxOf(outline);
  return Math.min(right - left, top - bottom) >= THINNEST;
}

export function filled(outlines: Point[][], evenOdd = false): Area {
  const corners = outlines.flat();
  const holds = ([x, y]: Point) => {
    let turns = 0;
    for (const outline of outlines)
      outline.forEach(([x1, y1], index) => {
        const [x0, y0] = outline.at(index - 1) ?? [x1, y1];
        if (y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) turns += y1 > y0 ? 1 : -1;
      });
    return (evenOdd ? turns % 2 : turns) !== 0;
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
  const [left, bottom, right, top] = Array.from(box) as Box;
  return filled(outlinesOf([0, left, bottom, 1, right, bottom, 1, right, top, 1, left, top], matrix));
}

export const overlap = (a: Area, b: Area): Area => ({
  box: a.box.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, b.box[side] ?? edge)) as Box,
  size: a.size + b.size,
  holds: (point) => b.holds(point) && a.holds(point),
});

/** Where a box ends up when the space that it is in is stretched from one box to another. */
export function mapBox([left, top, right, bottom]: Box, from: Box, to: Box): Box {
  const x = (at: number) => to[0] + ((at - from[0]) * (to[2] - to[0])) / (from[2] - from[0]);
  const y = (at: number) => to[1] + ((at - from[1]) * (to[3] - to[1])) / (from[3] - from[1]);
  return [x(left), y(top), x(right), y(bottom)];
}
