import type { Token } from "markdown-exit/core";
import { arrangeFigures, captionedPictureIn } from "./figures.js";
import { escapeHtml, parser, RENDERED_INLINE, RENDERED_PARAGRAPH, textOf, textOfRendered } from "./markdown-parser.js";
import { simpleProse } from "./markdown-rules.js";
import { withoutPictureData } from "./pictures/embedded.js";
import { hyphenate } from "./slug.js";

/** Turns an address as the author wrote it into the one that the page uses. */
export interface LinkResolver {
  /** Where a link leads. Undefined leaves only its text. */
  link(address: string): string | undefined;
  /** Where an image is on this site. Undefined turns it into its description, linked if `link` allows. */
  image(address: string): string | undefined;
}

/** The theme gives this id to the page's `<main>`. */
const MAIN_ID = "_content";
/** A heading is three tokens: its opening tag, its text and its closing tag. */
const TOKENS_IN_HEADING = 3;
const ON_ANOTHER_SITE = /^(https?:)?\/\//i;

function resolveImage(image: Token, resolver: LinkResolver, isInsideLink: boolean): void {
  const address = image.attrGet("src") ?? "";
  const src = resolver.image(address);
  if (src) {
    image.attrSet("src", src);
    image.attrSet("loading", "lazy");
    return;
  }
  const canLink = !isInsideLink && ON_ANOTHER_SITE.test(address);
  const href = canLink ? resolver.link(address) : undefined;
  const label = escapeHtml(textOf(image) || href || "");
  image.type = RENDERED_INLINE;
  image.content = href ? `<a href="${escapeHtml(href)}">${label}</a>` : label;
}

function resolveLinksAndImages(inlineTokens: Token[], resolver: LinkResolver): void {
  let openLink: Token | undefined;
  for (const token of inlineTokens) {
    if (token.type === "link_open") {
      openLink = token;
      const href = resolver.link(token.attrGet("href") ?? "");
      if (href) token.attrSet("href", href);
      else token.hidden = true;
    } else if (token.type === "link_close") {
      token.hidden = openLink?.hidden ?? false;
      openLink = undefined;
    } else if (token.type === "image") {
      resolveImage(token, resolver, openLink !== undefined);
    }
  }
}

/** `name`, or else `name-1`, `name-2` and so on. `usedIds` maps each id in use to the number to try next after it. */
function uniqueId(name: string, usedIds: Map<string, number>): string {
  let id = name;
  while (usedIds.has(id)) {
    const number = usedIds.get(name) ?? 1;
    usedIds.set(name, number + 1);
    id = `${name}-${number}`;
  }
  usedIds.set(id, 1);
  return id;
}

/** Gives each heading an id, and a level that starts at `<h2>` and skips none. */
function arrangeHeadings(tokens: Token[]): void {
  const usedIds = new Map([[MAIN_ID, 1]]);
  // The levels that the author gave to the current section and those around it, outermost first.
  let sectionLevels: number[] = [];
  tokens.forEach((opening, index) => {
    if (opening.type !== "heading_open") return;
    const content = tokens[index + 1];
    const closing = tokens[index + 2];

    const writtenLevel = Number(opening.tag.slice(1));
    const outerLevels = sectionLevels.filter((level) => level < writtenLevel);
    sectionLevels = [...outerLevels, writtenLevel];
    opening.tag = `h${Math.min(sectionLevels.length + 1, 6)}`;
    if (closing) closing.tag = opening.tag;

    const name = hyphenate(textOf(content)) || "section";
    opening.attrSet("id", uniqueId(name, usedIds));
  });
}

/** The library aligns a table's cell with a style attribute, which the content security policy forbids. */
function alignByClass(cell: Token): void {
  const style = cell.attrGet("style");
  if (style) cell.attrs = [["class", style.replace("text-align:", "")]];
}

function opensWithTitle([opening, content]: Token[], title: string): boolean {
  if (opening?.tag !== "h1") return false;
  return content?.content === title || textOf(content) === title;
}

/** HTML for an article that stands under its own `<h1>`. A first heading that repeats the title is dropped. */
export function renderMarkdown(body: string, title: string, resolver: LinkResolver): string {
  // The parser collects the footnotes here, for the renderer.
  const env = {};
  const tokens = parser.parse(body, env);
  if (opensWithTitle(tokens, title)) tokens.splice(0, TOKENS_IN_HEADING);
  arrangeHeadings(tokens);
  for (const token of tokens) {
    if (token.children) resolveLinksAndImages(token.children, resolver);
    if (token.type === "th_open" || token.type === "td_open") alignByClass(token);
  }
  arrangeFigures(tokens);
  return withoutPictureData(parser.renderer.render(tokens, parser.options, env));
}

/** The plain text of a paragraph that starts at this token. Empty for any other token, and for a caption. */
function paragraphAt(tokens: Token[], index: number): string {
  const token = tokens[index];
  if (token?.type === RENDERED_PARAGRAPH) return textOfRendered(token.content).trim();
  const content = tokens[index + 1];
  return token?.type === "paragraph_open" && !captionedPictureIn(content) ? textOf(content) : "";
}

function firstParagraphIn(markdown: string): string {
  const tokens = parser.parse(markdown, {});
  const first = tokens.findIndex((_token, index) => paragraphAt(tokens, index).trim());
  return paragraphAt(tokens, first);
}

/** The plain text of each paragraph, heading, list item and table cell. */
export function paragraphsOf(markdown: string): string[] {
  const texts = parser.parse(markdown, {}).map((token) => {
    if (token.type === RENDERED_PARAGRAPH) return textOfRendered(token.content);
    return token.children ? textOf(token) : token.content;
  });
  return texts.map((text) => withoutPictureData(text).trim()).filter(Boolean);
}

/** The plain text of each paragraph that is in no list or quotation. */
export function proseOf(markdown: string): string[] {
  const tokens = parser.parse(markdown, {});
  const texts = tokens.map(({ level }, index) => (level === 0 ? paragraphAt(tokens, index) : ""));
  return texts.map((text) => withoutPictureData(text).trim()).filter(Boolean);
}

/** The first paragraph, as plain text. */
export function openingOf(body: string): string {
  // Parsing only the beginning is faster. That is safe for simple prose, which uses no link that is defined later.
  const blankLine = body.indexOf("\n\n", 200);
  const beginning = blankLine < 0 ? "" : body.slice(0, blankLine);
  const isSimple = simpleProse(beginning) !== undefined;
  const fromBeginning = isSimple ? firstParagraphIn(beginning) : "";
  return withoutPictureData(fromBeginning || firstParagraphIn(body));
}

const inlineTokensOf = (body: string) => parser.parse(body, {}).flatMap((token) => token.children ?? []);

/** The addresses of the links and images. */
export const addressesIn = (body: string): string[] =>
  inlineTokensOf(body).flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);

export function imagesIn(body: string): { address: string; description: string }[] {
  const images = inlineTokensOf(body).filter(({ type }) => type === "image");
  return images.map((image) => ({ address: image.attrGet("src") ?? "", description: textOf(image) }));
}
