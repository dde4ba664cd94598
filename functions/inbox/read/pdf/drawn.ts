// What is drawn on a PDF's page, as far as that decides which of its letters can be seen.
import type { Area, Point } from "../areas.js";
import type { Colour } from "../colours.js";
import type { Placed } from "./pen.js";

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

/** A straight line, however it was drawn: with a pen, as a thin box or by hand. */
export interface Stroke {
  from: Point;
  to: Point;
  thickness: number;
  colour: Colour;
  /** How many shapes were painted before it. */
  after: number;
  /** How many letters were written before it. */
  afterLetters: number;
}

/** Each list is in the order of drawing. */
export interface Drawing {
  letters: Letter[];
  shapes: Shape[];
  strokes: Stroke[];
  /** The letters inside masks, each as `placeOf` gives it. Whatever is painted through such a mask has their form. */
  stencils: Set<string>;
}
