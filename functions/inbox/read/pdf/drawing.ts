import { type getDocumentProxy, getResolvedPDFJS } from "unpdf";
import {
  type Area,
  filled,
  IDENTITY,
  isWide,
  outlinesOf,
  overlap,
  type Point,
  rectangle,
  stroked,
  THINNEST,
  times,
} from "../areas.js";
import { alike, BLACK, type Colour, WHITE } from "../colours.js";
import { Pen, type Placed, placeOf, TYPE } from "./pen.js";
import { isSeeThrough } from "./streams.js";
import { lineAlong, type Stroke } from "./strikes.js";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type PdfPage = Awaited<ReturnType<Pdf["getPage"]>>;
export type Layers = Awaited<ReturnType<Pdf["getOptionalContentConfig"]>>;

export interface Letter extends Placed {
  /** The colours that it is filled and outlined with. None if it is unpainted. */
  inks: Colour[];
  /** In a layer that is off, or cropped away. */
  absent: boolean;
  /** How many shapes were painted before it. */
  after: number;
}

export interface Shape {
  area: Area;
  colour: Colour;
  opaque: boolean;
  picture?: boolean;
}

/** Has no one colour, but unlike a pattern it has no holes either. */
const GRADIENT = "a gradient";

function colourSetBy(operation: string, value: string): Colour {
  if (operation.includes("RGB")) return value;
  return value === "Shading" ? GRADIENT : undefined;
}

/** Follows a page's drawing operations, and those of its annotations, without painting anything. */
export async function drawingOf(page: PdfPage, layers: Layers, spend: (work: number) => void) {
  const { OPS } = await getResolvedPDFJS();
  const names = new Map(Object.entries(OPS).map(([name, code]) => [code, name]));
  const { fnArray, argsArray } = await page.getOperatorList();
  const initial = {
    ...{ ...TYPE, vertical: false, mode: 0, matrix: IDENTITY, clip: rectangle(page.view), LW: 1 },
    ...{ fill: BLACK as Colour, stroke: BLACK as Colour, ca: 1, CA: 1, BM: "source-over", SMask: false },
    // What the enclosing groups add. The content of a mask is never shown, and an annotation's text is no content.
    ...{ opacity: 1, blended: false, inMask: false, inAnnotation: false },
  };
  let state = { ...initial };
  const saved: (typeof state)[] = [];
  const layersOn = [true];
  const pen = new Pen();
  const letters: Letter[] = [];
  const shapes: Shape[] = [];
  const strokes: Stroke[] = [];
  const stencils = new Set<string>();
  let clipRule: string | undefined;

  const isBlended = () => state.blended || state.BM !== "source-over";
  const clipTo = (area: Area) => Object.assign(state, { clip: overlap(state.clip, area) });
  function paint(area: Area, colour: Colour, alpha: number, picture?: "opaque" | "see-through"): void {
    const opacity = alpha * state.opacity;
    if (state.inMask || !layersOn.at(-1) || opacity < 0.05 || (isBlended() && alike(colour, WHITE))) return;
    // A highlighter's colour is multiplied with the text's, so only a black one hides it.
    const solid = isBlended() ? alike(colour, BLACK) : colour !== undefined || picture === "opaque";
    const opaque = solid && opacity > 0.9 && !state.SMask;
    const plain = colour === GRADIENT ? undefined : colour;
    if (area.size > 0)
      shapes.push({ area: overlap(state.clip, area), colour: plain, opaque, picture: Boolean(picture) });
  }

  function noteStrokes(outlines: Point[][], pen: number, colour: Colour, alpha: number): void {
    if (state.inMask || !layersOn.at(-1) || isBlended() || alpha * state.opacity < 0.5) return;
    for (const outline of outlines) {
      const line = lineAlong(outline, pen);
      if (!line) continue;
      spend(state.clip.size);
      const isCroppedAway = !state.clip.holds([(line.from[0] + line.to[0]) / 2, (line.from[1] + line.to[1]) / 2]);
      if (!isCroppedAway) strokes.push({ ...line, colour, after: shapes.length, afterLetters: letters.length });
    }
  }

  function path(operation: string, steps: ArrayLike<number> | null): void {
    const outlines = outlinesOf(steps ?? [], state.matrix);
    const width = state.LW * Math.hypot(state.matrix[0], state.matrix[1]);
    // Rules hide nothing, but as the strips of a gradient they are a background.
    const alpha = outlines.some(isWide) ? state.ca : Math.min(state.ca, 0.5);
    if (/fill/i.test(operation)) {
      paint(filled(outlines, /^eo|EO/.test(operation)), state.fill, alpha);
      noteStrokes(outlines, 0, state.fill, state.ca);
    }
    if (/stroke/i.test(operation) && width > 2 * THINNEST) paint(stroked(outlines, width), state.stroke, state.CA);
    if (/stroke/i.test(operation)) noteStrokes(outlines, width, state.stroke, state.CA);
    if (clipRule && steps) clipTo(filled(outlines, clipRule === "eoClip"));
    clipRule = undefined;
  }

  function write(written: Placed[]): void {
    const { mode, fill, stroke, ca, CA, opacity, clip } = state;
    const inks: Colour[] = [
      ...(mode % 2 === 0 && ca * opacity >= 0.05 ? [fill] : []),
      ...([1, 2].includes(mode % 4) && CA * opacity >= 0.05 ? [stroke] : []),
      ...(mode > 3 ? [undefined] : []),
    ];
    // From mode 4 on, the letters are a stencil for what is painted next.
    state.SMask ||= mode > 3;
    if (state.inMask) for (const letter of written) stencils.add(placeOf(letter));
    if (state.inMask || state.inAnnotation) return;
    // Text that merely overflows its cell stays whole.
    const shows = ({ core }: Placed) => {
      spend(clip.size);
      return core.some(clip.holds);
    };
    const absent = !layersOn.at(-1) || !written.some(shows);
    for (const { text, ends, core, foot, up } of written)
      letters.push({ text, ends, core, foot, up, inks, absent, after: shapes.length });
  }

  for (const [index, code] of fnArray.entries()) {
    const name = names.get(code) ?? "";
    const [a, b, c, d] = argsArray[index] ?? [];
    if (/^(save|paintFormXObjectBegin|beginGroup|beginAnnotation)$/.test(name)) saved.push({ ...state });
    if (/^(restore|paintFormXObjectEnd|endGroup|endAnnotation)$/.test(name)) state = saved.pop() ?? state;
    else if (name === "showText") write(pen.write(a, state, state.matrix));
    else if (name === "constructPath") path(names.get(a) ?? "", b[0]);
    else if (name === "clip" || name === "eoClip") clipRule = name;
    else if (name === "transform") state.matrix = times(state.matrix, argsArray[index]);
    else if (name === "paintFormXObjectBegin") {
      state.matrix = times(state.matrix, a);
      if (b) clipTo(rectangle(b, state.matrix));
    } else if (name === "beginGroup") {
      if (a.bbox) clipTo(rectangle(a.bbox, times(state.matrix, a.matrix)));
      const inMask = state.inMask || Boolean(a.smask);
      const opacity = state.opacity * state.ca * (state.SMask ? 0.5 : 1);
      state = { ...state, inMask, opacity, blended: isBlended(), ca: 1, CA: 1 };
    } else if (name === "beginAnnotation")
      state = { ...initial, inAnnotation: true, clip: rectangle(b), matrix: times(times(IDENTITY, c), d) };
    else if (name === "setGState") Object.assign(state, Object.fromEntries(a));
    else if (name === "setLineWidth") state.LW = a;
    else if (/^setFill(RGBColor|ColorN|Transparent)/.test(name)) state.fill = colourSetBy(name, a);
    else if (/^setStroke(RGBColor|ColorN|Transparent)/.test(name)) state.stroke = colourSetBy(name, a);
    else if (name === "shadingFill") paint(state.clip, GRADIENT, state.ca);
    else if (name === "paintSolidColorImageMask") paint(rectangle([0, 0, 1, 1], state.matrix), state.fill, state.ca);
    else if (/^paint.*Image/.test(name)) {
      const kind = name.includes("Mask") || isSeeThrough(b, c) ? "see-through" : "opaque";
      paint(rectangle([0, 0, 1, 1], state.matrix), undefined, state.ca, kind);
    } else if (name.startsWith("beginMarkedContent"))
      layersOn.push(layersOn.at(-1) === true && (a !== "OC" || layers.isVisible(b)));
    else if (name === "endMarkedContent" && layersOn.length > 1) layersOn.pop();
    else if (name === "setFont") {
      const font = await new Promise<{ fontMatrix?: number[]; vertical?: boolean }>((got) =>
        page.commonObjs.get(a, got),
      );
      Object.assign(state, { size: b, unit: font.fontMatrix?.[0] ?? TYPE.unit, vertical: font.vertical });
    } else if (name === "beginText" || name === "setTextMatrix") pen.moveTo(a);
    else if (name === "nextLine") pen.nextLine(0, -state.leading);
    else if (name === "moveText" || name === "setLeadingMoveText") {
      if (name !== "moveText") state.leading = -b;
      pen.nextLine(a, b);
    } else if (name === "setLeading") state.leading = a;
    else if (name === "setCharSpacing") state.letterGap = a;
    else if (name === "setWordSpacing") state.wordGap = a;
    else if (name === "setHScale") state.stretch = a / 100;
    else if (name === "setTextRise") state.rise = a;
    else if (name === "setTextRenderingMode") state.mode = a;
  }
  return { letters, shapes, strokes, stencils };
}
