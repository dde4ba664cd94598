import { type Colord, colord, extend, type Plugin } from "colord";
import hwb from "colord/plugins/hwb";
import lab from "colord/plugins/lab";
import lch from "colord/plugins/lch";
import names from "colord/plugins/names";
import oklab from "colord/plugins/oklab";
import oklch from "colord/plugins/oklch";

// The plugins' type files describe their CommonJS build, where each is one level further down.
extend([names, hwb, lab, lch, oklab, oklch] as unknown as Plugin[]);

/**
 * A colour as CSS writes it, or six hex digits. Any other string is a colour that only equals itself.
 * Undefined where it is not known, as for a picture.
 */
export type Colour = string | undefined;

export const BLACK = "000000";
export const WHITE = "ffffff";

/** Paint that is less opaque than this cannot be seen. */
export const FAINTEST = 0.05;
/** Paint that is more opaque than this hides what is under it. */
export const OPAQUE = 0.9;

const NEARLY_BLACK = 0x44;
const NEARLY_EQUAL = 16;
const LONGEST_NOTATION = 100;

/** The colours that a system supplies, which Word and Outlook write into HTML. */
const SYSTEM_COLOURS = new Map([
  ["windowtext", BLACK],
  ["canvastext", BLACK],
  ["window", WHITE],
  ["canvas", WHITE],
]);

export function parseColour(colour: Colour): Colord | undefined {
  if (!colour || colour.length > LONGEST_NOTATION) return undefined;
  const notation = SYSTEM_COLOURS.get(colour.toLowerCase()) ?? colour;
  const lacksHash = /^[\da-f]{6}$/i.test(notation);
  const parsed = colord(lacksHash ? `#${notation}` : notation);
  return parsed.isValid() ? parsed : undefined;
}

/** Whether one colour cannot be read on the other: they are nearly equal, or both nearly black. */
export function alike(one: Colour, other: Colour): boolean {
  if (!one || !other) return false;
  if (one.toLowerCase() === other.toLowerCase()) return true;
  const a = parseColour(one)?.toRgb();
  const b = parseColour(other)?.toRgb();
  if (!a || !b) return false;
  const brightest = Math.max(a.r, a.g, a.b, b.r, b.g, b.b);
  const difference = Math.max(Math.abs(a.r - b.r), Math.abs(a.g - b.g), Math.abs(a.b - b.b));
  return brightest <= NEARLY_BLACK || difference <= NEARLY_EQUAL;
}

/** The colour that results when paint, which may be partly transparent, lies on a ground. */
export function paintedOver(paint: Colord, ground: Colour): Colour {
  const { r, g, b, a } = paint.toRgb();
  if (a < FAINTEST) return ground;
  const below = parseColour(ground)?.toRgb();
  if (!below) return a > OPAQUE ? paint.alpha(1).toHex() : undefined;
  const mix = (top: number, bottom: number) => top * a + bottom * (1 - a);
  return colord({ r: mix(r, below.r), g: mix(g, below.g), b: mix(b, below.b) }).toHex();
}

/** In a word processor, text with no colour of its own is black under a marker, and stands out from any other ground. */
export const blendsIn = (ink: Colour, marker: Colour, ground: Colour): boolean =>
  marker ? alike(ink ?? BLACK, marker) : alike(ink, ground);

export const hexOf = (value: number): string => value.toString(16).padStart(6, "0");

/** Windows keeps red in a colour's lowest byte. The highest is set if the colour is automatic or the system's. */
export function windowsColour(value: number | undefined): Colour {
  if (value === undefined || value >>> 24) return undefined;
  return hexOf(value).replace(/(..)(..)(..)/, "$3$2$1");
}
