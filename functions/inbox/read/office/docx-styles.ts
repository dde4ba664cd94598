import type { Paragraph } from "../blocks.js";
import { child, type Element, elements, find, nearest } from "../tree.js";
import { headingOfStyle } from "../word.js";
import { isTrue } from "./archive.js";

export const settingOf = (element: Element | undefined, ...path: string[]) => child(element, ...path)?.attributes.val;
export const isOn = (flag: Element | undefined) =>
  flag !== undefined && !/^(0|false|off)$/.test(`${flag.attributes.val}`);
export const indexBy = (list: Element[], key: string) => new Map(list.map((one) => [one.attributes[key], one]));

/** Formatting as Word resolves it: set directly, or else by a style or the styles that it is based on. */
export class Styles {
  /** What every paragraph falls back on, after its own chain. */
  readonly defaults: Element[];
  private readonly styles;
  private readonly lists;
  private readonly abstractLists;
  private readonly counters = new Map<string | undefined, number[]>();
  private readonly restarted = new Set<Element>();

  constructor(styles: Element | undefined, numbering: Element | undefined) {
    this.styles = indexBy(elements(styles, "style"), "styleId");
    const isNormal = ({ attributes }: Element) => attributes.type === "paragraph" && isTrue(attributes.default);
    this.defaults = [
      ...elements(styles, "style").filter(isNormal).slice(0, 1),
      ...elements(child(styles, "docDefaults")),
    ];
    this.lists = indexBy(elements(numbering, "num"), "numId");
    this.abstractLists = indexBy(elements(numbering, "abstractNum"), "abstractNumId");
  }

  /** A paragraph, run or table, then its styles, nearest first. */
  chain(element: Element): Element[] {
    const chain = [element];
    let id = settingOf(element, `${element.name}Pr`, `${element.name}Style`);
    for (let style = id && this.styles.get(id); style && chain.length < 16; style = id && this.styles.get(id)) {
      chain.push(style);
      id = settingOf(style, "basedOn");
    }
    return chain;
  }

  /** Whether a paragraph is a heading or a list item. Call it once for each, in order: it counts the items. */
  role(chain: Element[]): Pick<Paragraph, "heading" | "item"> {
    const outline = Number(nearest(chain, "pPr", "outlineLvl")?.attributes.val ?? 9);
    const heading = headingOfStyle(settingOf(chain[1], "name")) ?? (outline < 9 ? outline + 1 : undefined);
    const list = this.lists.get(nearest(chain, "pPr", "numPr", "numId")?.attributes.val);
    if (heading || !list) return { heading };

    const depth = Math.min(Math.abs(Number(nearest(chain, "pPr", "numPr", "ilvl")?.attributes.val) || 0), 8);
    const atDepth = ({ attributes }: Element) => attributes.ilvl === `${depth}`;
    const id = settingOf(list, "abstractNumId");
    const override = elements(list, "lvlOverride").find(atDepth);
    const level = child(override, "lvl") ?? find(this.abstractLists.get(id), "lvl").find(atDepth);
    const restart = override && !this.restarted.has(override) ? settingOf(override, "startOverride") : undefined;
    if (override) this.restarted.add(override);
    const counts = this.counters.get(id)?.slice(0, depth + 1) ?? [];
    const before = restart === undefined ? counts[depth] : undefined;
    counts[depth] = before === undefined ? Number(restart ?? settingOf(level, "start") ?? 1) : before + 1;
    this.counters.set(id, counts);
    const bullet = /^(bullet|none)$/.test(settingOf(level, "numFmt") ?? "bullet");
    return { item: { depth, number: bullet ? undefined : counts[depth] } };
  }
}
