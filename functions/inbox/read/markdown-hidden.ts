import { withoutComments } from "../../content/comments.js";
import { UnusableSourceError } from "../../platform/errors.js";
import { paintsOut } from "./html/colours.js";
import { HIDING_STYLE } from "./html/hidden.js";

function refuseUnclosed(): never {
  throw new UnusableSourceError(
    "A comment, script or hidden element is never closed, so it is unclear what is private. Close it, or put it in backticks if it is meant as text.",
  );
}

function endOfElement(text: string, from: number, name: string): number {
  if (/^(img|input|br|hr)$/i.test(name)) return from;
  const tags = new RegExp(`<(/?)${name}(?:\\s[^<>]*)?>`, "gi");
  tags.lastIndex = from;
  let depth = 1;
  for (let tag = tags.exec(text); tag; tag = tags.exec(text)) {
    const isEndTag = tag[1] === "/";
    depth += isEndTag ? -1 : 1;
    if (depth === 0) return tags.lastIndex;
  }
  return refuseUnclosed();
}

const isHidden = (name: string, attributes: string) =>
  /^(script|style|template)$/i.test(name) ||
  HIDING_STYLE.test(attributes) ||
  paintsOut(/\sstyle=["']([^"']*)/i.exec(attributes)?.[1] ?? "") ||
  /\shidden(\s|=|$)/i.test(attributes.replace(/"[^"]*"|'[^']*'/g, ""));

/** A Markdown source without its comments, scripts and hidden elements, except inside code. */
export const withoutHiddenParts = (text: string): string =>
  withoutComments(text, {
    onUnclosed: refuseUnclosed,
    endOfHidden: (name, attributes, from) => (isHidden(name, attributes) ? endOfElement(text, from, name) : undefined),
  });
