import type { Token } from "markdown-exit";
import { oneOf } from "../../platform/patterns.js";

/** A heading or paragraph outside any list or quotation. */
export interface OutlinePart {
  /** Without markup. */
  text: string;
  /** "p", or "h1" to "h6". */
  tag: string;
  lines: LineRange;
}

/** Lines of the source, counted from 0. The line `to` is not included. */
export type LineRange = [from: number, to: number];

/** What the parser leaves in a text, although it does not belong in a title or a description. */
const LEFTOVER_MARKUP = new RegExp(
  oneOf(
    /<\/?(?:h\d|p|div|span|center|img|br|a|b|i|em|strong)(?:\s[^<>]{0,500})?\/?>/, // <h1 align="center">
    /\[\^[\w-]{1,40}\]/, // [^1]
    /~~[^~]{1,200}~~/, // ~~struck out~~
  ),
  "g",
);

/** Stands for the < in code, where a tag is text. The parser leaves no such character in a text. */
const BRACKET_IN_CODE = "\0";

function textOfChild({ type, content }: Token): string {
  if (type === "code_inline") return content.replaceAll("<", BRACKET_IN_CODE);
  if (type.endsWith("break")) return "\n";
  return type === "image" ? "" : content;
}

/** The words of an inline token. */
export function plainText(token: Token | undefined): string {
  const children = token?.children ?? [];
  return children.map(textOfChild).join("").replace(LEFTOVER_MARKUP, "").replaceAll(BRACKET_IN_CODE, "<").trim();
}

export function blocksIn(tokens: Token[]): OutlinePart[] {
  const blocks: OutlinePart[] = [];
  for (const [index, { type, tag, level, map: lines }] of tokens.entries()) {
    const opensBlock = type === "heading_open" || type === "paragraph_open";
    if (!opensBlock || level !== 0 || !lines) continue;
    const text = plainText(tokens[index + 1]);
    if (text) blocks.push({ text, tag, lines });
  }
  return blocks;
}
