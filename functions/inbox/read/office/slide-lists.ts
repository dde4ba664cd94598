// Labels the list items in one shape or cell of a slide.
import { DEEPEST_ITEM, type ListLabel } from "../blocks.js";
import { child, type Element, elements } from "../tree.js";
import { BULLETED, ListCount, type ListLevel, type Numerals, startIn } from "./list-numbers.js";
import { placeholderOf } from "./slide-design.js";

const BULLET_KIND = /^bu(None|Char|Blip|AutoNum)$/;

/** By the start of a scheme's name, such as "alphaLcParenR". Digits stand in for the others. */
const NUMERALS: [string, Numerals][] = [
  ["alphaLc", "lowerLetter"],
  ["alphaUc", "upperLetter"],
  ["romanLc", "lowerRoman"],
  ["romanUc", "upperRoman"],
];

function depthOf(p: Element): number {
  const level = Math.trunc(Number(child(p, "pPr")?.attributes.lvl)) || 0;
  return Math.min(Math.abs(level), DEEPEST_ITEM);
}

function patternOf(scheme: string, depth: number): string {
  const number = `%${depth + 1}`;
  if (scheme.endsWith("ParenBoth")) return `(${number})`;
  return scheme.endsWith("ParenR") ? `${number})` : `${number}.`;
}

function levelOf({ attributes }: Element, depth: number): ListLevel {
  const { type: scheme = "", startAt } = attributes;
  const numerals = NUMERALS.find(([prefix]) => scheme.startsWith(prefix))?.[1] ?? "digits";
  return { start: startIn(startAt) ?? 1, numerals, pattern: patternOf(scheme, depth) };
}

const isSameLevel = (one: ListLevel, other: ListLevel | undefined) =>
  one.start === other?.start && one.numerals === other.numerals && one.pattern === other.pattern;

/**
 * Returns a function that gives the label of each paragraph with text, in order.
 * `inherited` are the lists of styles that the text falls back on, nearest first.
 */
export function listLabeller(owner: Element, inherited: Element[]): (p: Element) => ListLabel | undefined {
  const styles = [child(owner, "txBody", "lstStyle"), ...inherited];
  const count = new ListCount();
  /** The look of the latest paragraph at each depth. */
  const levels: ListLevel[] = [];
  return (p) => {
    const depth = depthOf(p);
    const formats = [child(p, "pPr"), ...styles.map((style) => child(style, `lvl${depth + 1}pPr`))];
    const bullet = formats.flatMap((format) => elements(format)).find(({ name }) => BULLET_KIND.test(name));
    const level = bullet?.name === "buAutoNum" ? levelOf(bullet, depth) : BULLETED;
    // A slide has no lists as such. Paragraphs count on for as long as they are numbered in the same way.
    const restart = isSameLevel(level, levels[depth]) ? undefined : level.start;
    levels.length = depth;
    levels[depth] = level;
    const label = count.next(depth, levels, restart);
    // In the placeholder for a slide's body, a paragraph has a bullet unless something says otherwise.
    const isItem = bullet ? bullet.name !== "buNone" : placeholderOf(owner) === "body";
    return isItem ? label : undefined;
  };
}
