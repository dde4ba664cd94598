import type { Token } from "markdown-exit/core";
import { arrangeFigures, captionedPictureIn } from "./figures.js";
import { type Parser, parser, textOf } from "./markdown-parser.js";
import { withoutPictureData } from "./pictures/embedded.js";
import { type LinkResolver, resolveAddresses } from "./prose/addresses.js";
import { arrangeProse } from "./prose/arrange.js";
import { openingIn } from "./prose/html-text.js";

export type { LinkResolver };

/** The library aligns a table's cell with a style attribute, which the content security policy forbids. */
function alignByClass(cell: Token): void {
  const style = cell.attrGet("style");
  if (style) cell.attrs = [["class", style.replace("text-align:", "")]];
}

/**
 * A text's tokens, and a function that renders any whole blocks of them. The parser's rules can read `env`, and collect
 * the footnotes there for the renderer.
 */
export function parseForPage(using: Parser, body: string, env = {}) {
  const tokens = using.parse(body, env);
  for (const token of tokens) if (token.type === "th_open" || token.type === "td_open") alignByClass(token);
  arrangeFigures(tokens);
  return { tokens, render: (blocks: Token[]) => using.renderer.render(blocks, using.options, env) };
}

/** Markdown whose HTML is text. Its addresses stay as they were written. */
export function htmlOfText(body: string): string {
  const { tokens, render } = parseForPage(parser, body);
  return render(tokens);
}

/** HTML for an article that stands under its own `<h1>`, with no highlighting. */
export const renderMarkdown = (body: string, title: string, resolver: LinkResolver): string =>
  withoutPictureData(resolveAddresses(arrangeProse(htmlOfText(body), title), resolver));

/** The plain text of each paragraph, heading, list item and table cell. */
export function paragraphsOf(markdown: string): string[] {
  const texts = parser.parse(markdown, {}).map((token) => (token.children ? textOf(token) : token.content));
  return texts.map((text) => withoutPictureData(text).trim()).filter(Boolean);
}

/** The plain text of each paragraph that is in no list or quotation, and is no caption. */
export function proseOf(markdown: string): string[] {
  const tokens = parser.parse(markdown, {});
  const texts = tokens.map(({ level, type }, index) => {
    const content = tokens[index + 1];
    return level === 0 && type === "paragraph_open" && !captionedPictureIn(content) ? textOf(content) : "";
  });
  return texts.map((text) => withoutPictureData(text).trim()).filter(Boolean);
}

/** The first paragraph, as plain text. */
export const openingOf = (body: string): string => withoutPictureData(openingIn(htmlOfText(body)));

const inlineTokensOf = (body: string) => parser.parse(body, {}).flatMap((token) => token.children ?? []);

/** The addresses of the links and images. */
export const addressesIn = (body: string): string[] =>
  inlineTokensOf(body).flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);

export function imagesIn(body: string): { address: string; description: string }[] {
  const images = inlineTokensOf(body).filter(({ type }) => type === "image");
  return images.map((image) => ({ address: image.attrGet("src") ?? "", description: textOf(image) }));
}
