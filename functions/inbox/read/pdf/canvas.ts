// Keeps a PDF's graphics state, and notes what would be painted in it.
import {
  type Area,
  filled,
  IDENTITY,
  isWide,
  type Matrix,
  outlinesOf,
  overlap,
  type Point,
  rectangle,
  stroked,
  THINNEST,
} from "../areas.js";
import { alike, BLACK, type Colour, FAINTEST, OPAQUE, WHITE } from "../colours.js";
import type { Drawing } from "./drawn.js";
import { DEFAULT_TEXT_STATE, type Placed, placeOf, type TextState } from "./pen.js";
import { lineAlong } from "./strikes.js";
import { REST_OF_SYLLABLE } from "./syllables.js";

/** Has no one colour, but unlike a pattern it has no holes either. */
export const GRADIENT = "a gradient";

const NORMAL_BLENDING = "source-over";
/** Stands for paint that shows but hides nothing. */
const HALF_OPAQUE = 0.5;
const FAINTEST_STRIKE = 0.5;
/** A picture fills this square, which the matrix moves and stretches. */
const UNIT_SQUARE = [0, 0, 1, 1];

/** Text modes 4 to 7 paint as 0 to 3 do, and also make the letters a stencil for what is painted next. */
const TEXT_MODE = { fill: 0, stroke: 1, fillAndStroke: 2, firstStencil: 4 };

export interface GraphicsState extends TextState {
  textMode: number;
  matrix: Matrix;
  clip: Area;
  lineWidth: number;
  fill: Colour;
  stroke: Colour;
  fillAlpha: number;
  strokeAlpha: number;
  blendMode: string;
  /** Paint goes through a mask, so it may have holes. */
  isMasked: boolean;
  /** What the enclosing groups add. */
  groupAlpha: number;
  inBlendedGroup: boolean;
  /** The content of a mask is never shown. */
  inMask: boolean;
  /** An annotation's text is no content, but its shapes may cover some. */
  inAnnotation: boolean;
}

const initialState = (clip: Area): GraphicsState => ({
  ...DEFAULT_TEXT_STATE,
  textMode: TEXT_MODE.fill,
  matrix: IDENTITY,
  clip,
  lineWidth: 1,
  fill: BLACK,
  stroke: BLACK,
  fillAlpha: 1,
  strokeAlpha: 1,
  blendMode: NORMAL_BLENDING,
  isMasked: false,
  groupAlpha: 1,
  inBlendedGroup: false,
  inMask: false,
  inAnnotation: false,
});

function inksOf({ textMode, fill, stroke, fillAlpha, strokeAlpha, groupAlpha }: GraphicsState): Colour[] {
  const painting = textMode % TEXT_MODE.firstStencil;
  // The even modes fill.
  const isFilled = textMode % 2 === 0;
  const isStroked = painting === TEXT_MODE.stroke || painting === TEXT_MODE.fillAndStroke;
  const inks: Colour[] = [];
  if (isFilled && fillAlpha * groupAlpha >= FAINTEST) inks.push(fill);
  if (isStroked && strokeAlpha * groupAlpha >= FAINTEST) inks.push(stroke);
  // A stencil takes the colour of whatever comes next, which is not known.
  if (textMode >= TEXT_MODE.firstStencil) inks.push(undefined);
  return inks;
}

export class Canvas {
  readonly drawing: Drawing = { letters: [], shapes: [], strokes: [], stencils: new Set() };
  state: GraphicsState;
  /** If set, the next path also crops what follows it, by this rule. */
  pendingClip: "nonZero" | "evenOdd" | undefined;
  /** If set, the next glyph stands for this text. */
  syllable: string | undefined;
  private readonly savedStates: GraphicsState[] = [];
  /** For each open stretch of marked content, whether it is shown. */
  private readonly openLayers: boolean[] = [];
  private readonly spend: (work: number) => void;

  constructor(pageBox: number[], spend: (work: number) => void) {
    this.state = initialState(rectangle(pageBox));
    this.spend = spend;
  }

  save(): void {
    this.savedStates.push({ ...this.state });
  }

  restore(): void {
    this.state = this.savedStates.pop() ?? this.state;
  }

  clipTo(area: Area): void {
    this.state.clip = overlap(this.state.clip, area);
  }

  /** A group is painted as a whole, so the opacity and blending that are set now apply to all that is in it. */
  beginGroup(isMask: boolean): void {
    const { state } = this;
    state.inMask ||= isMask;
    state.inBlendedGroup = this.isBlended();
    state.groupAlpha = state.groupAlpha * state.fillAlpha * (state.isMasked ? HALF_OPAQUE : 1);
    state.fillAlpha = 1;
    state.strokeAlpha = 1;
  }

  beginAnnotation(clip: Area, matrix: Matrix): void {
    this.state = { ...initialState(clip), matrix, inAnnotation: true };
  }

  isLayerOn(): boolean {
    return this.openLayers.at(-1) ?? true;
  }

  beginLayer(isOn: boolean): void {
    this.openLayers.push(isOn);
  }

  endLayer(): void {
    this.openLayers.pop();
  }

  private isBlended(): boolean {
    return this.state.inBlendedGroup || this.state.blendMode !== NORMAL_BLENDING;
  }

  private isShown(): boolean {
    return !this.state.inMask && this.isLayerOn();
  }

  private paint(area: Area, colour: Colour, alpha: number, picture?: "opaque" | "see-through"): void {
    const opacity = alpha * this.state.groupAlpha;
    if (!this.isShown() || opacity < FAINTEST || area.size === 0) return;
    // A highlighter's colour is multiplied with the text's, so a white one changes nothing and only a black one hides.
    if (this.isBlended() && alike(colour, WHITE)) return;
    const hasNoHoles = colour !== undefined || picture === "opaque";
    const canHide = this.isBlended() ? alike(colour, BLACK) : hasNoHoles;
    this.drawing.shapes.push({
      area: overlap(this.state.clip, area),
      colour: colour === GRADIENT ? undefined : colour,
      opaque: canHide && opacity > OPAQUE && !this.state.isMasked,
      picture: Boolean(picture),
    });
  }

  paintGradient(): void {
    this.paint(this.state.clip, GRADIENT, this.state.fillAlpha);
  }

  paintPicture(kind: "opaque" | "see-through"): void {
    this.paint(rectangle(UNIT_SQUARE, this.state.matrix), undefined, this.state.fillAlpha, kind);
  }

  /** A picture that is all in the colour of the fill. */
  paintSolidPicture(): void {
    this.paint(rectangle(UNIT_SQUARE, this.state.matrix), this.state.fill, this.state.fillAlpha);
  }

  /** `operation` is PDF.js's name for how the path is painted, such as "stroke" or "closeEOFillStroke". */
  paintPath(operation: string, steps: ArrayLike<number> | null): void {
    const outlines = outlinesOf(steps ?? [], this.state.matrix);
    const isEvenOdd = /^eo|EO/.test(operation);
    if (/fill/i.test(operation)) this.fillPath(outlines, isEvenOdd);
    if (/stroke/i.test(operation)) this.strokePath(outlines);
    if (this.pendingClip && steps) this.clipTo(filled(outlines, this.pendingClip === "evenOdd"));
    this.pendingClip = undefined;
  }

  private fillPath(outlines: Point[][], isEvenOdd: boolean): void {
    const { fill, fillAlpha } = this.state;
    // Thin rules hide nothing, but as the strips of a gradient they are a background.
    const alpha = outlines.some(isWide) ? fillAlpha : Math.min(fillAlpha, HALF_OPAQUE);
    this.paint(filled(outlines, isEvenOdd), fill, alpha);
    this.noteStraightLines(outlines, 0, fill, fillAlpha);
  }

  private strokePath(outlines: Point[][]): void {
    const { stroke, strokeAlpha, lineWidth, matrix } = this.state;
    const width = lineWidth * Math.hypot(matrix[0], matrix[1]);
    if (width > 2 * THINNEST) this.paint(stroked(outlines, width), stroke, strokeAlpha);
    this.noteStraightLines(outlines, width, stroke, strokeAlpha);
  }

  /** These may strike out text. */
  private noteStraightLines(outlines: Point[][], penWidth: number, colour: Colour, alpha: number): void {
    const { clip, groupAlpha } = this.state;
    if (!this.isShown() || this.isBlended() || alpha * groupAlpha < FAINTEST_STRIKE) return;
    const { strokes, shapes, letters } = this.drawing;
    for (const outline of outlines) {
      const line = lineAlong(outline, penWidth);
      if (!line) continue;
      this.spend(clip.size);
      const middle: Point = [(line.from[0] + line.to[0]) / 2, (line.from[1] + line.to[1]) / 2];
      if (clip.holds(middle)) strokes.push({ ...line, colour, after: shapes.length, afterLetters: letters.length });
    }
  }

  paintText(glyphs: Placed[]): void {
    const { state } = this;
    const { letters, shapes, stencils } = this.drawing;
    if (state.textMode >= TEXT_MODE.firstStencil) state.isMasked = true;
    if (state.inMask) {
      for (const glyph of glyphs) stencils.add(placeOf(glyph));
    }
    if (state.inMask || state.inAnnotation) return;

    const isInsideClip = ({ core }: Placed) => {
      this.spend(state.clip.size);
      return core.some(state.clip.holds);
    };
    // One letter inside the clip keeps them all, so that text that merely overflows its cell stays whole.
    const absent = !this.isLayerOn() || !glyphs.some(isInsideClip);
    const inks = inksOf(state);
    for (const { text, recovered, ends, core, foot, up } of glyphs) {
      letters.push({
        text,
        recovered: this.syllable ?? recovered,
        ends,
        core,
        foot,
        up,
        inks,
        absent,
        after: shapes.length,
      });
      if (this.syllable) this.syllable = REST_OF_SYLLABLE;
    }
  }
}
