import { anyOf } from "../../../platform/patterns.js";

// The declarations that hide an element whatever its colours.
import type { Style } from "./css.js";

const REMOVING = [
  /display\s*:\s*none/,
  /visibility\s*:\s*(hidden|collapse)/,
  /(?<![\w-])max-height\s*:\s*0(?![.\d])/,
  // left: -9999px
  /(left|right|top|text-indent)\s*:\s*-(\d{4}|\d{3}r?em)/,
  /transform\s*:\s*scale[xy]?\(0\)/,
  // clip: rect(0 0 0 0) and clip-path: inset(50%) keep text for screen readers alone.
  /clip\s*:\s*rect\(([01](px)?[\s,]{0,3}){4}\)/,
  /clip-path\s*:\s*inset\((50|100)%\)/,
  // Word's hidden text and comments
  /mso-hide\s*:\s*all/,
  /mso-element\s*:\s*comment/,
];
/** opacity: 0, 0% or 0.01 */
const TRANSPARENT = /(?<![\w-])opacity\s*:\s*(0|0?\.0([0-4]\d*)?)(?![.\d])/;
const STRUCK_OUT = /line-through/;

const REMOVING_STYLE = anyOf(REMOVING, "i");

/** Finds a declaration that hides or strikes out an element, in the text of a style attribute. */
export const HIDING_STYLE = anyOf([...REMOVING, TRANSPARENT, STRUCK_OUT], "i");

/** Classes that hide an element in widely used style sheets, which a saved page may only link to. */
export const HIDING_CLASS = /^((is-)?hidden|d-none|invisible|sr-only|visually-hidden|screen-reader-text|msocom\w+)$/i;

const has = (style: Style, pattern: RegExp) =>
  [...style].some(([property, value]) => pattern.test(`${property}:${value}`));

/** A box of no size hides what it holds only if that is cut off. With padding, it is a frame of fixed proportions. */
const isCollapsed = (style: Style) =>
  has(style, /^(height|width|max-width):(0[a-z%]*|1px)$/) &&
  has(style, /^overflow(-[xy])?:(hidden|clip)$/) &&
  !has(style, /^padding-bottom:[1-9]/);

export function hidesElement(style: Style): boolean {
  // Text that fades in starts out transparent.
  const isAnimated = has(style, /^animation(-name)?:(?!none)/);
  return has(style, REMOVING_STYLE) || isCollapsed(style) || (has(style, TRANSPARENT) && !isAnimated);
}

export const strikesOut = (style: Style): boolean => has(style, STRUCK_OUT);
