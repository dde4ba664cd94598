// The pictures of a .docx, in DrawingML or in the older VML.
import { type FoundPicture, leftOutPicture } from "../found-picture.js";
import type { Concealments } from "../layout/figures.js";
import { lengthOf } from "../layout/lengths.js";
import { child, type Element, find } from "../tree.js";
import { drawnAt } from "./docx-flow.js";
import { holdsGraphicObject, pictureOf } from "./drawn-pictures.js";
import { isObscured, orientationOf } from "./picture-edits.js";
import type { PictureFiles } from "./picture-files.js";
import type { Paints } from "./shapes.js";
import { isVmlShape, styleOf, vmlShareOf, vmlSizeOf } from "./vml.js";

export interface PictureContext {
  paints: Paints;
  /** By the id of a relation. */
  files: PictureFiles;
  concealments: Concealments<Element>;
}

function picturesInDrawing(holder: Element, { paints, files, concealments }: PictureContext): FoundPicture[] {
  if (holdsGraphicObject(holder)) return [leftOutPicture("chart")];
  return drawnAt(holder, paints).flatMap((drawn) => {
    const picture = pictureOf(drawn, files, child(holder, "docPr"));
    return picture ? { ...picture, concealment: () => concealments(drawn.element) } : [];
  });
}

function picturesInVml(shape: Element, { files, concealments }: PictureContext): FoundPicture[] {
  const image = child(shape, "imagedata")?.attributes;
  const style = styleOf(shape);
  if (!image || style.get("visibility") === "hidden") return [];
  const share = (name: string) => vmlShareOf(image[name] ?? "0");
  const flip = style.get("flip") ?? "";
  const degrees = lengthOf(style.get("rotation")) ?? 0;
  const { content, leftOut } = files(image["r:id"]);
  // Brightness runs from -0.5 to 0.5 here.
  const isFaded = isObscured({ brightness: 2 * share("blacklevel") });
  const picture: FoundPicture = {
    content,
    description: shape.attributes.alt ?? "",
    name: image.title,
    // In a group, lengths have no unit and are in the group's own scale.
    shownSize: /[a-z]$/.test(style.get("width") ?? "") ? vmlSizeOf(shape) : undefined,
    edits: {
      ignoresExif: true,
      crop: { left: share("cropleft"), top: share("croptop"), right: share("cropright"), bottom: share("cropbottom") },
      ...orientationOf([{ flipsAcross: flip.includes("x"), flipsDown: flip.includes("y"), degrees }]),
    },
    leftOut: leftOut ?? (isFaded ? "obscured" : undefined),
    concealment: () => concealments(shape),
  };
  return [picture];
}

/** The pictures that this very element shows, without those in its text boxes. */
export function picturesAt(element: Element, context: PictureContext): FoundPicture[] {
  if (element.name === "inline" || element.name === "anchor") return picturesInDrawing(element, context);
  return isVmlShape(element) ? picturesInVml(element, context) : [];
}

/** Stand for the pictures of a header or a footer. */
export function picturesInMargin(part: Element): FoundPicture[] {
  const found = find(part, ({ name }) => name === "blip" || name === "imagedata" || name === "Fallback");
  return found.filter(({ name }) => name !== "Fallback").map(() => leftOutPicture("margin"));
}
