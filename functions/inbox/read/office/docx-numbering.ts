// Labels the list items of a .docx.
import { DEEPEST_ITEM, type ListLabel } from "../blocks.js";
import { child, type Element, elements } from "../tree.js";
import { indexBy, isOn, nearestSetting, settingOf } from "./docx-styles.js";
import { ListCount, type ListLevel, type Numerals, startIn } from "./list-numbers.js";

interface List {
  levels: ListLevel[];
  /** By depth, the number that the list starts again from. Only its first item at that depth gets it. */
  restarts: (number | undefined)[];
  count: ListCount;
}

const DEPTHS = Array.from({ length: DEEPEST_ITEM + 1 }, (_, depth) => depth);

function depthOf(chain: Element[]): number {
  const written = Math.trunc(Number(nearestSetting(chain, "pPr", "numPr", "ilvl"))) || 0;
  return Math.min(Math.abs(written), DEEPEST_ITEM);
}

/** Digits stand in for the many other ways to count. */
function numeralsNamed(format = "bullet"): Numerals | undefined {
  switch (format) {
    case "bullet":
    case "none":
      return undefined;
    case "lowerLetter":
    case "upperLetter":
    case "lowerRoman":
    case "upperRoman":
      return format;
    case "decimalZero":
      return "twoDigits";
    default:
      return "digits";
  }
}

function levelOf(lvl: Element | undefined): ListLevel {
  const format = child(lvl, "numFmt") ?? child(lvl, "AlternateContent", "Fallback", "numFmt");
  return {
    start: startIn(settingOf(lvl, "start")) ?? 0,
    numerals: numeralsNamed(format?.attributes.val),
    pattern: settingOf(lvl, "lvlText"),
    allInDigits: isOn(child(lvl, "isLgl")),
    restartDepth: startIn(settingOf(lvl, "lvlRestart")),
  };
}

function byDepth(levels: Element[]): (Element | undefined)[] {
  const indexed = indexBy(levels, "ilvl");
  return DEPTHS.map((depth) => indexed.get(`${depth}`));
}

/** By their id. One that only names a list style stands for the definition of that style. */
function definitionsIn(numbering: Element | undefined) {
  const definitions = elements(numbering, "abstractNum").map((element) => ({
    element,
    lvls: byDepth(elements(element, "lvl")),
    count: new ListCount(),
  }));
  const byStyle = new Map(definitions.map((definition) => [settingOf(definition.element, "styleLink"), definition]));
  return new Map(
    definitions.map((definition) => {
      const style = settingOf(definition.element, "numStyleLink");
      const ofStyle = style === undefined ? undefined : byStyle.get(style);
      return [definition.element.attributes.abstractNumId, ofStyle ?? definition];
    }),
  );
}

/**
 * A paragraph names a list, which names a definition and may override its levels.
 * Lists with the same definition count together.
 */
export class Numbering {
  private readonly lists = new Map<string | undefined, List>();

  constructor(numbering: Element | undefined) {
    const definitions = definitionsIn(numbering);
    for (const list of elements(numbering, "num")) {
      const definition = definitions.get(settingOf(list, "abstractNumId"));
      // LibreOffice may write an empty override beside the real one.
      const overrides = byDepth(elements(list, "lvlOverride").filter((override) => elements(override).length > 0));
      this.lists.set(list.attributes.numId, {
        levels: overrides.map((override, depth) => levelOf(child(override, "lvl") ?? definition?.lvls[depth])),
        restarts: overrides.map((override) => startIn(settingOf(override, "startOverride"))),
        count: definition?.count ?? new ListCount(),
      });
    }
  }

  /** Counts a paragraph, given with its styles, if it is in a list. Call it once for each, in order. */
  nextLabel(chain: Element[]): ListLabel | undefined {
    const list = this.lists.get(nearestSetting(chain, "pPr", "numPr", "numId"));
    if (!list) return undefined;
    const depth = depthOf(chain);
    const restart = list.restarts[depth];
    list.restarts[depth] = undefined;
    return list.count.next(depth, list.levels, restart);
  }
}
