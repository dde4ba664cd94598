// WordPress looks through a post for shortcodes, addresses to embed and smilies. These keep text from being any of them.

import { decodeHTML } from "entities";
import { tidy } from "../../content/fields.js";
import { escapeText } from "../../content/prose/html-text.js";

const WORD_JOINER = "\u2060";
/** The [ of [gallery] or [/caption]. */
const SHORTCODE_OPENER = /\[(?=\S)/g;
/** The first sign of :-) or 8O, where a word starts. */
const SMILEY_OPENER = /(?<=^|\s)(?:[:;](?=\S)|8(?=-?[)O]))/g;

/** WordPress curls a quotation mark only if it stands as it is. */
const escapeMarkup = (text: string) => escapeText(text).replaceAll("&quot;", '"');

const withoutSmilies = (html: string) => html.replace(SMILEY_OPENER, "<span>$&</span>");

/** The editor turns entities back into characters when it saves. It keeps an element, which a reader does not copy. */
export function inertProse(text: string): string {
  return withoutSmilies(escapeMarkup(text))
    .replace(SHORTCODE_OPENER, "<span>&#091;</span>")
    .replaceAll("://", "<span>:</span>//");
}

/** In a code block, the editor writes such entities itself. */
export function inertCode(code: string): string {
  return escapeMarkup(code).replaceAll("[", "&#091;").replaceAll("://", ":&#047;&#047;");
}

/** For a title, an excerpt or a tag, where no element can stand. */
export const inertField = (text: string): string => escapeMarkup(text).replace(SHORTCODE_OPENER, `[${WORD_JOINER}`);

export const inertAttribute = (text: string): string => inertField(text).replaceAll('"', "&quot;");

export const withoutJoiners = (text: string): string => text.replaceAll(WORD_JOINER, "");

/** A title, an excerpt or a tag as a reader sees it. */
export const plainTextOf = (html: string): string => tidy(withoutJoiners(decodeHTML(html.replace(/<[^<>]*>/g, ""))));
