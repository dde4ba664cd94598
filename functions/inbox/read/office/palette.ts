import { alike, BLACK, type Colour } from "../colours.js";
import { child, type Element, elements, find, textIn } from "../tree.js";

const EMU_PER_POINT = 12_700;

export type Palette = (holder: Element | undefined) => Colour;

/** Returns a function that gives the colour inside an element. `map` gives a theme's colours their roles. */
export function paletteOf(theme: Element | undefined, map?: Element): Palette {
  const [scheme] = find(theme, "clrScheme");
  const roles: Element["attributes"] = { tx1: "dk1", bg1: "lt1", tx2: "dk2", bg2: "lt2", ...map?.attributes };
  return (holder) => {
    const [colour] = elements(holder);
    const changes = elements(colour).filter(({ attributes }) => attributes.val !== "100000");
    if (!colour || changes.some(({ name }) => name === "alpha")) return undefined;
    const { val = "" } = colour.attributes;
    const own = colour.name === "schemeClr" ? elements(child(scheme, roles[val] ?? val))[0] : colour;
    const base = own?.attributes.lastClr ?? own?.attributes.val ?? { dk1: "black", lt1: "white" }[roles[val] ?? val];
    // A lighter or darker shade equals only itself.
    return base && [base, ...changes.map(({ name, attributes }) => name + attributes.val)].join(" ");
  };
}

/** Whether a shape is an empty black bar about as high as a few lines, as people lay over text. */
export function isBlackBar(shape: Element, palette: Palette): boolean {
  const { cx, cy } = child(shape, "spPr", "xfrm", "ext")?.attributes ?? {};
  const [width, height] = [Number(cx) / EMU_PER_POINT, Number(cy) / EMU_PER_POINT];
  return (
    alike(palette(child(shape, "spPr", "solidFill")), BLACK) &&
    /rect/i.test(child(shape, "spPr", "prstGeom")?.attributes.prst ?? "rect") &&
    height >= 7 &&
    width > height &&
    !find(shape, "t").some((text) => textIn(text).trim())
  );
}
