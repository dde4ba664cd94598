// What the styles of an .odt make of a text, as far as that decides whether it can be read.
import type { Span } from "../blocks.js";
import type { Colour } from "../colours.js";
import { child, type Element, elements } from "../tree.js";

export interface Format extends Omit<Span, "text"> {
  hidden?: boolean;
  struck?: boolean;
  isSymbolFont?: boolean;
  ink?: Colour;
  marker?: Colour;
  ground?: Colour;
}

/** A position is "super", "sub", or a percentage such as "33%" or "-8%". */
const RAISED = /^(super|[1-9])/;
const LOWERED = /^(sub|-)/;
/** LibreOffice numbers the names of fonts that it declares twice, and may quote a family. */
const SYMBOL_FONT = /^'?Symbol\d*'?$/;

/** The background that the first of `styles` to have one gives, or else what is `behind` it. */
export function groundOf(styles: Element[], behind: Colour): Colour {
  for (const properties of styles.flatMap((style) => elements(style))) {
    // The background of text is a marker, and no ground.
    if (properties.name === "text-properties") continue;
    const { fill = "none", "fill-color": fillColour, "background-color": background } = properties.attributes;
    const hasPicture = Boolean(child(properties, "background-image")?.attributes.href);
    if (hasPicture) return undefined;
    if (fill === "solid") return fillColour;
    const isGradientOrPattern = fill !== "none";
    if (isGradientOrPattern) return undefined;
    if (background?.startsWith("#")) return background;
  }
  return behind;
}

function shiftOf(position = ""): Span["shift"] {
  if (RAISED.test(position)) return "super";
  return LOWERED.test(position) ? "sub" : undefined;
}

/** The format of text that has a `chain` of styles, inside text of an `outer` format. */
export function formatOf(chain: Element[], outer: Format): Format {
  const sets = chain.map((style) => child(style, "text-properties")?.attributes);
  const property = (name: string) => sets.find((set) => set?.[name])?.[name];
  const hasOwnColour = Boolean(sets[0]?.color);
  const hasAutomaticColour = property("use-window-font-color") === "true" && !hasOwnColour;
  const strike = property("text-line-through-style") ?? "none";
  const background = property("background-color");
  const face = sets.map((set) => set?.["font-name"] ?? set?.["font-family"]).find(Boolean);
  return {
    ...outer,
    isSymbolFont: face ? SYMBOL_FONT.test(face) : outer.isSymbolFont,
    shift: shiftOf(property("text-position")) ?? outer.shift,
    hidden: outer.hidden || property("display") === "none",
    struck: outer.struck || strike !== "none",
    ink: hasAutomaticColour ? undefined : (property("color") ?? outer.ink),
    marker: background === "transparent" ? undefined : (background ?? outer.marker),
  };
}
