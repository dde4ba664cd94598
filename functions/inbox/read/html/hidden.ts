// Takes out of a page what a reader does not see.
import { BLACK } from "../colours.js";
import { type Element, find, textIn } from "../tree.js";
import { stylesIn } from "./cascade.js";
import { isUnreadable, type Look, lookOf, PLAIN_PAGE, withAttributeColours } from "./colours.js";
import type { Style } from "./css.js";
import { UNSEEN } from "./flow.js";
import { HIDING_CLASS, hidesElement, strikesOut } from "./hiding-styles.js";
import { addImpliedElements } from "./implied.js";
import { classesOf } from "./selectors.js";

const NEVER_SHOWN = new Set([
  ...["script", "style", "template", "noscript", "title", "xml", "annotation", "rt", "rp"],
  ...["svg", "canvas", "iframe", "object", "audio", "video", "select", "textarea", "button", "dialog"],
]);
const STRUCK_OUT = new Set(["del", "s", "strike"]);

function isRemoved(element: Element, style: Style): boolean {
  const { name, attributes } = element;
  // Pages hide their body until a script has run.
  if (name === "html" || name === "body") return false;
  return (
    NEVER_SHOWN.has(name) ||
    attributes.hidden !== undefined ||
    attributes["aria-hidden"] === "true" ||
    hidesElement(style) ||
    classesOf(element).some((one) => HIDING_CLASS.test(one))
  );
}

/** In 1<del>2</del><ins>5</ins>0, the digits that are left are the figure that the author means. */
function isReplaced(element: Element, next: Element | string | undefined): boolean {
  return element.name === "del" && typeof next === "object" && next.name === "ins";
}

/** Whether a style sheet or script that is not in the file may change its colours. */
function dependsOnOtherFiles(page: Element): boolean {
  const isOutside = (element: Element) =>
    element.attributes.rel === "stylesheet" ||
    (element.name === "script" && "src" in element.attributes) ||
    (element.name === "style" && textIn(element).includes("@import"));
  return find(page, isOutside).length > 0;
}

/**
 * Removes hidden elements, and marks text that is struck out, coloured like its background or of no size.
 * Returns the style of each element.
 */
export function dropHidden(page: Element): Map<Element, Style> {
  addImpliedElements(page);
  const styles = stylesIn(page);
  const coloursAreKnown = !dependsOnOtherFiles(page);

  function lookInside(element: Element, outer: Look): Look {
    const style = withAttributeColours(element, styles.get(element));
    if (coloursAreKnown || isUnreadable(outer)) return lookOf(style, outer);
    // Otherwise an element is judged by its own style alone. A <span> with only a dark background is a redaction.
    const asRedaction = lookOf(style, { ink: BLACK });
    return element.name === "span" && isUnreadable(asRedaction) ? asRedaction : lookOf(style, {});
  }

  function visit(parent: Element, look: Look, isStruck: boolean): void {
    const isUnseen = isStruck || isUnreadable(look);
    parent.children = parent.children.flatMap((node, index, siblings): Element["children"] => {
      if (typeof node === "string") {
        return [isUnseen && node.trim() ? { name: UNSEEN, attributes: { text: node }, children: [] } : node];
      }
      const style = styles.get(node) ?? new Map();
      if (isRemoved(node, style) || isReplaced(node, siblings[index + 1])) return [];
      if (node.name === "img" && isStruck) return [];
      visit(node, lookInside(node, look), isStruck || STRUCK_OUT.has(node.name) || strikesOut(style));
      return [node];
    });
  }
  visit(page, PLAIN_PAGE, false);
  return styles;
}
