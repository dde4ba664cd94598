// Finds the markup that a site generator would act on, and has two ways to disarm it.

import { anyOf } from "../../platform/patterns.js";

/** The word joiner. It shows as nothing, in prose and in code alike, and no parser sees markup across it. */
export const JOINER = "\u2060";

/** How a link's address may begin. Such an address cannot turn out to be a script. */
const SAFE_ADDRESS = anyOf([
  /(?:https?|mailto|tel):/u, // https://example.com
  /[^\s:&\\<(]{0,200}[/?#)]/u, // no scheme: /about/, page#part, or photo.png and the closing bracket
  /[^\s:&\\<]{1,200} ["']/u, // no scheme, and then a title: photo.png "Dawn"
]).source;
/** The rest of `[label]: photo.png`. */
const DEFINITION_WITHOUT_SCHEME = /: *[^\s:&\\<]{1,200}(?: |$)/u.source;

/** What stands between an image's square brackets: A map \[draft\] */
export const DESCRIPTION = /(?:[^[\]\\\n]|\\.)*/u.source;
/** The start of an address on this site: /a.png, or a source's picture as Eleventy gets it. */
const ON_THIS_SITE = /\/[^/\\]|pictures\/[\da-f]{16}\.(?:jpg|png)[ )]/u.source;

/** Matches only the first character of the markup, which is one of < { ] and !. It has no groups. */
export const MARKUP = anyOf(
  [
    // HTML such as <b>, </b>, <!DOCTYPE or <%, but not the link <https://example.com>.
    /<(?=[\p{L}_:/!?%])(?!https?:\/\/[\w./?=&%#~+:-]{1,2000}>)/u,
    // A template tag or an attribute list: {{ a }}, {% a %}, {#id}, {: a}, {.class}.
    /\{(?=[{%#:.])/u,
    // An attribute list at the end of a line: ## Heading {onclick=a}.
    /\{(?=[^{}\n]*\}[ \t#]*$)/u,
    // A link whose address is not known to be safe: [a](javascript:b) or [a]: javascript:b.
    new RegExp(String.raw`\](?=[(:])(?!. *(?:${SAFE_ADDRESS})|${DEFINITION_WITHOUT_SCHEME})`, "u"),
    // An image that is not on the site: ![a](https://example.com/a.png), but not ![a](/a.png).
    new RegExp(String.raw`!(?=\[)(?!\[${DESCRIPTION}\]\((?:${ON_THIS_SITE}))`, "u"),
  ],
  "gmu",
);

/** Disarms markup whether a parser takes the text for prose or for code, at the price of invisible characters. */
export const withJoiners = (text: string): string => text.replace(MARKUP, `$&${JOINER}`);

export const withoutJoiners = (text: string): string => text.replace(/(?<=[<{\]!])\u2060/g, "");

/** Disarms a character in prose only. The zeros in &#x0003c; tell it from an entity that the writer typed. */
export function asEntity(character: string): string {
  const hex = character.charCodeAt(0).toString(16);
  return `&#x${hex.padStart(5, "0")};`;
}

/** Stands for the ! of an image that has become a link. It is the joiner, and so shows as nothing. */
export const HIDDEN_IMAGE_MARK = asEntity(JOINER);

/** What `asEntity` makes of < { ] and !. */
const MARKUP_ENTITY = /&#x000(3c|7b|5d|21);/g;

export const withoutMarkupEntities = (text: string): string =>
  text
    .replaceAll(HIDDEN_IMAGE_MARK, "!")
    .replace(MARKUP_ENTITY, (_entity, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
