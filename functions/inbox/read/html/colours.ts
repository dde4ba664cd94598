import { alike, BLACK, type Colour, hexOf, WHITE } from "../colours.js";
import type { Element } from "../tree.js";

interface Look {
  ink?: Colour;
  ground?: Colour;
  tiny?: boolean;
}

const CLEAR = /^(transparent|rgba\(.*[,/] ?0\))$/;

function colourOf(value: string): Colour {
  const rgb = /^rgba?\((\d+)[, ]+(\d+)[, ]+(\d+)(?:[, /]+1)?\)$/.exec(value);
  if (rgb) return hexOf(rgb.slice(1).reduce((sum, channel) => sum * 256 + Number(channel), 0));
  return /^#?\w+$/.test(value) ? value : undefined;
}

/** What declarations change in the look of text. A later one wins. */
function lookOf(style: string, outer: Look): Look {
  const look = { ...outer };
  for (const declaration of style.toLowerCase().split(";")) {
    const [name = "", value = ""] = declaration.split(":").map((part) => part.replace("!important", "").trim());
    if (/^(inherit|none|initial|unset|)$/.test(value)) continue;
    if (name === "color") look.ink = CLEAR.test(value) ? "clear" : colourOf(value);
    else if (name === "font-size") look.tiny = /^(0[a-z%]*|1p[xt])$/.test(value);
    else if (/^(background(-color|-image)?|mso-highlight)$/.test(name) && !CLEAR.test(value))
      look.ground = value === "currentcolor" ? look.ink : colourOf(value);
    // Such text may lie on anything, or show by its shadow.
    else if (name === "text-shadow" || (name === "position" && value !== "static")) look.ground = undefined;
  }
  return look;
}

const isUnseen = ({ ink, ground, tiny }: Look) => tiny || alike(ink, ground) || (ink === "clear" && Boolean(ground));

/** Whether a style alone makes text unreadable, on a page where text is dark unless it says otherwise. */
export const paintsOut = (style: string): boolean => alike(lookOf(style, { ink: BLACK }).ink, lookOf(style, {}).ground);

/**
 * Removes text that is coloured like its background, or has no size. Unless all the page's colours are `known`,
 * an element is judged by its own style alone.
 */
export function dropUnseenText(page: Element, rulesFor: (element: Element) => string, known: boolean): void {
  const visit = (element: Element, outer: Look) => {
    const { color, text, bgcolor, background, style = "" } = element.attributes;
    const own = `${rulesFor(element)};${style}`;
    const inherited =
      known || isUnseen(outer) ? outer : { ink: element.name === "span" && paintsOut(own) ? BLACK : "" };
    const ink = element.name === "a" ? "blue" : (color ?? text ?? "");
    const presented = `color:${ink};background:${background ? "url()" : (bgcolor ?? "")}`;
    const look = lookOf(`${presented};${own}`, inherited);
    if (isUnseen(look))
      element.children = element.children.map((node) => (typeof node === "string" ? node.replace(/\S+/g, "") : node));
    for (const node of element.children) if (typeof node !== "string") visit(node, look);
  };
  visit(page, { ink: BLACK, ground: WHITE });
}
