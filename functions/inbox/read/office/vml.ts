// VML is how a .docx in the format of Word 2007 draws its shapes.
import { type Box, mapBox } from "../areas.js";
import { OPAQUE, WHITE } from "../colours.js";
import { type Fill, opaqueFill, SEE_THROUGH } from "../layout/covers.js";
import { BROAD_PEN } from "../layout/figures.js";
import {
  alignmentNamed,
  type Float,
  type FlowItem,
  type InlineShapes,
  originNamed,
  type Part,
  type Position,
} from "../layout/flow.js";
import { lengthOf } from "../layout/lengths.js";
import { frameAt, type Outline } from "../layout/outlines.js";
import { child, type Element, elements } from "../tree.js";
import { holdsBlot } from "./blots.js";
import type { Paints } from "./shapes.js";

export const isVmlShape = ({ name }: Element): boolean => /^(shape|rect|roundrect|oval|group)$/.test(name);

const isOff = (value: string | undefined) => value === "f" || value === "false";

/** A share is written as .5 or as 32768f. */
export const vmlShareOf = (written: string): number =>
  Number.parseFloat(written) / (written.endsWith("f") ? 65_536 : 1);

export function styleOf({ attributes }: Element): Map<string, string> {
  const declarations = (attributes.style ?? "").split(";").map((one) => one.split(":"));
  return new Map(declarations.map(([name = "", value = ""]) => [name.trim(), value.trim()]));
}

export function vmlFillOf(shape: Element, { picture }: Paints): Fill | undefined {
  const image = child(shape, "imagedata")?.attributes["r:id"];
  if (image) return picture(image);
  const { on, opacity = "1", type = "solid" } = child(shape, "fill")?.attributes ?? {};
  if (isOff(shape.attributes.filled) || isOff(on) || child(shape, "textpath")) return undefined;
  if (vmlShareOf(opacity) <= OPAQUE) return SEE_THROUGH;
  // A colour may be followed by its place in the theme: "black [3213]".
  return opaqueFill(type === "solid" ? (shape.attributes.fillcolor?.split(" ")[0] ?? WHITE) : undefined);
}

function outlineOf(shape: Element): Outline {
  if (shape.name === "oval") return "oval";
  // Type 202 is a text box, 75 a picture, and 32 to 40 are connectors.
  if (shape.name !== "shape" || /_t(202|75)$/.test(shape.attributes.type ?? "")) return "box";
  return /_t(3[2-9]|40)$/.test(shape.attributes.type ?? "") || shape.attributes.path ? "open" : "figure";
}

function boxOf(shape: Element): Box {
  const style = styleOf(shape);
  const length = (name: string) => lengthOf(style.get(name)) ?? 0;
  const left = length("left") + length("margin-left");
  const top = length("top") + length("margin-top");
  return [left, top, left + length("width"), top + length("height")];
}

/** The breadth of a line that can hide something: a broad one, ink, or that around a blot. */
function penOf(shape: Element): number | undefined {
  const breadth = lengthOf(shape.attributes.strokeweight) ?? 1;
  return breadth >= BROAD_PEN || child(shape, "ink") || holdsBlot(shape) ? breadth : undefined;
}

function partsOf(shape: Element, box: Box, paints: Paints, contentOf: ContentOf): Part<Element>[] {
  if (styleOf(shape).get("visibility") === "hidden") return [];
  if (shape.name === "group") {
    const [x = 0, y = 0] = (shape.attributes.coordorigin ?? "0,0").split(",").map(Number);
    const [across = 1, down = 1] = (shape.attributes.coordsize ?? "1000,1000").split(",").map(Number);
    return elements(shape)
      .filter(isVmlShape)
      .flatMap((inner) => partsOf(inner, mapBox(boxOf(inner), [x, y, x + across, y + down], box), paints, contentOf));
  }
  const [left, top, right, bottom] = box;
  const frame = frameAt(left, top, right - left, bottom - top, lengthOf(styleOf(shape).get("rotation")));
  const figure = { source: shape, isPicture: child(shape, "imagedata") !== undefined, pen: penOf(shape) };
  return [{ frame, outline: outlineOf(shape), fill: vmlFillOf(shape, paints), content: contentOf(shape), figure }];
}

type ContentOf = (shape: Element) => FlowItem<Element>[];

export function vmlSizeOf(shape: Element): { width: number; height: number } {
  const [left, top, right, bottom] = boxOf(shape);
  return { width: right - left, height: bottom - top };
}

export function vmlInlineOf(shape: Element, paints: Paints, contentOf: ContentOf): InlineShapes<Element> {
  const { width, height } = vmlSizeOf(shape);
  return { width, height, parts: () => partsOf(shape, [0, 0, width, height], paints, contentOf) };
}

/** Undefined if the shape stands in a line of text. */
export function vmlFloatOf(shape: Element, paints: Paints, contentOf: ContentOf): Float<Element> | undefined {
  const style = styleOf(shape);
  if (style.get("position") !== "absolute") return undefined;
  const position = (axis: string, offset: number): Position => ({
    from: originNamed(style.get(`mso-position-${axis}-relative`)),
    align: alignmentNamed(style.get(`mso-position-${axis}`)),
    offset,
  });
  const [left, top] = boxOf(shape);
  const { width, height } = vmlSizeOf(shape);
  const order = Number(style.get("z-index")) || 0;
  const wrap = child(shape, "wrap")?.attributes.type ?? "none";
  const unwrapped = order < 0 ? "behind" : "front";
  return {
    across: position("horizontal", left),
    down: position("vertical", top),
    width,
    height,
    layer: wrap === "none" ? unwrapped : wrap === "topAndBottom" ? "below" : "around",
    order,
    parts: partsOf(shape, [0, 0, width, height], paints, contentOf),
  };
}
