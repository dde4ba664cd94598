// Finds lines of labels whose captions do not simply follow them, as on a timeline with captions on both sides.
// It is written for a row of labels, with captions above and below. For a column, the slide is turned on its side.
import { BoxIndex } from "../box-index.js";
import type { Spend } from "../layout/covers.js";
import { type Extent, extentOf, type TextBox } from "../layout/reading-order.js";

export interface StyledBox extends TextBox {
  text: string;
  size: number;
  isBold: boolean;
}

/** A label, and the boxes that are in line with it on each side, nearest first. */
interface Entry {
  label: StyledBox;
  above: StyledBox[];
  below: StyledBox[];
}

type Side = "above" | "below";

const SIDES = ["above", "below"] as const;
/** In points. Boxes that are no further apart than a line of text make up one caption. */
const LINE = 18;
/** One gap or text is clearly larger than another at this many times its size. */
const CLEARLY = 2;
/** Bounds the work. A longer line is part of a table or a chart. */
const MOST_LABELS = 24;
const YEAR = /\b(1[5-9]|20)\d\d\b/;

const turned = (box: StyledBox) => ({ ...box, left: box.top, top: box.left, right: box.bottom, bottom: box.right });
const middleOf = ({ left, right }: Extent) => (left + right) / 2;
const gapBetween = (one: Extent, other: Extent) => Math.max(one.top - other.bottom, other.top - one.bottom);
const isLevel = (one: Extent, other: Extent) => gapBetween(one, other) < 0;
const styleOf = ({ size, isBold }: StyledBox) => `${size} ${isBold}`;
const fromLeft = (boxes: StyledBox[]) => boxes.toSorted((one, other) => one.left - other.left);
const meanLength = (boxes: StyledBox[]) => boxes.reduce((sum, { length }) => sum + length, 0) / boxes.length;
const hasBothSides = ({ above, below }: Entry) => above.length > 0 && below.length > 0;
const nearestOf = ({ above, below }: Entry) => [...above.slice(0, 1), ...below.slice(0, 1)];

/** By how much two boxes miss being aligned at the left, in the middle or at the right. */
const offsetBetween = (one: Extent, other: Extent) =>
  Math.min(...[one.left - other.left, middleOf(one) - middleOf(other), one.right - other.right].map(Math.abs));

function canLabel(label: StyledBox, caption: StyledBox): boolean {
  const isBolder = label.size === caption.size && label.isBold && !caption.isBold;
  return label.size > caption.size || isBolder || CLEARLY * label.length < caption.length;
}

function rowsOf(boxes: StyledBox[]): StyledBox[][] {
  const rows: StyledBox[][] = [];
  let reach = -Infinity;
  for (const box of boxes.toSorted((one, other) => one.top - other.top)) {
    if (box.top >= reach) rows.push([]);
    rows.at(-1)?.push(box);
    reach = Math.max(reach, box.bottom);
  }
  return rows;
}

/** A heading in the style of the labels would join their rows, or pass for one of them. */
function withoutOversized(boxes: StyledBox[]): StyledBox[] {
  const heightOf = ({ top, bottom }: Extent) => bottom - top;
  const usual = boxes.map(heightOf).sort((one, other) => one - other)[Math.floor(boxes.length / 2)] ?? 0;
  return boxes.filter((box) => heightOf(box) <= CLEARLY * (usual + LINE));
}

/** Two rows as one line, if their boxes take turns, as the years do on either side of an axis. */
function zigzagOf(upper: StyledBox[], lower: StyledBox[]): StyledBox[] {
  const line = fromLeft([...upper, ...lower]);
  const isUpper = new Set(upper);
  const takeTurns = line.every((box, index) => {
    const next = line[index + 1];
    return !next || (isUpper.has(box) !== isUpper.has(next) && box.right <= middleOf(next));
  });
  return takeTurns && line.length > 2 ? line : [];
}

/** The lines of boxes in one style. Zigzags come before the rows that they are made of, and short texts before long. */
function linesOf(boxes: StyledBox[]): StyledBox[][] {
  const byStyle = new Map<string, StyledBox[]>();
  for (const box of boxes) {
    if (!byStyle.has(styleOf(box))) byStyle.set(styleOf(box), []);
    byStyle.get(styleOf(box))?.push(box);
  }
  const shortestFirst = (lines: StyledBox[][]) =>
    lines.filter((line) => line.length > 1).sort((one, other) => meanLength(one) - meanLength(other));
  return shortestFirst([...byStyle.values()]).flatMap((alike) => {
    const rows = rowsOf(withoutOversized(alike)).map(fromLeft);
    const zigzags = rows.slice(1).map((row, index) => zigzagOf(rows[index] ?? [], row));
    return [...shortestFirst(zigzags), ...shortestFirst(rows)];
  });
}

/** The label that a box is best aligned with. A heading or a remark that runs along the line has none. */
function ownerOf(box: StyledBox, labels: StyledBox[]): StyledBox | undefined {
  const spanned = labels.filter((label) => box.left < middleOf(label) && middleOf(label) < box.right);
  if (spanned.length > 2 || spanned.length === labels.length) return undefined;
  return labels.reduce((best, label) => (offsetBetween(box, label) < offsetBetween(box, best) ? label : best));
}

/** Ends a side at the next line of labels. What stands between two labels goes to the upper one, if in doubt. */
function upToNextLabel(label: StyledBox, boxes: StyledBox[], side: Side, inLines: Set<StyledBox>): StyledBox[] {
  const isLikeLabel = (box: StyledBox) => styleOf(box) === styleOf(label) && box.length <= CLEARLY * label.length;
  const next = boxes.find((box) => inLines.has(box) && isLikeLabel(box));
  if (!next) return boxes;
  const [upper, lower] = side === "above" ? [next, label] : [label, next];
  const ownerBetween = (box: StyledBox) => (CLEARLY * gapBetween(box, lower) < gapBetween(box, upper) ? lower : upper);
  return boxes.slice(0, boxes.indexOf(next)).filter((box) => ownerBetween(box) === label);
}

function entriesOf(labels: StyledBox[], index: BoxIndex<StyledBox>, inLines: Set<StyledBox>, spend: Spend): Entry[] {
  return labels.map((label) => {
    const inLane = index.touching([label.left, -Infinity, label.right, Infinity]);
    spend(inLane.length * labels.length);
    const own = inLane
      .filter((box) => !isLevel(box, label) && ownerOf(box, labels) === label)
      .sort((one, other) => gapBetween(one, label) - gapBetween(other, label));
    const above = own.filter(({ top }) => top < label.top);
    const below = own.filter(({ top }) => top > label.top);
    return {
      label,
      above: upToNextLabel(label, above, "above", inLines),
      below: upToNextLabel(label, below, "below", inLines),
    };
  });
}

/** Empties each side whose nearest box fails the test. */
function keepingSides(entry: Entry, test: (nearest: StyledBox) => boolean): Entry {
  const kept = (boxes: StyledBox[]) => (boxes.slice(0, 1).some(test) ? boxes : []);
  return { label: entry.label, above: kept(entry.above), below: kept(entry.below) };
}

/** A subtitle or a footnote can be in line with a label by chance. It is unlike the captions, or further out. */
function withoutStrays(entries: Entry[]): Entry[] {
  const nearest = entries.flatMap(nearestOf);
  const hasPeer = (box: StyledBox) =>
    nearest.some((other) => other !== box && (other.size === box.size || isLevel(other, box)));
  const likely = entries.map((entry) => keepingSides(entry, hasPeer));
  const certain = likely.filter((entry) => !hasBothSides(entry)).flatMap(nearestOf);
  return likely.map((entry) => {
    const nearer = Math.min(...nearestOf(entry).map((box) => gapBetween(box, entry.label)));
    const isClose = (box: StyledBox) => gapBetween(box, entry.label) <= CLEARLY * nearer + LINE;
    return keepingSides(entry, (box) => isClose(box) || certain.some((other) => isLevel(other, box)));
  });
}

/** The nearest box and those that follow closely on it, such as a heading and its text, from the top. */
function captionIn(boxes: StyledBox[]): StyledBox[] {
  const end = boxes.findIndex((box, index) => gapBetween(box, boxes[index - 1] ?? box) > LINE);
  return (end < 0 ? boxes : boxes.slice(0, end)).toSorted((one, other) => one.top - other.top);
}

/** Whether reading from the top would put a caption before its label. */
function needsReordering(entries: Entry[]): boolean {
  const isLabelled = entries.every((entry) => nearestOf(entry).every((box) => canLabel(entry.label, box)));
  const hasCaptionAbove = entries.some(({ above, below }) => above.length > 0 && below.length === 0);
  const isInsideTable = 2 * entries.filter(hasBothSides).length >= entries.length;
  if (!isLabelled || !hasCaptionAbove || isInsideTable) return false;
  if (entries.some(({ above, below }) => below.length > 0 && above.length === 0)) return true;
  // All captions come first. They are then the labels, as in "Adults" and "12", unless the line is one of dates.
  const hasMoreRows = entries.every(({ above }) => captionIn(above).length < above.length);
  const hasColons = entries.flatMap(nearestOf).some(({ text }) => /[:：]$/.test(text));
  return entries.every(({ label }) => YEAR.test(label.text)) && !hasMoreRows && !hasColons;
}

function runsAlongRows(boxes: StyledBox[], taken: Set<number>, spend: Spend): StyledBox[][] {
  const index = new BoxIndex(boxes, ({ left, top, right, bottom }) => [left, top, right, bottom], spend);
  const lines = linesOf(boxes);
  const inLines = new Set(lines.flat());
  const runs: StyledBox[][] = [];
  for (const labels of lines.filter(({ length }) => length <= MOST_LABELS)) {
    const entries = withoutStrays(entriesOf(labels, index, inLines, spend));
    if (!needsReordering(entries)) continue;
    const run = entries.flatMap((entry) => [entry.label, ...SIDES.flatMap((side) => captionIn(entry[side]))]);
    const { left, top, right, bottom } = extentOf(run);
    const standsAlone = index.touching([left, top, right, bottom]).length === run.length;
    if (!standsAlone || run.some(({ stored }) => taken.has(stored))) continue;
    for (const { stored } of run) taken.add(stored);
    runs.push(run);
  }
  return runs;
}

/** Runs of boxes to read in one go: each label of a line, then its caption. A run has its part of the slide to itself. */
export function labelledRuns<T extends StyledBox>(boxes: T[], spend: Spend): T[][] {
  const byPlace = new Map(boxes.map((box) => [box.stored, box]));
  const taken = new Set<number>();
  const runs = [boxes, boxes.map(turned)].flatMap((view) => runsAlongRows(view, taken, spend));
  return runs.map((run) => run.flatMap(({ stored }) => byPlace.get(stored) ?? []));
}
