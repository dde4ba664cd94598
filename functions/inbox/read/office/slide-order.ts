// The order in which a slide's shapes are read. The file has them from back to front, which is often as they were added.
import { type Box, boxOf } from "../areas.js";
import { BoxIndex } from "../box-index.js";
import type { Spend } from "../layout/covers.js";
import type { Font } from "../layout/fonts.js";
import { areaOf } from "../layout/outlines.js";
import { type Extent, extentOf, inReadingOrder, type TextBox } from "../layout/reading-order.js";
import { type Element, find, textIn } from "../tree.js";
import type { Drawn } from "./shapes.js";
import type { Design } from "./slide-design.js";
import { labelledRuns, type StyledBox } from "./slide-labels.js";
import { firstFontOf, lettersOf } from "./slide-text.js";

/** A shape, or several that are read in one go. */
interface SlideBox extends TextBox {
  shapes: Drawn[];
}

/** In points. Frames that only overlap in their padding still stand apart. */
const PADDING = 4;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;
/** "12", "−4.5%" or "$3.2bn" */
const FIGURE = /^[^\p{L}\p{Nd}]*\p{Nd}\P{L}*\p{L}{0,3}$/u;
const LONGEST_FIGURE = 30;

const textOfShape = ({ element }: Drawn) => find(element, "t").map(textIn).join("").trim();
const frameOf = ({ frame }: Drawn): Box => areaOf(frame, "box").box;
const cornersOf = ({ left, top, right, bottom }: Extent): Box => [left, top, right, bottom];

function withoutPadding([left, top, right, bottom]: Box): Box {
  const across = Math.min(PADDING, (right - left) / 4);
  const down = Math.min(PADDING, (bottom - top) / 4);
  return [left + across, top + down, right - across, bottom - down];
}

function isRightToLeft(shapes: Drawn[]): boolean {
  const letters = shapes.flatMap((shape) => textOfShape(shape).match(/\p{L}/gu) ?? []);
  return letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length > letters.length / 2;
}

/** Where the letters are, by the tightest estimate. */
function textAreaOf(shape: Drawn, design: Design): Box | undefined {
  const [letters = []] = lettersOf(shape, design);
  const area = boxOf(letters.flatMap(({ foot, size }) => [foot, [foot[0], foot[1] - size / 2]]));
  return area.every(Number.isFinite) ? area : undefined;
}

function lookOf(shape: Drawn, font: Font | undefined): string {
  const text = textOfShape(shape);
  return JSON.stringify({
    size: font?.size,
    isBold: font?.bold,
    isFilled: shape.fill !== undefined,
    endsInColon: /[:：]$/.test(text),
    isFigure: text.length <= LONGEST_FIGURE && FIGURE.test(text),
  });
}

function boxesOf(shapes: Drawn[], design: Design, spend: Spend): (SlideBox & StyledBox)[] {
  const isMirrored = isRightToLeft(shapes);
  const frames = new BoxIndex(shapes, (shape) => withoutPadding(frameOf(shape)), spend);
  return shapes.map((shape, stored) => {
    const frame = withoutPadding(frameOf(shape));
    // Frames are often far larger than their text. Where they overlap, only the text shows what stands where.
    const overlapsAnother = frames.touching(frame).length > 1;
    const [left, top, right, bottom] = (overlapsAnother ? textAreaOf(shape, design) : undefined) ?? frame;
    const sides = isMirrored ? { left: -right, right: -left } : { left, right };
    const text = textOfShape(shape);
    const font = firstFontOf(shape, design);
    const style = { look: lookOf(shape, font), size: font?.size ?? 0, isBold: font?.bold ?? false };
    return { ...sides, top, bottom, ...style, text, length: text.length, stored, shapes: [shape] };
  });
}

/** One box for several, which are read in the order given. */
const joined = (parts: SlideBox[]): SlideBox => ({
  ...extentOf(parts),
  look: [...new Set(parts.map(({ look }) => look))].sort().join(),
  length: parts.reduce((sum, { length }) => sum + length, 0),
  stored: parts.reduce((first, { stored }) => Math.min(first, stored), Infinity),
  shapes: parts.flatMap(({ shapes }) => shapes),
});

function withCaptionsJoined(boxes: (SlideBox & StyledBox)[], spend: Spend): SlideBox[] {
  const runs = labelledRuns(boxes, spend);
  const inRuns = new Set(runs.flat());
  return [...boxes.filter((box) => !inRuns.has(box)), ...runs.map(joined)];
}

/** By their group at one level of nesting, counted from the outside. A shape that is in none stands for itself. */
function byGroup(boxes: SlideBox[], level: number): SlideBox[][] {
  const groups = new Map<Element | SlideBox, SlideBox[]>();
  for (const box of boxes) {
    const group = box.shapes[0]?.groups.at(-1 - level) ?? box;
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group)?.push(box);
  }
  return [...groups.values()];
}

/**
 * A group is read in one go if it holds a label and what that labels, and has its part of the slide to itself.
 * Other groups, such as one of all the labels, only serve to move shapes together.
 */
function withGroupsJoined(boxes: SlideBox[], level: number, spend: Spend): SlideBox[] {
  spend(boxes.length);
  const index = new BoxIndex(boxes, cornersOf, spend);
  return byGroup(boxes, level).flatMap((members) => {
    if (members.length === 1) return members;
    const parts = withGroupsJoined(members, level + 1, spend);
    const extent = extentOf(members);
    const standsAlone = index.touching(cornersOf(extent)).length === members.length;
    const looks = new Set(parts.map(({ look }) => look));
    if (!standsAlone || looks.size === 1) return parts;
    return joined(inReadingOrder(parts, spend));
  });
}

/** Shapes that the file gives no place come first, as they are stored. */
export function inSlideOrder(shapes: Drawn[], design: Design, spend: Spend): Drawn[] {
  const isPlaced = (shape: Drawn) => frameOf(shape).every(Number.isFinite);
  const boxes = withCaptionsJoined(boxesOf(shapes.filter(isPlaced), design, spend), spend);
  const placed = inReadingOrder(withGroupsJoined(boxes, 0, spend), spend).flatMap((box) => box.shapes);
  return [...shapes.filter((shape) => !isPlaced(shape)), ...placed];
}
