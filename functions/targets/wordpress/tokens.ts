// A post's stored HTML, as words and markup. Joined again, the tokens are exactly that HTML.

import { decodeHTML } from "entities";
import { anyOf } from "../../platform/patterns.js";
import { marksIn } from "./pictures.js";

export interface Token {
  html: string;
  /** Without what the editor, the owner's styling or WordPress's typography may have changed. */
  meaning: string;
  opens?: string;
  closes?: string;
}

const TOKEN = anyOf(
  [
    /<!--.*?-->/su,
    /<\/?[a-zA-Z][^<>]*>/u,
    /&#?\w{1,30};/u,
    // A figure such as 3.5 or 7:30 is one token, so that no merge makes a new one from two.
    /[\p{L}\p{M}\p{N}]+(?:[.,:]\p{N}+)*/u,
    /\s+/u,
    /./su,
  ],
  "gsu",
);
const BLOCK_COMMENT = /^<!--\s+(\/?)(wp:[\w/-]+)\s.*?(\/?)-->$/s;
const TAG = /^<(\/?)([a-z][\w-]*)/i;
const VOID_TAGS = new Set([
  "br",
  "hr",
  "img",
  "wbr",
  "input",
  "source",
  "track",
  "col",
  "embed",
  "area",
  "meta",
  "link",
]);

const attributeIn = (tag: string, name: string) => decodeHTML(new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1] ?? "");

/** The same for every size of a picture. */
export function pictureIn(tag: string): string {
  const src = attributeIn(tag, "src");
  return marksIn(src)[0] ?? src.replace(/\?.*/, "").replace(/-\d+x\d+(?=\.\w+$)/, "");
}

function tagToken(html: string, name: string, isClosing: boolean): Token {
  if (isClosing) return { html, meaning: `</${name}>`, closes: name };
  if (name === "img") return { html, meaning: `<img ${pictureIn(html)} ${attributeIn(html, "alt")}>` };
  const meaning = name === "a" ? `<a ${attributeIn(html, "href")}>` : `<${name}>`;
  return VOID_TAGS.has(name) || html.endsWith("/>") ? { html, meaning } : { html, meaning, opens: name };
}

function tokenOf(html: string): Token {
  const [, closingBlock, blockName, emptyBlock] = BLOCK_COMMENT.exec(html) ?? [];
  if (blockName && closingBlock) return { html, meaning: `/${blockName}`, closes: blockName };
  if (blockName) return { html, meaning: blockName, opens: emptyBlock ? undefined : blockName };
  const [, closingTag, tagName] = TAG.exec(html) ?? [];
  if (tagName) return tagToken(html, tagName.toLowerCase(), closingTag === "/");
  const meaning = decodeHTML(html)
    .replace(/\s+/, " ")
    .replace(/[‘’′]/, "'")
    .replace(/[“”„″]/, '"')
    .replace(/[–—]/, "-");
  return { html, meaning };
}

export const tokensOf = (html: string): Token[] => (html.match(TOKEN) ?? []).map(tokenOf);

export const htmlOf = (tokens: Token[]): string => tokens.map(({ html }) => html).join("");

/** Whether every element and block that opens is closed, in order. */
export function isBalanced(tokens: Token[]): boolean {
  const open: string[] = [];
  for (const { opens, closes } of tokens) {
    if (opens) open.push(opens);
    if (closes && open.pop() !== closes) return false;
  }
  return open.length === 0;
}
