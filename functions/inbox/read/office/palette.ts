// The colours of DrawingML, which slides, Word's shapes and Excel's shapes share.
import { colord } from "colord";
import { type Colour, OPAQUE, parseColour } from "../colours.js";
import { child, type Element, elements, find } from "../tree.js";

export type Palette = (holder: Element | undefined) => Colour;

const USUAL_ROLES = { tx1: "dk1", bg1: "lt1", tx2: "dk2", bg2: "lt2" };
const WITHOUT_THEME: Element["attributes"] = { dk1: "black", lt1: "white" };

/** DrawingML writes a half as 50000, and its strict form as 50%. */
export function shareOf(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  return Number.parseFloat(value) / (value.endsWith("%") ? 100 : 100_000);
}

/** How opaque the colour inside an element is, from 0 to 1. */
export const alphaOf = (holder: Element | undefined): number =>
  shareOf(child(elements(holder)[0], "alpha")?.attributes.val) ?? 1;

function changed(base: string, { name, attributes }: Element): string {
  const share = shareOf(attributes.val) ?? 0;
  if (name === "alpha" || (share === 1 && name !== "lumOff")) return base;
  const hsl = parseColour(base)?.toHsl();
  if (hsl && name === "lumMod") return colord({ ...hsl, l: hsl.l * share }).toHex();
  if (hsl && name === "lumOff") return colord({ ...hsl, l: hsl.l + 100 * share }).toHex();
  // Programs differ over the other changes, so the result equals only itself.
  return `${base} ${name} ${share}`;
}

/** Returns a function that gives the opaque colour inside an element. `map` gives a theme's colours their roles. */
export function paletteOf(theme: Element | undefined, map?: Element): Palette {
  const [scheme] = find(theme, "clrScheme");
  const roles: Element["attributes"] = { ...USUAL_ROLES, ...map?.attributes };
  return (holder) => {
    const [colour] = elements(holder);
    if (!colour || alphaOf(holder) <= OPAQUE) return undefined;
    const { val = "" } = colour.attributes;
    const role = roles[val] ?? val;
    const own = colour.name === "schemeClr" ? elements(child(scheme, role))[0] : colour;
    const base = own?.attributes.lastClr ?? own?.attributes.val ?? WITHOUT_THEME[role];
    return typeof base === "string" ? elements(colour).slice(0, 8).reduce(changed, base) : undefined;
  };
}

export const themeColour = (role: string): Element => ({
  name: "solidFill",
  attributes: {},
  children: [{ name: "schemeClr", attributes: { val: role }, children: [] }],
});
