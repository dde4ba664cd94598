// Reads style sheets and style attributes, as far as they decide whether text can be seen.
import { type AtRule, type Container, Input, type Root } from "postcss";
import SafeParser from "postcss-safe-parser/lib/safe-parser.js";
import { MAX_DEPTH, refusal } from "../limits.js";
import { appliesOnScreen } from "./media.js";

export interface Declaration {
  property: string;
  value: string;
  important: boolean;
}

export interface Rule {
  selectors: string;
  declarations: Declaration[];
  /** Inside @layer, which makes it weaker than any rule outside. */
  layered: boolean;
}

/** The value of each property that is set on an element. A later one outranks an earlier one that it overlaps. */
export type Style = Map<string, string>;

const PROPERTIES_THAT_MATTER = new Set([
  ...["display", "visibility", "content-visibility", "opacity", "animation", "animation-name"],
  ...["position", "left", "right", "top", "margin-left", "text-indent", "transform", "clip", "clip-path"],
  ...["width", "height", "max-width", "max-height", "overflow", "overflow-x", "overflow-y", "padding-bottom"],
  ...["color", "-webkit-text-fill-color", "color-scheme", "text-shadow", "-webkit-text-stroke"],
  ...["background", "background-color", "background-image", "background-clip", "-webkit-background-clip"],
  ...["font", "font-size", "text-decoration", "text-decoration-line"],
  ...["mso-hide", "mso-element", "mso-highlight"],
  ...["filter", "object-fit"],
]);

/** A longer value holds a picture, and its start is enough to tell. */
export const LONGEST_VALUE = 500;

class ForgivingParser extends SafeParser {
  /** A browser does not guess where a semicolon is missing, and guessing takes quadratic time and memory. */
  override precheckMissedSemicolon(): void {}
}

function parseCss(css: string): Root {
  // Without this option, a comment in the style sheet could make PostCSS read a source map from the disk.
  const parser = new ForgivingParser(new Input(css, { map: false }));
  parser.parse();
  return parser.root;
}

function declarationsOf(container: Container): Declaration[] {
  const declarations: Declaration[] = [];
  for (const node of container.nodes ?? []) {
    if (node.type !== "decl") continue;
    const property = node.prop.toLowerCase();
    if (!PROPERTIES_THAT_MATTER.has(property) && !property.startsWith("--")) continue;
    const value = node.value.slice(0, LONGEST_VALUE).trim().toLowerCase();
    declarations.push({ property, value, important: node.important === true });
  }
  return declarations;
}

export const declarationsIn = (styleAttribute: string): Declaration[] => declarationsOf(parseCss(styleAttribute));

export function styleOf(weakestFirst: Declaration[]): Style {
  const style: Style = new Map();
  const normal = weakestFirst.filter(({ important }) => !important);
  const important = weakestFirst.filter(({ important }) => important);
  for (const { property, value } of [...normal, ...important]) {
    style.delete(property);
    style.set(property, value);
  }
  return style;
}

function applies({ name, params }: AtRule): boolean {
  if (/^media$/i.test(name)) return appliesOnScreen(params);
  if (/^supports$/i.test(name)) return !/^not\b/i.test(params);
  return /^layer$/i.test(name);
}

/** The rules of a style sheet that apply on a screen, in their order. Their selectors are paid for by length. */
export function rulesIn(css: string, spend: (work: number) => void): Rule[] {
  const rules: Rule[] = [];
  const nestedIn = (outer: string, selector: string) => {
    const parts = selector.includes("&") ? selector.split("&") : ["", ` ${selector}`];
    spend(parts.length * outer.length);
    return parts.join(`:is(${outer})`);
  };
  const visit = (container: Container, selectors: string, layered: boolean, depth: number) => {
    if (depth > MAX_DEPTH) throw refusal("tooDeep");
    const declarations = declarationsOf(container);
    if (selectors && declarations.length > 0) rules.push({ selectors, declarations, layered });
    for (const node of container.nodes ?? []) {
      if (node.type === "atrule" && applies(node)) {
        visit(node, selectors, layered || /^layer$/i.test(node.name), depth + 1);
      } else if (node.type === "rule") {
        const own = selectors ? node.selectors.map((one) => nestedIn(selectors, one)).join(",") : node.selector;
        visit(node, own, layered, depth + 1);
      }
    }
  };
  // Mail programs wrap a style sheet in the marks of an HTML comment.
  visit(parseCss(css.replace(/<!--|-->/g, "")), "", false, 0);
  return rules;
}
