// Escapes a post's text for one generator, and undoes that when the post is read back.

import { anyOf } from "../../platform/patterns.js";
import { escapeMarkdown } from "./escape-markdown.js";
import { withCellCodeAsMarkdown } from "./kramdown-tables.js";
import { asEntity, JOINER, withJoiners, withoutJoiners, withoutMarkupEntities } from "./markup.js";
import type { Generator } from "./presets.js";

/** The first brace of {{ or {%. */
const LIQUID_OPENER = /\{(?=[{%])/g;
/** Liquid that prints one brace. */
const LIQUID_BRACE = '{{ "{" }}';

const HUGO_MARKUP = anyOf(
  [
    /\{\{(<[\s\S]{0,500}?>|%[\s\S]{0,500}?%)\}\}/, // a whole shortcode: {{< a >}} or {{% a %}}. The group is what the braces hold.
    /\{(?=\{[<%])/, // the first brace of one that is not closed
    /<(?=!--more-->)/, // the divider that ends a summary
  ],
  "g",
);
/** Hugo shows a shortcode as text if its inside is written as a comment. */
const COMMENTED_SHORTCODE = /\{\{(<\/\*[\s\S]{0,500}?\*\/>|%\/\*[\s\S]{0,500}?\*\/%)\}\}/g;
const uncommented = (_match: string, shortcode: string) =>
  `{{${shortcode.at(0)}${shortcode.slice("</*".length, -"*/>".length)}${shortcode.at(-1)}}}`;

function escapeForHugo(text: string): string {
  return text.replace(HUGO_MARKUP, (markup, shortcode: string | undefined) => {
    if (!shortcode) return markup + JOINER;
    const opener = shortcode.at(0);
    const inside = shortcode.slice(1, -1);
    const closer = shortcode.at(-1);
    return `{{${opener}/*${inside}*/${closer}}}`;
  });
}

/** Templates run before Markdown, so even code needs the generator's own escape. Eleventy's is in the front matter. */
export function escapeBody(markdown: string, generator: Generator): string {
  const text = escapeMarkdown(markdown, generator);
  if (generator === "jekyll") return text.replace(LIQUID_OPENER, LIQUID_BRACE);
  if (generator === "hugo") return escapeForHugo(text);
  return text;
}

function withoutTemplateEscapes(text: string, generator: Generator): string {
  if (generator === "jekyll") return withCellCodeAsMarkdown(text.replaceAll(LIQUID_BRACE, "{"));
  if (generator === "hugo") return text.replace(COMMENTED_SHORTCODE, uncommented);
  return text;
}

export function unescapeBody(text: string, generator: Generator): string {
  const markdown = withoutTemplateEscapes(text, generator);
  return withoutMarkupEntities(unescapeLine(markdown));
}

/** Markdown that shows exactly this text. It is also valid MDX. */
export const escapePlainText = (text: string): string => text.replace(/[<{}`[\]*_\\|&$~]/g, asEntity);

const OPENING_QUOTE = /(?<=^|[\s([])"/g;
/** The joiner tells a quote that `escapeLine` curled from one that the writer did. */
const CURLED_QUOTE = /[“”]\u2060/g;

/** A title, description or tag. Some themes escape these and some do not, so entities would be wrong in one of them. */
export function escapeLine(text: string, generator: Generator): string {
  const line = withJoiners(text);
  if (generator === "hugo" || generator === "astro") return line;
  // Liquid escapes nothing unless the theme asks it to, and a straight quote would end an attribute.
  return line.replace(OPENING_QUOTE, `“${JOINER}`).replaceAll('"', `”${JOINER}`);
}

export const unescapeLine = (text: string): string => withoutJoiners(text.replace(CURLED_QUOTE, '"'));
