// Works out which declarations win on each element of a page.
import { budget } from "../limits.js";
import { type Element, elements, find, textIn } from "../tree.js";
import { type Declaration, declarationsIn, LONGEST_VALUE, type Rule, rulesIn, type Style, styleOf } from "./css.js";
import { appliesOnScreen } from "./media.js";
import { keysOf, type Selector, selectorReader } from "./selectors.js";

const MOST_WORK = 30_000_000;
/** What a letter of a nested selector costs, since it is parsed and compiled, against one step of a match. */
const WORK_PER_LETTER = 10;
const LONGEST_CHAIN_OF_VARIABLES = 8;
/** var(--ink) or var(--ink, rgb(0 0 0)) */
const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g;

interface Candidate {
  selector: Selector;
  rule: Rule;
  order: number;
}

type Variables = (name: string) => string | undefined;

const weakestFirst = (a: Candidate, b: Candidate): number =>
  Number(b.rule.layered) - Number(a.rule.layered) ||
  a.selector.specificity - b.selector.specificity ||
  a.order - b.order;

/** The style sheets that a browser with scripts turned on would use. */
function sheetsOf(page: Element): string[] {
  return find(page, ({ name }) => /^(style|noscript|template)$/.test(name))
    .filter(({ name, attributes }) => name === "style" && appliesOnScreen(attributes.media ?? ""))
    .map(textIn);
}

/** The page's rules by their selector's key, so that an element is tested only against those that may match. */
function candidatesIn(page: Element, spend: (work?: number) => void): Map<string, Candidate[]> {
  const candidates = new Map<string, Candidate[]>();
  const rules = sheetsOf(page).flatMap((css) => rulesIn(css, (letters) => spend(letters * WORK_PER_LETTER)));
  if (rules.length === 0) return candidates;
  const readSelectors = selectorReader(page, spend);
  for (const [order, rule] of rules.entries()) {
    for (const selector of readSelectors(rule.selectors)) {
      const sameKey = candidates.get(selector.key) ?? [];
      sameKey.push({ selector, rule, order });
      candidates.set(selector.key, sameKey);
    }
  }
  return candidates;
}

/** A variable that is not set stays as it is written, since a linked style sheet may set it. */
function substituted(written: string, variables: Variables): string {
  let value = written;
  for (let round = 0; round < LONGEST_CHAIN_OF_VARIABLES && value.includes("var("); round++) {
    value = value
      .replace(VARIABLE, (all, name: string, fallback?: string) => variables(name) ?? fallback?.trim() ?? all)
      .slice(0, LONGEST_VALUE);
  }
  return value;
}

/** The style of each element that has one, from the page's <style> elements and its own attribute. */
export function stylesIn(page: Element): Map<Element, Style> {
  const spend = budget(MOST_WORK, "tangledStyles");
  const candidates = candidatesIn(page, spend);
  const parsedAttributes = new Map<string, Declaration[]>();
  const styles = new Map<Element, Style>();

  function declarationsFor(element: Element): Declaration[] {
    const possible = [...keysOf(element)].flatMap((key) => candidates.get(key) ?? []);
    spend(possible.length);
    const matching = possible.filter(({ selector }) => selector.matches(element)).sort(weakestFirst);
    for (const { rule } of matching) spend(rule.declarations.length);
    const attribute = element.attributes.style ?? "";
    const own = parsedAttributes.get(attribute) ?? declarationsIn(attribute);
    parsedAttributes.set(attribute, own);
    return [...matching.flatMap(({ rule }) => rule.declarations), ...own];
  }

  function visit(element: Element, inherited: Variables): void {
    const style = styleOf(declarationsFor(element));
    const variables: Variables = (name) => {
      spend();
      return style.get(name) ?? inherited(name);
    };
    for (const [property, value] of style) {
      if (!property.startsWith("--")) style.set(property, substituted(value, variables));
    }
    for (const inner of elements(element)) visit(inner, variables);
    for (const property of style.keys()) if (property.startsWith("--")) style.delete(property);
    if (style.size > 0) styles.set(element, style);
  }

  for (const element of elements(page)) visit(element, () => undefined);
  return styles;
}
