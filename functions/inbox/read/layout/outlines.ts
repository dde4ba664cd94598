// The part of its frame that a ready-made shape surely fills.
import { type Area, type Box, filled, type Matrix, type Point, placed } from "../areas.js";

/** A "figure" is any other shape that is solid around its middle, such as an arrow or a star. */
export type Outline = "box" | "oval" | "figure" | "open";

/** DrawingML's names, and OpenDocument's. */
const BOXES = /rect|^flowchart-?(alternate-?)?process$|^(border|accent)?callout\d$|^line-callout/i;
const OVALS = /ellipse|circle|oval|^round-callout$|cloud/i;
const OPEN =
  /line|connector|arc$|brace|bracket|frame|donut|ring|smoking|forbidden|^corner$|curved|bent|turn|circular|moon|stripe/i;

export function outlineNamed(name: string): Outline {
  if (BOXES.test(name)) return "box";
  if (OPEN.test(name)) return "open";
  return OVALS.test(name) ? "oval" : "figure";
}

const square = (from: number, to: number): Point[] => [
  [from, from],
  [to, from],
  [to, to],
  [from, to],
];

const OVAL_CORNERS = 16;
/** In a frame from 0 to 1. */
const CORNERS: Record<Outline, Point[]> = {
  box: square(0, 1),
  figure: square(0.3, 0.7),
  open: [],
  oval: Array.from({ length: OVAL_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / OVAL_CORNERS;
    return [(1 + Math.cos(angle)) / 2, (1 + Math.sin(angle)) / 2];
  }),
};

/** A shape's size, and the matrix that takes its top left corner from 0, 0 to its place. */
export interface Frame {
  width: number;
  height: number;
  matrix: Matrix;
}

/** A frame that is turned clockwise about its centre. */
export function frameAround([x, y]: Point, width: number, height: number, degrees = 0): Frame {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const corner = placed([cos, sin, -sin, cos, x, y], -width / 2, -height / 2);
  return { width, height, matrix: [cos, sin, -sin, cos, ...corner] };
}

export const frameAt = (left: number, top: number, width: number, height: number, degrees = 0): Frame =>
  frameAround([left + width / 2, top + height / 2], width, height, degrees);

/** The area within an outline, or within paths whose corners run from 0 to 1. */
export function areaOf({ width, height, matrix }: Frame, outline: Outline | Point[][]): Area {
  const paths = typeof outline === "string" ? [CORNERS[outline]] : outline;
  const onPage = paths.map((path) => path.map(([x, y]) => placed(matrix, x * width, y * height)));
  return filled(onPage, true);
}

/** What a frame takes up, with the breadth of the pen that draws it. */
export function boxAround(frame: Frame, pen = 0): Box {
  const [left, top, right, bottom] = areaOf(frame, "box").box;
  return [left - pen / 2, top - pen / 2, right + pen / 2, bottom + pen / 2];
}
