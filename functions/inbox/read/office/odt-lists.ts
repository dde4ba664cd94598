// How the lists of an .odt are labelled, and which of them count together.
import { DEEPEST_ITEM } from "../blocks.js";
import { countOf, type Element, elements } from "../tree.js";
import { BULLETED, ListCount, type ListLevel, type Numerals, startIn } from "./list-numbers.js";
import type { OdtStyles } from "./odt-styles.js";

/** A list while it is being read. The lists inside it share its count. */
export interface OpenList {
  depth: number;
  levels: ListLevel[];
  count: ListCount;
}

/** By number format. Digits stand in for the many others. */
const NUMERALS = new Map<string, Numerals>([
  ["a", "lowerLetter"],
  ["A", "upperLetter"],
  ["i", "lowerRoman"],
  ["I", "upperRoman"],
  ["01, 02, 03, ...", "twoDigits"],
]);

export const continuesNumbering = ({ attributes }: Element) => attributes["continue-numbering"] === "true";

function levelOf({ attributes }: Element, depth: number): ListLevel {
  const { "num-format": format, "num-prefix": prefix = "", "num-suffix": suffix = "" } = attributes;
  if (!format) return BULLETED;
  const places = Array.from({ length: depth + 1 }, (_, shownDepth) => `%${shownDepth + 1}`);
  const shownPlaces = places.slice(-countOf(attributes["display-levels"]));
  return {
    start: startIn(attributes["start-value"]) ?? 1,
    numerals: NUMERALS.get(format) ?? "digits",
    pattern: `${prefix}${shownPlaces.join(".")}${suffix}`,
  };
}

export class OdtLists {
  private readonly styles: OdtStyles;
  private readonly levelsByStyle = new Map<string | undefined, ListLevel[]>();
  private readonly countsById = new Map<string, ListCount>();
  private readonly latestCountsByStyle = new Map<string | undefined, ListCount>();

  constructor(styles: OdtStyles) {
    this.styles = styles;
  }

  private levelsOf(styleName: string | undefined): ListLevel[] {
    const known = this.levelsByStyle.get(styleName);
    if (known) return known;
    const [style] = this.styles.chain("list", styleName);
    const levels: ListLevel[] = [];
    for (const level of elements(style)) {
      const depth = countOf(level.attributes.level) - 1;
      if (depth <= DEEPEST_ITEM) levels[depth] = levelOf(level, depth);
    }
    this.levelsByStyle.set(styleName, levels);
    return levels;
  }

  /** A list goes on from the one that it names, or from the latest of its style, or else starts anew. */
  open(list: Element): OpenList {
    const { id, "style-name": styleName, "continue-list": continuedId } = list.attributes;
    const named = continuedId === undefined ? undefined : this.countsById.get(continuedId);
    const goesOn = continuedId !== undefined || continuesNumbering(list);
    const latest = goesOn ? this.latestCountsByStyle.get(styleName) : undefined;
    const count = named ?? latest ?? new ListCount();
    if (id !== undefined) this.countsById.set(id, count);
    this.latestCountsByStyle.set(styleName, count);
    return { depth: 0, levels: this.levelsOf(styleName), count };
  }

  openInside(outer: OpenList, list: Element): OpenList {
    const styleName = list.attributes["style-name"];
    const levels = styleName === undefined ? outer.levels : this.levelsOf(styleName);
    return { depth: Math.min(outer.depth + 1, DEEPEST_ITEM), levels, count: outer.count };
  }
}
