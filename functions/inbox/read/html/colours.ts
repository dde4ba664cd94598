// Follows the colour of text, and of what it stands on, down through a page.
import { list } from "postcss";
import { alike, BLACK, type Colour, FAINTEST, paintedOver, parseColour, WHITE } from "../colours.js";
import type { Element } from "../tree.js";
import { declarationsIn, type Style, styleOf } from "./css.js";

export interface Look {
  ink?: Colour;
  /** Fills the letters in place of the ink. */
  fill?: Colour;
  ground?: Colour;
  tiny?: boolean;
}

export const PLAIN_PAGE: Look = { ink: BLACK, ground: WHITE };

const INHERITED = /^(inherit|unset|revert|currentcolor|)$/;
/** A picture, a gradient, or a function that gives a colour in a way that is not worked out. */
const UNKNOWN_PAINT = /^[\w-]+\(/;
/** 0, 0.0em, 1px */
const TINY_SIZE = /^(0*\.?0+[a-z%]*|(1|0?\.\d+)p[xt])$/;
/** A size in em or % stays tiny inside a tiny element. */
const RELATIVE_SIZE = /^[\d.]+(em|%)$/;
/** The size in `bold 0/0 serif` */
const SIZE_IN_FONT = /(?:^|\s)(0|[\d.]+(?:p[xt]|r?em|%))(?=[\s/])/;

/** What shows when the backgrounds of a style lie on the ground of the enclosing element. */
function groundOf(style: Style, ink: Colour, outer: Colour): Colour {
  let colour: Colour;
  let hasPicture = false;
  for (const [property, value] of style) {
    if (!/^(background(-color|-image)?|mso-highlight)$/.test(property)) continue;
    const parts = list.split(value, [" ", "\n", "\t", ","], true).map((part) => (part === "currentcolor" ? ink : part));
    const named = parts.find(parseColour);
    const unknown = parts.find((part) => part !== named && UNKNOWN_PAINT.test(part ?? ""));
    if (property === "background" || property === "background-image") hasPicture = unknown !== undefined;
    if (property === "background") colour = named;
    else if (property !== "background-image") colour = named ?? unknown;
  }
  if (hasPicture) return undefined;
  if (!colour) return outer;
  const paint = parseColour(colour);
  return paint ? paintedOver(paint, outer) : colour;
}

/** Whether letters can be made out whatever their colour: by a shadow, an outline or a background in their shape. */
function showsAnyway(style: Style): boolean {
  const isSet = (property: string) => !/^(none|0|initial|unset|inherit)$/.test(style.get(property) ?? "none");
  const clip = style.get("background-clip") ?? style.get("-webkit-background-clip");
  return isSet("text-shadow") || isSet("-webkit-text-stroke") || clip === "text";
}

export function lookOf(style: Style, outer: Look): Look {
  const look = { ...outer };
  for (const [property, value] of style) {
    const size = property === "font-size" ? value : property === "font" ? SIZE_IN_FONT.exec(value)?.[1] : undefined;
    if (property === "-webkit-text-fill-color" && /^(currentcolor|initial)$/.test(value)) look.fill = undefined;
    else if (INHERITED.test(value)) continue;
    else if (property === "color") look.ink = value === "initial" ? BLACK : value;
    else if (property === "-webkit-text-fill-color") look.fill = value;
    else if (size) look.tiny = TINY_SIZE.test(size) || (outer.tiny && RELATIVE_SIZE.test(size));
  }
  // An element that is moved may lie on anything, and a dark scheme changes the colour of the page.
  const isMoved = (style.get("position") ?? "static") !== "static";
  const isDark = /^(only )?dark( only)?$/.test(style.get("color-scheme") ?? "");
  const behind = isMoved || isDark ? undefined : outer.ground;
  look.ground = showsAnyway(style) ? undefined : groundOf(style, look.ink, behind);
  return look;
}

export function isUnreadable({ ink, fill, ground, tiny }: Look): boolean {
  if (tiny) return true;
  if (!ground) return false;
  const paint = parseColour(fill ?? ink);
  if (!paint) return alike(fill ?? ink, ground);
  return paint.alpha() < FAINTEST || alike(paintedOver(paint, ground), ground);
}

/** An element's style, after the weaker colours that its tag and old-fashioned attributes give it. */
export function withAttributeColours({ name, attributes }: Element, style: Style = new Map()): Style {
  const ink = name === "a" ? "blue" : (attributes.color ?? attributes.text);
  const weaker: Style = new Map();
  if (ink) weaker.set("color", ink.trim().toLowerCase());
  if (attributes.bgcolor) weaker.set("background-color", attributes.bgcolor.trim().toLowerCase());
  if (attributes.background) weaker.set("background-image", "url()");
  for (const property of style.keys()) weaker.delete(property);
  return new Map([...weaker, ...style]);
}

/** Whether a style attribute alone makes text unreadable, on a white page with dark text. */
export const paintsOut = (styleAttribute: string): boolean =>
  styleAttribute !== "" && isUnreadable(lookOf(styleOf(declarationsIn(styleAttribute)), PLAIN_PAGE));
