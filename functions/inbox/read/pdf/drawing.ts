// Follows a page's drawing operations, and those of its annotations, as PDF.js lists them.
import { type getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { IDENTITY, rectangle, times } from "../areas.js";
import type { Colour } from "../colours.js";
import { Canvas, GRADIENT, type GraphicsState } from "./canvas.js";
import type { Drawing } from "./drawn.js";
import type { NamedGlyphs } from "./glyph-names.js";
import { DEFAULT_TEXT_STATE, Pen } from "./pen.js";
import { isSeeThrough } from "./streams.js";
import { syllableOfTag } from "./syllables.js";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type PdfPage = Awaited<ReturnType<Pdf["getPage"]>>;
export type Layers = Awaited<ReturnType<Pdf["getOptionalContentConfig"]>>;

/** PDF.js gives the arguments of an operation no types. */
type Arguments = Awaited<ReturnType<PdfPage["getOperatorList"]>>["argsArray"];

interface Font extends NamedGlyphs {
  fontMatrix?: number[];
  vertical?: boolean;
}

/** Our names for the settings in a PDF's dictionary of graphics state. */
const STATE_NAMES = new Map<string, keyof GraphicsState>([
  ["LW", "lineWidth"],
  ["ca", "fillAlpha"],
  ["CA", "strokeAlpha"],
  ["BM", "blendMode"],
  ["SMask", "isMasked"],
]);
/** Such as paintImageXObject or paintImageMaskXObjectGroup. */
const PAINTS_PICTURE = /^paint.*Image/;
/** The tag of marked content that is in a layer ("optional content"). */
const LAYER_TAG = "OC";

const colourOfPattern = (kind: string): Colour => (kind === "Shading" ? GRADIENT : undefined);

// Each of the next functions follows one family of operations, and passes over the others.

function followNesting(name: string, args: Arguments, canvas: Canvas, layers: Layers): void {
  const { state } = canvas;
  switch (name) {
    case "save":
      canvas.save();
      break;
    case "paintFormXObjectBegin": {
      const [matrix, box] = args;
      canvas.save();
      state.matrix = times(state.matrix, matrix);
      if (box) canvas.clipTo(rectangle(box, state.matrix));
      break;
    }
    case "beginGroup": {
      const [{ bbox, matrix, smask }] = args;
      canvas.save();
      if (bbox) canvas.clipTo(rectangle(bbox, times(state.matrix, matrix)));
      canvas.beginGroup(Boolean(smask));
      break;
    }
    case "beginAnnotation": {
      const [, box, placement, ownMatrix] = args;
      canvas.save();
      canvas.beginAnnotation(rectangle(box), times(times(IDENTITY, placement), ownMatrix));
      break;
    }
    case "restore":
    case "paintFormXObjectEnd":
    case "endGroup":
    case "endAnnotation":
      canvas.restore();
      break;
    case "beginMarkedContent":
    case "beginMarkedContentProps": {
      const [tag, layer] = args;
      const isOn = canvas.isLayerOn() && (tag !== LAYER_TAG || layers.isVisible(layer));
      canvas.beginLayer(Boolean(isOn));
      canvas.syllable = syllableOfTag(tag?.name ?? tag ?? "");
      break;
    }
    case "endMarkedContent":
      canvas.endLayer();
      canvas.syllable = undefined;
      break;
  }
}

function followSetting(name: string, args: Arguments, canvas: Canvas): void {
  const { state } = canvas;
  const [value] = args;
  switch (name) {
    case "transform":
      state.matrix = times(state.matrix, args);
      break;
    case "clip":
      canvas.pendingClip = "nonZero";
      break;
    case "eoClip":
      canvas.pendingClip = "evenOdd";
      break;
    case "setGState":
      for (const [key, setting] of value) {
        const ourName = STATE_NAMES.get(key);
        if (ourName) Object.assign(state, { [ourName]: setting });
      }
      break;
    case "setLineWidth":
      state.lineWidth = value;
      break;
    case "setFillRGBColor":
      state.fill = value;
      break;
    case "setStrokeRGBColor":
      state.stroke = value;
      break;
    case "setFillColorN":
    case "setFillTransparent":
      state.fill = colourOfPattern(value);
      break;
    case "setStrokeColorN":
    case "setStrokeTransparent":
      state.stroke = colourOfPattern(value);
      break;
  }
}

function followText(name: string, args: Arguments, canvas: Canvas, pen: Pen): void {
  const { state } = canvas;
  const [value] = args;
  switch (name) {
    case "showText":
      canvas.paintText(pen.write(value, state, state.matrix));
      break;
    case "beginText":
    case "setTextMatrix":
      pen.moveTo(value);
      break;
    case "nextLine":
      pen.nextLine(0, -state.leading);
      break;
    case "moveText":
    case "setLeadingMoveText": {
      const [x, y] = args;
      if (name === "setLeadingMoveText") state.leading = -y;
      pen.nextLine(x, y);
      break;
    }
    case "setLeading":
      state.leading = value;
      break;
    case "setCharSpacing":
      state.letterGap = value;
      break;
    case "setWordSpacing":
      state.wordGap = value;
      break;
    case "setHScale":
      state.stretch = value / 100;
      break;
    case "setTextRise":
      state.rise = value;
      break;
    case "setTextRenderingMode":
      state.textMode = value;
      break;
  }
}

function followPainting(name: string, args: Arguments, canvas: Canvas, nameOf: (code: number) => string): void {
  if (name === "constructPath") {
    const [operation, [steps]] = args;
    canvas.paintPath(nameOf(operation), steps);
  } else if (name === "shadingFill") {
    canvas.paintGradient();
  } else if (name === "paintSolidColorImageMask") {
    canvas.paintSolidPicture();
  } else if (PAINTS_PICTURE.test(name)) {
    const [, width, height] = args;
    const hasHoles = name.includes("Mask") || isSeeThrough(width, height);
    canvas.paintPicture(hasHoles ? "see-through" : "opaque");
  }
}

async function setFont([id, size]: Arguments, state: GraphicsState, page: PdfPage): Promise<void> {
  const font = await new Promise<Font>((resolve) => page.commonObjs.get(id, resolve));
  state.font = font;
  state.size = size;
  state.unit = font.fontMatrix?.[0] ?? DEFAULT_TEXT_STATE.unit;
  state.vertical = font.vertical;
}

export async function drawingOf(page: PdfPage, layers: Layers, spend: (work: number) => void): Promise<Drawing> {
  const { OPS } = await getResolvedPDFJS();
  const names = new Map(Object.entries(OPS).map(([name, code]) => [code, name]));
  const nameOf = (code: number) => names.get(code) ?? "";
  const { fnArray, argsArray } = await page.getOperatorList();
  const canvas = new Canvas(page.view, spend);
  const pen = new Pen();
  for (const [index, code] of fnArray.entries()) {
    const name = nameOf(code);
    const args: Arguments = argsArray[index] ?? [];
    if (name === "setFont") await setFont(args, canvas.state, page);
    followNesting(name, args, canvas, layers);
    followSetting(name, args, canvas);
    followText(name, args, canvas, pen);
    followPainting(name, args, canvas, nameOf);
  }
  return canvas.drawing;
}
