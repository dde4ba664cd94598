// The files in this folder work on prose: HTML as the Markdown library or the sanitizer writes it, and no other. There
// every tag is in lower case, every attribute is in double quotes, and text and values have their & < > " escaped. So a
// pattern can tell tags from text.

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const CHARACTERS: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

/** Text for an HTML element, or for an attribute in double quotes. */
export function escapeText(text: string): string {
  // Most text has none of these, and testing is faster than replacing.
  if (!/[&<>"]/.test(text)) return text;
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? "");
}

export const unescapeText = (escaped: string): string =>
  escaped.includes("&") ? escaped.replace(/&(amp|lt|gt|quot);/g, (_, name) => CHARACTERS[name] ?? "") : escaped;

/** An attribute's value, from the part of a tag that follows its name. */
export function attributeIn(attributes: string, name: string): string | undefined {
  const opening = ` ${name}="`;
  const start = attributes.indexOf(opening);
  if (start < 0) return undefined;
  const from = start + opening.length;
  return unescapeText(attributes.slice(from, attributes.indexOf('"', from)));
}

const FOOTNOTE_MARK = /<sup class="footnote-ref">.*?<\/sup>|<a [^>]*class="footnote-backref">.*?<\/a>/g;
/** These stand within a line, and so part no words. */
const INLINE_TAG =
  /<\/?(?:a|abbr|b|bdi|cite|code|del|em|i|img|ins|kbd|mark|q|s|small|span|strong|sub|sup|u|wbr)\b[^>]*>/g;
const ANY_TAG = /<[^>]*>\n?/g;

/** Without its pictures and the marks of its footnotes. */
export function textOfProse(html: string): string {
  if (!html.includes("<")) return unescapeText(html);
  return unescapeText(html.replace(FOOTNOTE_MARK, "").replace(INLINE_TAG, "").replace(ANY_TAG, " "));
}

/** A paragraph, or a list item up to the list or paragraph that it holds. */
const PARAGRAPH = /<(?:p|li)\b[^>]*>(.*?)(?=<\/(?:p|li)>|<(?:p|ul|ol|pre|figure|h\d)\b)/gs;
const NOT_RUNNING_TEXT = /<(h\d|pre|table|figure)\b.*?<\/\1>/gs;

/** The first paragraph, as plain text. Prose that has none gives its running text. */
export function openingIn(html: string): string {
  for (const [, content = ""] of html.matchAll(PARAGRAPH)) {
    const text = textOfProse(content).replaceAll("\n", " ").trim();
    if (text) return text;
  }
  return textOfProse(html.replace(NOT_RUNNING_TEXT, "")).trim();
}
