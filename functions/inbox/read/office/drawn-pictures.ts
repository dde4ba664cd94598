// The pictures among DrawingML's shapes, as Word and PowerPoint show them.
import { FAINTEST } from "../colours.js";
import { type FoundPicture, leftOutPicture, type ReasonToLeaveOut, type Sides, type Size } from "../found-picture.js";
import { BROAD_PEN } from "../layout/figures.js";
import { child, type Element, elements, find } from "../tree.js";
import { isTrue } from "./archive.js";
import { holdsBlot } from "./blots.js";
import { shareOf } from "./palette.js";
import { croppedFurther, isObscured, orientationOf, type Turning } from "./picture-edits.js";
import type { PictureFiles } from "./picture-files.js";
import { about, type Drawn, degreesOf, fillIn, points } from "./shapes.js";

/** In points. Office's own icons are drawings with a PNG copy, and come in at an inch. */
const LARGEST_ICON = 100;
const USUAL_ROUNDING = 16_667;
const GRAPHIC_OBJECT = /\/(chart|chartex|diagram|ole)$/;

const blipFillOf = (shape: Element) => child(shape, "blipFill") ?? child(shape, "spPr", "blipFill");
export const isPicture = (shape: Element): boolean => shape.name === "pic" || blipFillOf(shape) !== undefined;
export const relationOf = (shape: Element) => child(blipFillOf(shape), "blip")?.attributes.embed;

/** A chart, SmartArt or another program's object, which the file holds as data. */
export function holdsGraphicObject(holder: Element): boolean {
  return GRAPHIC_OBJECT.test(child(holder, "graphic", "graphicData")?.attributes.uri ?? "");
}

/** The breadth of a line that can hide something: a broad one, any that was drawn freehand, or that around a blot. */
export function penOf(shape: Element): number | undefined {
  if (holdsBlot(shape)) return 1;
  const line = child(shape, "spPr", "ln");
  if (fillIn(line)?.name === "noFill") return undefined;
  const breadth = points(line?.attributes.w) || 1;
  return breadth >= BROAD_PEN || child(shape, "spPr", "custGeom") ? breadth : undefined;
}

function sidesOf(rectangle: Element | undefined): Sides {
  const share = (side: string) => shareOf(rectangle?.attributes[side]) ?? 0;
  return { left: share("l"), top: share("t"), right: share("r"), bottom: share("b") };
}

/** A picture is cropped outright, and also by being stretched beyond its frame. */
function cropOf(fill: Element | undefined): Sides {
  const { left, top, right, bottom } = sidesOf(child(fill, "stretch", "fillRect"));
  const width = 1 - left - right;
  const height = 1 - top - bottom;
  const beyond = (inset: number, length: number) => Math.max(-inset, 0) / length;
  return croppedFurther(sidesOf(child(fill, "srcRect")), {
    left: beyond(left, width),
    top: beyond(top, height),
    right: beyond(right, width),
    bottom: beyond(bottom, height),
  });
}

function cornersOf(geometry: Element | undefined, { width, height }: Size): Size | undefined {
  if (geometry?.attributes.prst === "ellipse") return { width: 0.5, height: 0.5 };
  if (geometry?.attributes.prst !== "roundRect") return undefined;
  const setting = Number(child(geometry, "avLst", "gd")?.attributes.fmla?.replace("val ", "") ?? USUAL_ROUNDING);
  const radius = Math.min(setting / 100_000, 0.5) * Math.min(width, height);
  return radius > 0 ? { width: radius / width, height: radius / height } : undefined;
}

function turningOf(transform: Element | undefined): Turning {
  const { flipH, flipV } = transform?.attributes ?? {};
  return { flipsAcross: isTrue(flipH), flipsDown: isTrue(flipV), degrees: degreesOf(transform) };
}

const opacityOf = (blip: Element | undefined) => shareOf(child(blip, "alphaModFix")?.attributes.amt) ?? 1;

function objectionTo({ element, frame, geometry }: Drawn, label: Element | undefined): ReasonToLeaveOut | undefined {
  const fill = blipFillOf(element);
  const blip = child(fill, "blip");
  const isDecorative = find(label, "decorative").some(({ attributes }) => isTrue(attributes.val));
  if (isDecorative || child(fill, "tile")) return "decorative";
  if (find(blip, "svgBlip").length > 0 && Math.max(frame.width, frame.height) <= LARGEST_ICON) return "tiny";
  const { bright, contrast } = child(blip, "lum")?.attributes ?? {};
  const look = { opacity: opacityOf(blip), brightness: shareOf(bright), contrast: shareOf(contrast) };
  const isPaintedOver = elements(blip).some(({ name }) => /^(blur|fillOverlay|clrRepl|biLevel)$/.test(name));
  if (isObscured(look) || isPaintedOver || child(element, "spPr", "effectLst", "blur")) return "obscured";
  const hasKnownShape = !geometry || /^(rect|roundRect|ellipse)$/.test(geometry.attributes.prst ?? "");
  return hasKnownShape ? undefined : "cutToShape";
}

/**
 * Undefined for a shape that shows no picture. `files` goes by the id of a relation, and `outerLabel` is where Word
 * names and describes a picture that is in no group.
 */
export function pictureOf(drawn: Drawn, files: PictureFiles, outerLabel?: Element): FoundPicture | undefined {
  const { element, frame, transform, geometry, groups } = drawn;
  if (holdsGraphicObject(element)) return leftOutPicture("chart");
  const fill = blipFillOf(element);
  if (!fill || opacityOf(child(fill, "blip")) < FAINTEST) return undefined;

  const ownLabel = child(about(element), "cNvPr") ?? child(element, "cNvPr");
  const label = (groups.length === 0 && outerLabel) || ownLabel;
  const { descr, title, name } = label?.attributes ?? {};
  const { content, leftOut } = files(relationOf(element));
  const transforms = [transform, ...groups.map((group) => child(group, "grpSpPr", "xfrm"))];
  const { width, height } = frame;
  return {
    content,
    description: descr || title || "",
    // Word keeps the name of the file that was inserted in the picture's own label.
    name: /\.\w{3,4}$/.test(ownLabel?.attributes.name ?? "") ? ownLabel?.attributes.name : name,
    shownSize: width > 0 && height > 0 ? { width, height } : undefined,
    edits: {
      ignoresExif: true,
      crop: cropOf(fill),
      corners: cornersOf(geometry, frame),
      ...orientationOf(transforms.map(turningOf)),
    },
    leftOut: leftOut ?? objectionTo(drawn, label),
  };
}
