import { type Element, elements, find } from "../tree.js";

function wrapChildren(parent: Element, name: string): Element {
  const wrapper = { name, attributes: {}, children: parent.children };
  parent.children = [wrapper];
  return wrapper;
}

function addTableBodies(element: Element): void {
  for (const inner of elements(element)) addTableBodies(inner);
  if (element.name !== "table") return;
  const children: Element["children"] = [];
  let body: Element | undefined;
  for (const node of element.children) {
    if (typeof node !== "string" && node.name !== "tr") body = undefined;
    if (typeof node !== "string" && node.name === "tr" && !body) {
      body = { name: "tbody", attributes: {}, children: [] };
      children.push(body);
    }
    (body?.children ?? children).push(node);
  }
  element.children = children;
}

/** Adds <html>, <body> and <tbody> where a page leaves them out. A browser does, and selectors count on it. */
export function addImpliedElements(page: Element): void {
  const html = find(page, "html")[0] ?? wrapChildren(page, "html");
  if (find(page, "body").length === 0) wrapChildren(html, "body");
  addTableBodies(page);
}
