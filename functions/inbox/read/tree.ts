import { Parser } from "htmlparser2";
import { budget, MAX_DEPTH, MAX_ELEMENTS, refusal } from "./limits.js";

export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
}

const withoutPrefix = (name: string) => name.slice(name.indexOf(":") + 1);

/** r:id keeps its prefix, because an element may have an id as well. */
const xmlAttributeName = (name: string) => (name === "r:id" ? name : withoutPrefix(name));

/** Parses XML or HTML within the limits. XML names lose their prefix: w:p becomes p. */
export function parseTree(text: string, kind: "xml" | "html", spend = budget(MAX_ELEMENTS, "tooManyParts")): Element {
  const root: Element = { name: "", attributes: {}, children: [] };
  const open = [root];
  const xmlMode = kind === "xml";
  const parser = new Parser(
    {
      onopentag(name, given) {
        spend();
        if (open.length > MAX_DEPTH) throw refusal("tooDeep");
        const attributes: Element["attributes"] = {};
        for (const key in given) attributes[xmlMode ? xmlAttributeName(key) : key] = given[key];
        const element = { name: xmlMode ? withoutPrefix(name) : name, attributes, children: [] };
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      onclosetag() {
        if (open.length > 1) open.pop();
      },
      ontext(data) {
        const siblings = open.at(-1)?.children ?? [];
        if (typeof siblings.at(-1) === "string") siblings[siblings.length - 1] += data;
        else siblings.push(data);
      },
    },
    { xmlMode },
  );
  parser.end(text);
  return root;
}

export const elements = (parent: Element | undefined, name?: string): Element[] =>
  (parent?.children ?? []).filter((node): node is Element => typeof node !== "string" && (!name || node.name === name));

const FEW_CHILDREN = 32;
const firstsByName = new WeakMap<Element["children"], Map<string, Element>>();

/** A long list is indexed, since a paragraph is asked for its format once for each of its runs. */
function firstNamed(parent: Element | undefined, name: string): Element | undefined {
  if (!parent || parent.children.length <= FEW_CHILDREN) return elements(parent, name)[0];
  let firsts = firstsByName.get(parent.children);
  if (!firsts) {
    const lastFirst = elements(parent).reverse();
    firsts = new Map(lastFirst.map((element) => [element.name, element]));
    firstsByName.set(parent.children, firsts);
  }
  return firsts.get(name);
}

/** The first element at a path of names. */
export const child = (parent: Element | undefined, ...path: string[]): Element | undefined =>
  path.reduce(firstNamed, parent);

/** The first element at a path of names in any of `chain`, such as a paragraph and then its styles. */
export function nearest(chain: Element[], ...path: string[]): Element | undefined {
  for (const owner of chain) {
    const found = child(owner, ...path);
    if (found) return found;
  }
  return undefined;
}

/** The outermost elements below `parent` that have a name or pass a test. */
export function find(parent: Element | undefined, test: string | ((element: Element) => boolean)): Element[] {
  const found: Element[] = [];
  const visit = (node: Element | string) => {
    if (typeof node === "string") return;
    if (typeof test === "string" ? node.name === test : test(node)) found.push(node);
    else node.children.forEach(visit);
  };
  parent?.children.forEach(visit);
  return found;
}

export const textIn = (node: Element | string | undefined): string =>
  typeof node === "string" ? node : (node?.children.map(textIn).join("") ?? "");

/** An attribute that counts something, such as the columns that a cell spans, as a whole number from 1 to `most`. */
export function countOf(value: string | undefined, most = 64): number {
  const count = Math.trunc(Number(value)) || 1;
  return Math.min(Math.max(count, 1), most);
}
