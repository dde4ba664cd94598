// The pictures of an .odt.
import { FAINTEST } from "../colours.js";
import { type FoundPicture, leftOutPicture, type ReasonToLeaveOut, type Sides } from "../found-picture.js";
import type { Concealments } from "../layout/figures.js";
import { lengthOf } from "../layout/lengths.js";
import { child, type Element, elements, textIn } from "../tree.js";
import { frameOf, isShape } from "./odt-shapes.js";
import type { OdtStyles } from "./odt-styles.js";
import { isObscured, orientationOf } from "./picture-edits.js";
import type { PictureFiles } from "./picture-files.js";

export interface OdtPictureContext {
  styles: OdtStyles;
  files: PictureFiles;
  concealments: Concealments<Element>;
}

const RASTER_FILE = /\.(png|jpe?g|gif|webp)$/i;

const shareOf = (percentage: string | undefined) => (percentage ? Number.parseFloat(percentage) / 100 : undefined);

/** "rect(1cm, 0cm, 2cm, 0cm)", clockwise from the top. */
function cropOf(clip = ""): Sides | undefined {
  const lengths =
    /^rect\((.*)\)$/
      .exec(clip)?.[1]
      ?.trim()
      .split(/[\s,]+/) ?? [];
  const [top = 0, right = 0, bottom = 0, left = 0] = lengths.map((length) => lengthOf(length) ?? 0);
  return Math.max(top, right, bottom, left) > 0 ? { left, top, right, bottom } : undefined;
}

/** A frame may hold a drawing such as an SVG, followed by a copy of it in pixels. */
function fileOf(frame: Element, files: PictureFiles): ReturnType<PictureFiles> {
  const images = elements(frame, "image");
  const image = images.find(({ attributes }) => RASTER_FILE.test(attributes.href ?? "")) ?? images[0];
  const inlineData = child(image, "binary-data");
  if (inlineData) return { content: { unpack: async () => Buffer.from(textIn(inlineData), "base64") } };
  return files(image?.attributes.href?.replace(/^\.\//, ""));
}

function objectionTo(frame: Element, property: (name: string) => string | undefined): ReasonToLeaveOut | undefined {
  if (frame.attributes.decorative === "true" || property("decorative") === "true") return "decorative";
  const look = {
    opacity: shareOf(property("image-opacity")),
    brightness: shareOf(property("luminance")),
    contrast: shareOf(property("contrast")),
  };
  if (isObscured(look) || /^(watermark|mono)$/.test(property("color-mode") ?? "")) return "obscured";
  // Writer shows nothing outside the contour that the text goes around.
  const contour = child(frame, "contour-polygon") ?? child(frame, "contour-path");
  return contour && property("wrap-contour") === "true" ? "cutToShape" : undefined;
}

/** Undefined for an element that shows no picture of its own. */
export function odtPictureOf(shape: Element, context: OdtPictureContext): FoundPicture | undefined {
  if (!isShape(shape)) return undefined;
  const property = context.styles.propertiesOf(shape, "graphic");
  if (child(shape, "object") ?? child(shape, "object-ole")) return leftOutPicture("chart");
  if (!child(shape, "image")) return property("fill") === "bitmap" ? leftOutPicture("cutToShape") : undefined;
  if ((shareOf(property("image-opacity")) ?? 1) < FAINTEST) return undefined;

  const { width, height, matrix } = frameOf(shape);
  const mirror = property("mirror") ?? "";
  const turning = {
    flipsAcross: mirror.includes("horizontal"),
    flipsDown: mirror.includes("vertical"),
    degrees: (Math.atan2(matrix[1], matrix[0]) * 180) / Math.PI,
  };
  const { content, leftOut } = fileOf(shape, context.files);
  return {
    content,
    description: textIn(child(shape, "desc")) || textIn(child(shape, "title")),
    name: shape.attributes.name,
    shownSize: width > 0 && height > 0 ? { width, height } : undefined,
    edits: { ignoresExif: true, cropInPoints: cropOf(property("clip")), ...orientationOf([turning]) },
    leftOut: leftOut ?? objectionTo(shape, property),
    concealment: () => context.concealments(shape),
  };
}
