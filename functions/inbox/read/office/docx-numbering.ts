// Numbers the list items of a .docx, which stores only the list and depth that each is in.
import { DEEPEST_ITEM, type ListItem } from "../blocks.js";
import { child, type Element, elements, find } from "../tree.js";
import { indexBy, nearestSetting, settingOf } from "./docx-styles.js";

function depthOf(chain: Element[]): number {
  const written = Number(nearestSetting(chain, "pPr", "numPr", "ilvl")) || 0;
  return Math.min(Math.abs(written), DEEPEST_ITEM);
}

function isNumbered(level: Element | undefined): boolean {
  const format = settingOf(level, "numFmt") ?? "bullet";
  return format !== "bullet" && format !== "none";
}

/**
 * A paragraph names a list, which names a definition and may override its levels.
 * Lists with the same definition count together.
 */
export class Numbering {
  private readonly lists;
  private readonly definitions;
  /** For each definition, the number of the latest item at each depth. */
  private readonly counts = new Map<string | undefined, number[]>();
  private readonly usedOverrides = new Set<Element>();

  constructor(numbering: Element | undefined) {
    this.lists = indexBy(elements(numbering, "num"), "numId");
    this.definitions = indexBy(elements(numbering, "abstractNum"), "abstractNumId");
  }

  /** The number that an override starts again from. Only its first item gets that. */
  private takeRestart(override: Element | undefined): string | undefined {
    if (!override || this.usedOverrides.has(override)) return undefined;
    this.usedOverrides.add(override);
    return settingOf(override, "startOverride");
  }

  /** Counts a paragraph, given with its styles, if it is in a list. Call it once for each, in order. */
  nextItem(chain: Element[]): ListItem | undefined {
    const list = this.lists.get(nearestSetting(chain, "pPr", "numPr", "numId"));
    if (!list) return undefined;
    const depth = depthOf(chain);
    const isAtDepth = ({ attributes }: Element) => attributes.ilvl === `${depth}`;
    const definitionId = settingOf(list, "abstractNumId");
    const override = elements(list, "lvlOverride").find(isAtDepth);
    const level = child(override, "lvl") ?? find(this.definitions.get(definitionId), "lvl").find(isAtDepth);

    // The deeper levels start again.
    const counts = this.counts.get(definitionId)?.slice(0, depth + 1) ?? [];
    const previous = counts[depth];
    const restart = this.takeRestart(override);
    const countsOn = previous !== undefined && restart === undefined;
    const number = countsOn ? previous + 1 : Number(restart ?? settingOf(level, "start") ?? 1);
    counts[depth] = number;
    this.counts.set(definitionId, counts);
    return { depth, number: isNumbered(level) ? number : undefined };
  }
}
