// Where DrawingML's shapes and pictures are, and what they are filled with.
import { IDENTITY, type Matrix, type Point, placed, times } from "../areas.js";
import { OPAQUE } from "../colours.js";
import { type Fill, opaqueFill, SEE_THROUGH } from "../layout/covers.js";
import { type Frame, frameAround, type Outline, outlineNamed } from "../layout/outlines.js";
import type { PictureFill } from "../layout/pictures.js";
import { child, type Element, elements, find, nearest, textIn } from "../tree.js";
import { type Archive, isTrue } from "./archive.js";
import { alphaOf, type Palette, shareOf } from "./palette.js";

const EMU_PER_POINT = 12_700;
const UNITS_PER_DEGREE = 60_000;

const GROUP = /^(grpSp|wgp|wpc)$/;
const SHAPE = /^(sp|wsp|pic|cxnSp|graphicFrame)$/;
const INK = /^contentPart$/;
const FILL = /^(no|solid|grad|blip|patt|grp)Fill$/;

export interface Paints {
  palette: Palette;
  /** The fill of the picture that a relation's id stands for. */
  picture(id: string | undefined): Fill;
}

export interface Drawn {
  element: Element;
  /** Not numbers if the file does not say. */
  frame: Frame;
  outline: Outline | Point[][];
  fill: Fill | undefined;
  groups: Element[];
  /** Its own, or those of its template. */
  transform: Element | undefined;
  geometry: Element | undefined;
}

export interface Drawing extends Paints {
  /** The shapes that a placeholder takes its place and look from, nearest first. */
  templatesOf?(shape: Element): Element[];
  /** Stands for the frame of a shape that is in no group, where its anchor gives that. */
  anchored?: { width: number; height: number };
}

export const points = (emu: string | undefined): number => Number(emu) / EMU_PER_POINT;
export const about = (shape: Element) => elements(shape).find(({ name }) => name.startsWith("nv"));
export const identityOf = (shape: Element) => (child(about(shape), "cNvPr") ?? child(shape, "cNvPr"))?.attributes ?? {};
export const holdsText = (shape: Element): boolean => find(shape, "t").some((text) => textIn(text).trim());

/** Returns a function that gives the fills of the pictures that one part of a file refers to. */
export function picturesOf(archive: Archive, targets: Map<string | undefined, string>, fills: PictureFill) {
  return (id: string | undefined): Fill => {
    const path = targets.get(id) ?? "";
    return fills(path, () => archive.picture(path));
  };
}

export const fillIn = (properties: Element | undefined) => elements(properties).find(({ name }) => FILL.test(name));

/** What an element such as solidFill paints. */
export function paintOf(fill: Element | undefined, { palette, picture }: Paints): Fill | undefined {
  if (!fill || fill.name === "noFill") return undefined;
  if (fill.name === "blipFill") {
    const blip = child(fill, "blip");
    const alpha = shareOf(child(blip, "alphaModFix")?.attributes.amt) ?? 1;
    return alpha > OPAQUE && !child(blip, "clrChange") ? picture(blip?.attributes.embed) : SEE_THROUGH;
  }
  if (fill.name === "solidFill" && alphaOf(fill) === 0) return undefined;
  if (find(fill, "alpha").some(({ attributes }) => (shareOf(attributes.val) ?? 1) <= OPAQUE)) return SEE_THROUGH;
  return opaqueFill(fill.name === "solidFill" ? palette(fill) : undefined);
}

/** What a reference to one of the theme's fills paints. Only the first of a kind is sure to be one plain colour. */
export function themePaintOf(reference: Element | undefined, { palette }: Paints): Fill | undefined {
  const index = Number(reference?.attributes.idx ?? 0) % 1000;
  if (!index) return undefined;
  if (alphaOf(reference) <= OPAQUE) return SEE_THROUGH;
  return opaqueFill(index === 1 ? palette(reference) : undefined);
}

/** `chain` is a shape and its templates, and `groups` are those that it is in, innermost first. */
export function fillOf(chain: Element[], paints: Paints, groups: Element[] = []): Fill | undefined {
  const [shape] = chain;
  if (shape?.name === "pic") return paintOf(child(shape, "blipFill"), paints) ?? SEE_THROUGH;
  if (shape?.name === "graphicFrame") return SEE_THROUGH;
  if (isTrue(shape?.attributes.useBgFill)) return opaqueFill();
  const own = chain.map((one) => fillIn(child(one, "spPr"))).find(Boolean);
  if (!own) return themePaintOf(nearest(chain, "style", "fillRef"), paints);
  if (own.name !== "grpFill") return paintOf(own, paints);
  const shared = groups.map((group) => fillIn(child(group, "grpSpPr"))).find((fill) => fill?.name !== "grpFill");
  return paintOf(shared, paints);
}

/** The paths of a shape that was drawn freely, or undefined if they need formulas or arcs. */
function pathsOf(geometry: Element, transform: Element | undefined): Point[][] | undefined {
  const { flipH, flipV } = transform?.attributes ?? {};
  const size = child(transform, "ext")?.attributes;
  const paths: Point[][] = [];
  for (const path of find(geometry, "path").filter(({ attributes }) => attributes.fill !== "none")) {
    for (const step of elements(path)) {
      if (step.name === "arcTo") return undefined;
      if (step.name === "moveTo") paths.push([]);
      for (const { attributes } of elements(step, "pt")) {
        const x = Number(attributes.x) / Number(path.attributes.w ?? size?.cx);
        const y = Number(attributes.y) / Number(path.attributes.h ?? size?.cy);
        if (!Number.isFinite(x + y)) return undefined;
        paths.at(-1)?.push([isTrue(flipH) ? 1 - x : x, isTrue(flipV) ? 1 - y : y]);
      }
    }
  }
  return paths;
}

const geometryOf = (chain: Element[]) =>
  chain.flatMap((one) => elements(child(one, "spPr"))).find(({ name }) => name.endsWith("Geom"));

function outlineOf(chain: Element[], transform: Element | undefined): Drawn["outline"] {
  if (chain[0]?.name === "cxnSp") return "open";
  const geometry = geometryOf(chain);
  if (geometry?.name === "custGeom") return pathsOf(geometry, transform) ?? "figure";
  return outlineNamed(geometry?.attributes.prst ?? "rect");
}

function placeIn(transform: Element | undefined, offset: string, extent: string) {
  const start = child(transform, offset);
  if (!start) return { left: Number.NaN, top: Number.NaN, width: Number.NaN, height: Number.NaN };
  const { x = "0", y = "0" } = start.attributes;
  const { cx = "0", cy = "0" } = child(transform, extent)?.attributes ?? {};
  return { left: points(x), top: points(y), width: points(cx), height: points(cy) };
}

export const degreesOf = (transform: Element | undefined) => Number(transform?.attributes.rot ?? 0) / UNITS_PER_DEGREE;

/** A group stretches the frames of its shapes, but not the text in them. */
function frameOf(transform: Element | undefined, outer: Matrix): Frame {
  const { left, top, width, height } = placeIn(transform, "off", "ext");
  const [a, b, c, d] = outer;
  const isMirrored = a * d < b * c;
  const turn = (Math.atan2(isMirrored ? -b : b, isMirrored ? -a : a) * 180) / Math.PI;
  const centre = placed(outer, left + width / 2, top + height / 2);
  return frameAround(centre, width * Math.hypot(a, b), height * Math.hypot(c, d), turn + degreesOf(transform));
}

/** The matrix from the coordinates that a group's shapes use to those that its `frame` is in. */
function spaceOf(transform: Element | undefined, frame: Frame): Matrix | undefined {
  const inner = placeIn(transform, "chOff", "chExt");
  const across = ((isTrue(transform?.attributes.flipH) ? -1 : 1) * frame.width) / inner.width;
  const down = ((isTrue(transform?.attributes.flipV) ? -1 : 1) * frame.height) / inner.height;
  const x = frame.width / 2 - across * (inner.left + inner.width / 2);
  const y = frame.height / 2 - down * (inner.top + inner.height / 2);
  const matrix = times(frame.matrix, [across, 0, 0, down, x, y]);
  return matrix.every(Number.isFinite) ? matrix : undefined;
}

function drawnOfKind(
  kind: RegExp,
  parent: Element | undefined,
  drawing: Drawing,
  outer = IDENTITY,
  groups: Element[] = [],
): Drawn[] {
  const found = find(parent, ({ name }) => GROUP.test(name) || kind.test(name) || name === "Fallback");
  return found.flatMap((element): Drawn[] => {
    if (element.name === "Fallback" || isTrue(identityOf(element).hidden)) return [];
    const chain = [element, ...(drawing.templatesOf?.(element) ?? [])];
    const transform = child(element, "grpSpPr", "xfrm") ?? child(element, "xfrm") ?? nearest(chain, "spPr", "xfrm");
    const { width, height } = drawing.anchored ?? { width: 0, height: 0 };
    const frame =
      drawing.anchored && groups.length === 0
        ? frameAround(placed(outer, width / 2, height / 2), width, height, degreesOf(transform))
        : frameOf(transform, outer);
    if (GROUP.test(element.name))
      return drawnOfKind(kind, element, drawing, spaceOf(transform, frame) ?? outer, [element, ...groups]);
    const fill = INK.test(element.name) ? SEE_THROUGH : fillOf(chain, drawing, groups);
    return [
      { element, frame, outline: outlineOf(chain, transform), fill, groups, transform, geometry: geometryOf(chain) },
    ];
  });
}

/** The shapes that are shown, from the bottom one to the top one, with groups opened. */
export const drawnIn = (parent: Element | undefined, drawing: Drawing, outer = IDENTITY): Drawn[] =>
  drawnOfKind(SHAPE, parent, drawing, outer);

/** What was drawn with a pen or a finger. */
export const inkIn = (parent: Element, drawing: Drawing): Drawn[] => drawnOfKind(INK, parent, drawing);
