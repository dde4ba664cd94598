// Formatting as Word resolves it: set directly, or else by a style or the styles that it is based on.
import { child, type Element, elements, nearest } from "../tree.js";
import { headingOfOutline, headingOfStyle } from "../word.js";
import { isTrue } from "./archive.js";

const LONGEST_CHAIN = 16;

/** Most settings are an element with the attribute `val`. */
export const settingOf = (element: Element | undefined, ...path: string[]) => child(element, ...path)?.attributes.val;
export const nearestSetting = (chain: Element[], ...path: string[]) => nearest(chain, ...path)?.attributes.val;

/** A flag such as <b/> is on unless its value says otherwise. */
export const isOn = (flag: Element | undefined) =>
  flag !== undefined && !/^(0|false|off)$/.test(flag.attributes.val ?? "");

export const indexBy = (list: Element[], attribute: string) =>
  new Map(list.map((element) => [element.attributes[attribute], element]));

/** The heading level of a paragraph, given with its styles. */
export function headingOf(chain: Element[]): number | undefined {
  const [, style] = chain;
  const outlineLevel = nearestSetting(chain, "pPr", "outlineLvl");
  const fromOutline = outlineLevel === undefined ? undefined : headingOfOutline(Number(outlineLevel));
  return headingOfStyle(settingOf(style, "name")) ?? fromOutline;
}

const isDefaultParagraphStyle = ({ attributes }: Element) =>
  attributes.type === "paragraph" && isTrue(attributes.default);

export class Styles {
  /** What every paragraph falls back on, after its own chain. */
  readonly defaults: Element[];
  private readonly byId;

  constructor(part: Element | undefined) {
    const styles = elements(part, "style");
    this.byId = indexBy(styles, "styleId");
    const defaultStyle = styles.find(isDefaultParagraphStyle);
    const documentDefaults = elements(child(part, "docDefaults"));
    this.defaults = defaultStyle ? [defaultStyle, ...documentDefaults] : documentDefaults;
  }

  private withId(id: string | undefined): Element | undefined {
    return id ? this.byId.get(id) : undefined;
  }

  /** A paragraph, run or table, then its styles, nearest first. */
  chain(element: Element): Element[] {
    const chain = [element];
    // A <p> names its style in <pPr><pStyle>, an <r> in <rPr><rStyle>, and so on.
    let style = this.withId(settingOf(element, `${element.name}Pr`, `${element.name}Style`));
    while (style && chain.length < LONGEST_CHAIN) {
      chain.push(style);
      style = this.withId(settingOf(style, "basedOn"));
    }
    return chain;
  }
}
