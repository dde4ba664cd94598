import { createMarkdownExit } from "markdown-exit";
import { UnusableSourceError } from "../../platform/errors.js";
import { paintsOut } from "./html/colours.js";
import { HIDING_STYLE } from "./html/hidden.js";

const OPENER =
  /\\[\\`<%]|`+|<!--|<([a-z][\w-]{0,20})(\s[^<>]{0,1000})?>|(?<!\S)%%|\{%-? ?comment ?-?%\}|^ {0,3}\[[^\]\n]{0,40}\]: ?(?:#|<>)(?: .*)?$/gim;

/** The text with its code blocks blanked out, at the same offsets. */
function withoutCodeBlocks(text: string): string {
  const lines = text.split("\n");
  const parser = createMarkdownExit({ html: true }).disable("inline");
  for (const { type, map } of parser.parse(text, {})) {
    if (!map || (type !== "fence" && type !== "code_block")) continue;
    for (let line = map[0]; line < map[1]; line++) lines[line] = " ".repeat(lines[line]?.length ?? 0);
  }
  return lines.join("\n");
}

function endOf(text: string, from: number, closer: RegExp): number | undefined {
  closer.lastIndex = from;
  return closer.test(text) ? closer.lastIndex : undefined;
}

function endOfElement(text: string, from: number, name: string): number | undefined {
  if (/^(img|input|br|hr)$/i.test(name)) return from;
  const tags = new RegExp(`<(/?)${name}(?:\\s[^<>]*)?>`, "gi");
  tags.lastIndex = from;
  for (let depth = 1, tag = tags.exec(text); tag; tag = tags.exec(text)) {
    depth += tag[1] ? -1 : 1;
    if (depth === 0) return tags.lastIndex;
  }
  return undefined;
}

const isHidden = (name: string, attributes = "") =>
  /^(script|style|template)$/i.test(name) ||
  HIDING_STYLE.test(attributes) ||
  paintsOut(/\sstyle=["']([^"']*)/i.exec(attributes)?.[1] ?? "") ||
  /\shidden(\s|=|$)/i.test(attributes.replace(/"[^"]*"|'[^']*'/g, ""));

/** Drops HTML, Obsidian, Liquid and link-label comments, scripts and hidden elements, except inside code. */
export function dropComments(text: string): string {
  const prose = withoutCodeBlocks(text);
  const openers = new RegExp(OPENER);
  const kept: string[] = [];
  let from = 0;
  for (let match = openers.exec(prose); match; match = openers.exec(prose)) {
    const [opener, element, attributes] = match;
    const after = openers.lastIndex;
    if (opener.startsWith("`")) {
      const closer = new RegExp(`(?<!\`)${opener}(?!\`)|\\n\\s*?\\n|\\n *<!--`).exec(prose.slice(after, after + 2000));
      if (closer?.[0] === opener) openers.lastIndex += closer.index + opener.length;
      continue;
    }
    if (opener.startsWith("\\") || (element && !isHidden(element, attributes))) continue;

    let end: number | undefined = after;
    if (element) end = endOfElement(text, after, element);
    else if (opener === "<!--") end = endOf(text, after - 2, /-->/g);
    else if (opener === "%%") end = endOf(text, after, /%%/g);
    else if (opener.startsWith("{")) end = endOf(text, after, /\{%-? ?endcomment ?-?%\}/g);
    if (end === undefined)
      throw new UnusableSourceError(
        "A comment, script or hidden element is never closed, so it is unclear what is private. Close it, or put it in backticks if it is meant as text.",
      );

    kept.push(text.slice(from, match.index));
    // A comment on lines of its own takes them along, so the text equals that of a copy without it.
    const before = text.slice(Math.max(0, match.index - 2), match.index);
    const lineEnds = /^\n*$/.test(before) ? /^[ \t]*\n+/ : before.endsWith("\n") ? /^[ \t]*\n/ : undefined;
    from = end + (lineEnds?.exec(text.slice(end, end + 80))?.[0].length ?? 0);
    openers.lastIndex = from;
  }
  return kept.join("") + text.slice(from);
}
