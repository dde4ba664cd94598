// Lets css-select match selectors against our own tree of elements.
import { compile, type Options } from "css-select";
import { isTraversal, parse, type Selector as Token } from "css-what";
import nthCheck from "nth-check";
import { type Element, elements, textIn } from "../tree.js";

type Node = Element | string;

export interface Selector {
  /** A tag, .class or #id that every matching element has, or else "*". */
  key: string;
  specificity: number;
  matches(element: Element): boolean;
}

/** Where an element stands among its siblings, counted from 0. */
interface Place {
  parent: Element | null;
  previous: Element | null;
  index: number;
  siblings: number;
  indexOfType: number;
  siblingsByType: Map<string, number>;
}

const WEIGHT = { id: 1_000_000, class: 1000, tag: 1 };
/** States that no element is in when a page has just been opened. */
const PASSING_STATES = ["focus", "focus-within", "focus-visible", "target"];

export const classesOf = ({ attributes }: Element): string[] => attributes.class?.split(/\s+/) ?? [];

/** The keys of all the selectors that may match an element. */
export function keysOf(element: Element): Set<string> {
  const classes = classesOf(element).map((name) => `.${name}`);
  return new Set(["*", element.name, `#${element.attributes.id ?? ""}`, ...classes]);
}

function keyOf(tokens: Token[]): string {
  let key = "*";
  for (const token of tokens.slice(tokens.findLastIndex(isTraversal) + 1)) {
    if (token.type === "tag") key = token.name.toLowerCase();
    if (token.type !== "attribute") continue;
    if (token.name === "id" && token.action === "equals") return `#${token.value}`;
    if (token.name === "class" && token.action === "element") return `.${token.value}`;
  }
  return key;
}

function weightOf(token: Token): number {
  if (token.type === "tag") return WEIGHT.tag;
  // css-what tells #a from [id=a] only by how it treats case.
  if (token.type === "attribute")
    return token.name === "id" && token.ignoreCase === "quirks" ? WEIGHT.id : WEIGHT.class;
  if (token.type !== "pseudo" || token.name === "where") return 0;
  if (!Array.isArray(token.data)) return WEIGHT.class;
  return token.data.reduce((most, inner) => Math.max(most, specificityOf(inner)), 0);
}

const specificityOf = (tokens: Token[]): number => tokens.reduce((sum, token) => sum + weightOf(token), 0);

function placesIn(page: Element): Map<Node, Place> {
  const places = new Map<Node, Place>();
  const visit = (parent: Element) => {
    const children = elements(parent);
    const siblingsByType = new Map<string, number>();
    for (const [index, element] of children.entries()) {
      const indexOfType = siblingsByType.get(element.name) ?? 0;
      siblingsByType.set(element.name, indexOfType + 1);
      places.set(element, {
        parent: parent === page ? null : parent,
        previous: children[index - 1] ?? null,
        index,
        siblings: children.length,
        indexOfType,
        siblingsByType,
      });
      visit(element);
    }
  };
  visit(page);
  return places;
}

/** css-select counts an element's siblings anew for each test, which takes too long in a table of many rows. */
function countingPseudos(places: Map<Node, Place>): Options<Node, Element>["pseudos"] {
  const checks = new Map<string, (index: number) => boolean>();
  const countedBy = (indexOf: (place: Place, name: string) => number) => (element: Element, given?: string | null) => {
    const formula = given ?? "";
    const check = checks.get(formula) ?? nthCheck(formula);
    checks.set(formula, check);
    const place = places.get(element);
    return place !== undefined && check(indexOf(place, element.name));
  };
  return {
    "nth-child": countedBy((place) => place.index),
    "nth-last-child": countedBy((place) => place.siblings - 1 - place.index),
    "nth-of-type": countedBy((place) => place.indexOfType),
    "nth-last-of-type": countedBy((place, name) => (place.siblingsByType.get(name) ?? 0) - 1 - place.indexOfType),
  };
}

/** Returns a function that reads a list of selectors for one page. Each step through the page is paid with `spend`. */
export function selectorReader(page: Element, spend: () => void): (list: string) => Selector[] {
  const places = placesIn(page);
  const paid = <T>(result: T): T => {
    spend();
    return result;
  };
  const options: Options<Node, Element> = {
    relativeSelector: false,
    pseudos: { ...countingPseudos(places), ...Object.fromEntries(PASSING_STATES.map((name) => [name, () => false])) },
    adapter: {
      isTag: (node): node is Element => paid(typeof node !== "string"),
      getName: (element) => paid(element.name),
      getAttributeValue: (element, name) => paid(element.attributes[name]),
      hasAttrib: (element, name) => paid(Object.hasOwn(element.attributes, name)),
      getChildren: (node) => (typeof node === "string" ? [] : node.children),
      getParent: (element) => paid(places.get(element)?.parent ?? null),
      getSiblings: (node) => places.get(node)?.parent?.children ?? [node],
      prevElementSibling: (node) => paid(places.get(node)?.previous ?? null),
      getText: textIn,
      removeSubsets: (nodes) => nodes,
    },
  };

  // A selector that cannot be read styles no text, as with ::before, or is one that a browser ignores too.
  const orNone = <T>(read: () => T[]): T[] => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  const selectorOf = (tokens: Token[]): Selector => {
    checkPseudos(tokens);
    return { key: keyOf(tokens), specificity: specificityOf(tokens), matches: compile([tokens], options) };
  };
  return (list) => orNone(() => parse(list)).flatMap((tokens) => orNone(() => [selectorOf(tokens)]));
}

/** Throws now for what would otherwise throw during a match, or is no CSS but css-select's own addition. */
function checkPseudos(tokens: Token[]): void {
  for (const token of tokens) {
    if (token.type !== "pseudo") continue;
    if (Array.isArray(token.data)) token.data.forEach(checkPseudos);
    else if (token.name.startsWith("nth-")) nthCheck(token.data ?? "");
    else if (token.name.endsWith("contains")) throw new Error("No browser knows this selector.");
  }
}
