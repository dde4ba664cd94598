// The shapes, pictures and text frames of an .odt.
import { boxOf, IDENTITY, type Matrix, type Point, times } from "../areas.js";
import { OPAQUE } from "../colours.js";
import { type Fill, opaqueFill, SEE_THROUGH } from "../layout/covers.js";
import { BROAD_PEN } from "../layout/figures.js";
import { alignmentNamed, type Float, type FlowItem, originNamed, type Part } from "../layout/flow.js";
import { lengthOf } from "../layout/lengths.js";
import { areaOf, type Frame, frameAt, type Outline, outlineNamed } from "../layout/outlines.js";
import { child, type Element, elements, find } from "../tree.js";
import { holdsBlot } from "./blots.js";
import type { OdtStyles } from "./odt-styles.js";

export interface OdtContext {
  styles: OdtStyles;
  /** The fill of the picture at a path in the file. */
  picture(path: string): Fill;
  /** Set to include lines, which count as hiding a picture but not as hiding text. */
  withLines?: boolean;
}

type ContentOf = (parent: Element) => FlowItem<Element>[];

export const isShape = ({ name }: Element): boolean =>
  /^(frame|rect|custom-shape|ellipse|circle|polygon|path|caption|g)$/.test(name);

const isLine = ({ name }: Element) => /^(line|polyline|connector)$/.test(name);
export const isDrawn = (element: Element, { withLines }: OdtContext): boolean =>
  isShape(element) || (withLines === true && isLine(element));

const shareOf = (percentage: string) => Number.parseFloat(percentage) / 100;

export function fillOf(shape: Element, { styles, picture }: OdtContext): Fill | undefined {
  const property = styles.propertiesOf(shape, "graphic");
  const background = property("background-color")?.startsWith("#") ? property("background-color") : undefined;
  // A drawn shape is filled unless it says otherwise, and a frame only if it says so.
  const kind = property("fill") ?? (shape.name === "frame" && !background ? "none" : "solid");
  const image = child(shape, "image");
  if (image && kind === "none") {
    return shareOf(property("image-opacity") ?? "100%") > OPAQUE ? picture(image.attributes.href ?? "") : SEE_THROUGH;
  }
  if (kind === "none") return undefined;
  const alpha = shareOf(property("opacity") ?? "100%") * (1 - shareOf(property("background-transparency") ?? "0%"));
  if (alpha <= OPAQUE || property("opacity-name") || kind === "hatch") return SEE_THROUGH;
  if (kind !== "solid" || image) return opaqueFill();
  return opaqueFill(shape.name === "frame" && !property("fill") ? background : property("fill-color"));
}

function outlineOf(shape: Element): Outline {
  if (shape.name === "polygon" || shape.name === "path") return "open";
  if (shape.name !== "custom-shape") return shape.name === "ellipse" || shape.name === "circle" ? "oval" : "box";
  return outlineNamed(child(shape, "enhanced-geometry")?.attributes.type?.replace("ooxml-", "") ?? "rect");
}

/** A shape that is turned has "rotate (0.3) translate (2cm 1cm)" in place of x and y. */
function turnOf(transform = ""): Matrix {
  const angle = Number(/rotate ?\(([^()]*)\)/.exec(transform)?.[1] ?? 0);
  const [x, y] =
    /translate ?\(([^()]*)\)/
      .exec(transform)?.[1]
      ?.trim()
      .split(/[\s,]+/) ?? [];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, -sin, sin, cos, lengthOf(x) ?? 0, lengthOf(y) ?? 0];
}

function frameOfLine({ attributes }: Element): Frame {
  const end = (number: number): Point => [
    lengthOf(attributes[`x${number}`]) ?? 0,
    lengthOf(attributes[`y${number}`]) ?? 0,
  ];
  const [left, top, right, bottom] = boxOf([end(1), end(2)]);
  return frameAt(left, top, right - left, bottom - top);
}

/** The breadth of a line that can hide something: a broad one, any that was drawn freehand, or that around a blot. */
function penOf(shape: Element, { styles }: OdtContext): number | undefined {
  const property = styles.propertiesOf(shape, "graphic");
  const hasBackground = (text: Element) => /^#/.test(styles.propertiesOf(text, "text")("background-color") ?? "");
  if (holdsBlot(shape) || find(shape, "span").some(hasBackground)) return 1;
  if (shape.name === "frame" || property("stroke") === "none") return undefined;
  const breadth = lengthOf(property("stroke-width")) || 1;
  return breadth >= BROAD_PEN || /^(path|polyline)$/.test(shape.name) ? breadth : undefined;
}

export function frameOf(shape: Element): Frame {
  if (isLine(shape) && shape.attributes.x1) return frameOfLine(shape);
  const { x, y, width, height, transform } = shape.attributes;
  const box = child(shape, "text-box")?.attributes;
  return {
    width: lengthOf(width ?? box?.["min-width"]) ?? 0,
    height: lengthOf(height ?? box?.["min-height"]) ?? 0,
    matrix: times(transform ? turnOf(transform) : IDENTITY, [1, 0, 0, 1, lengthOf(x) ?? 0, lengthOf(y) ?? 0]),
  };
}

/** The shapes of a group are placed from the same point as the group is. */
function partsOf(shape: Element, context: OdtContext, contentOf: ContentOf): Part<Element>[] {
  if (shape.name === "g")
    return elements(shape)
      .filter((inner) => isDrawn(inner, context))
      .flatMap((inner) => partsOf(inner, context, contentOf));
  const content = contentOf(child(shape, "text-box") ?? shape);
  const fill = isLine(shape) ? undefined : fillOf(shape, context);
  const figure = { source: shape, isPicture: child(shape, "image") !== undefined, pen: penOf(shape, context) };
  return [{ frame: frameOf(shape), outline: outlineOf(shape), fill, content, figure }];
}

export function floatOf(shape: Element, context: OdtContext, contentOf: ContentOf): Float<Element> {
  const property = context.styles.propertiesOf(shape, "graphic");
  const parts = partsOf(shape, context, contentOf);
  const corners = parts.flatMap(({ frame }) => {
    const [left, top, right, bottom] = areaOf(frame, "box").box;
    return [
      [left, top],
      [right, bottom],
    ] satisfies Point[];
  });
  const [left, top, right, bottom] = corners.length > 0 ? boxOf(corners) : [0, 0, 0, 0];
  const fromCorner: Matrix = [1, 0, 0, 1, -left, -top];
  const isOnPage = shape.attributes["anchor-type"] === "page";
  const position = (axis: string, offset: number) => ({
    from: originNamed(property(`${axis}-rel`) ?? (isOnPage ? "page" : undefined)),
    align: alignmentNamed(property(`${axis}-pos`)),
    offset,
  });
  const wrap = property("wrap") ?? (shape.name === "frame" ? "parallel" : "run-through");
  const unwrapped = property("run-through") === "background" ? "behind" : "front";
  return {
    across: position("horizontal", left),
    down: position("vertical", top),
    width: right - left,
    height: bottom - top,
    layer: wrap === "run-through" ? unwrapped : wrap === "none" ? "below" : "around",
    order: Number(shape.attributes["z-index"]) || 0,
    parts: parts.map((part) => ({ ...part, frame: { ...part.frame, matrix: times(fromCorner, part.frame.matrix) } })),
  };
}
