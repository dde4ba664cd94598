import { withoutComments } from "../../content/comments.js";
import { UnusableSourceError } from "../../platform/errors.js";
import { paintsOut } from "./html/colours.js";
import { HIDING_STYLE } from "./html/hiding-styles.js";

function refuseUnclosed(): never {
  throw new UnusableSourceError(
    "A comment, script or hidden element is never closed, so it is unclear what is private. Close it, or put it in backticks if it is meant as text.",
  );
}

export function endOfElement(text: string, from: number, name: string): number | undefined {
  if (/^(img|input|br|hr)$/i.test(name)) return from;
  const tags = new RegExp(`<(/?)${name}(?:\\s[^<>]*)?>`, "gi");
  tags.lastIndex = from;
  let depth = 1;
  for (let tag = tags.exec(text); tag; tag = tags.exec(text)) {
    const isEndTag = tag[1] === "/";
    depth += isEndTag ? -1 : 1;
    if (depth === 0) return tags.lastIndex;
  }
  return undefined;
}

export const hasHidingAttributes = (attributes: string): boolean =>
  HIDING_STYLE.test(attributes) || /\shidden(\s|=|$)/i.test(attributes.replace(/"[^"]*"|'[^']*'/g, ""));

/** Whether an element takes no room on the page. */
const isRemoved = (name: string, attributes: string) =>
  /^(script|style|template)$/i.test(name) || hasHidingAttributes(attributes);

/** Painted-out digits keep their room, so without them 1200 would read as a figure that nobody saw. */
function refusePartOfFigure(before: string, after: string): void {
  if (!/\d[.,]?$/.test(before) && !/^[.,]?\d/.test(after)) return;
  throw new UnusableSourceError("A figure is partly hidden by its colour. Show all of it, or delete the hidden part.");
}

/** A Markdown source without its comments, scripts and hidden elements, except inside code. */
export function withoutHiddenParts(text: string, onComment: (comment: string) => void): string {
  /** The element with a background that we are in. White text shows there. */
  let ground = { style: "", end: 0 };

  function endOfHidden(name: string, attributes: string, from: number): number | undefined {
    const style = /\sstyle=["']([^"']*)/i.exec(attributes)?.[1] ?? "";
    const isOnGround = from < ground.end;
    const isPaintedOut = style !== "" && paintsOut(isOnGround ? `${ground.style};${style}` : style);
    if (isPaintedOut || isRemoved(name, attributes)) {
      const end = endOfElement(text, from, name) ?? refuseUnclosed();
      const start = from - `<${name}${attributes}>`.length;
      if (isPaintedOut) refusePartOfFigure(text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2));
      return end;
    }
    if (!isOnGround && /background/i.test(style))
      ground = { style, end: endOfElement(text, from, name) ?? text.length };
    return undefined;
  }

  return withoutComments(text, { onUnclosed: refuseUnclosed, onComment, endOfHidden });
}
