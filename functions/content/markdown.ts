import { createMarkdownExit, type PluginSimple, Token } from "markdown-exit/core";
import footnotes from "markdown-it-footnote";
import { PLAIN_URL, plainText, simpleParagraph, simpleProse } from "./markdown-rules.js";
import { withoutPictureData } from "./pictures/embedded.js";
import { hyphenate } from "./slug.js";

export interface Links {
  /** Where a link leads. Undefined leaves only its text. */
  link(target: string): string | undefined;
  /** Where an image is on this site. Undefined turns it into its description, linked if `link` allows. */
  image(target: string): string | undefined;
}

/** A token that holds finished HTML. The library makes none, since HTML is switched off. */
const SIMPLE = "html_inline";

const markdown = createMarkdownExit().use(footnotes as unknown as PluginSimple);
markdown.core.ruler.at("inline", ({ tokens, env }) => {
  for (const token of tokens) {
    if (token.type !== "inline") continue;
    const html = simpleProse(token.content);
    token.children = [];
    if (html === undefined) markdown.inline.parse(token.content, markdown, env, token.children);
    else token.children.push(Object.assign(new Token(SIMPLE, "", 0), { content: html }));
  }
});
// Footnotes written in line, as ^[this], take quadratic time; neither Hugo nor Jekyll has them.
markdown.inline.ruler.disable("footnote_inline");
markdown.inline.ruler.at("text", plainText);
markdown.block.ruler.before("table", "simple", simpleParagraph);
const normalizeLink = markdown.normalizeLink.bind(markdown);
const plainUrl = new RegExp(`^${PLAIN_URL}$`);
markdown.normalizeLink = (url) => (plainUrl.test(url) ? url : normalizeLink(url));
markdown.validateLink = (url) =>
  /^(https?:|mailto:|tel:|data:image\/(png|gif|jpeg|webp);|[^:/?#]*([/?#]|$))/i.test(url);
// What can scroll must be reachable by keyboard.
markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>\n';
markdown.renderer.rules.table_close = () => "</table></div>\n";
markdown.renderer.rules.fence = markdown.renderer.rules.code_block = (tokens, index) =>
  `<pre tabindex="0"><code>${markdown.utils.escapeHtml(tokens[index]?.content ?? "")}</code></pre>\n`;

function textIn({ type, content }: Token): string {
  if (type === SIMPLE || type === "html_block")
    return /[<&\n]/.test(content)
      ? content
          .replace(/<[^>]*>/g, "")
          .replaceAll("&quot;", '"')
          .replaceAll("\n", " ")
      : content;
  return type.endsWith("break") ? " " : type === "image" ? "" : content;
}

const textOf = (inline: Token | undefined): string => (inline?.children ?? []).map(textIn).join("");

function placeLinks(children: Token[], links: Links): void {
  let open: Token | undefined;
  for (let index = 0; index < children.length; index++) {
    const token = children[index];
    if (token?.type === "link_open") {
      const href = links.link(token.attrGet("href") ?? "");
      open = token;
      if (href) token.attrSet("href", href);
      else token.hidden = true;
    } else if (token?.type === "link_close") {
      token.hidden = open?.hidden ?? false;
      open = undefined;
    } else if (token?.type === "image") {
      const target = token.attrGet("src") ?? "";
      const src = links.image(target);
      if (src) {
        token.attrSet("src", src);
        token.attrSet("loading", "lazy");
        continue;
      }
      const href = !open && /^(https?:)?\/\//i.test(target) && links.link(target);
      const label = markdown.utils.escapeHtml(textOf(token) || href || "");
      token.type = SIMPLE;
      token.content = href ? `<a href="${markdown.utils.escapeHtml(href)}">${label}</a>` : label;
    }
  }
}

/** HTML for an article under its own `<h1>`: a repeated title is dropped, and headings go on from `<h2>` with no gap. */
export function renderMarkdown(body: string, title: string, links: Links): string {
  const env = {};
  const tokens = markdown.parse(body, env);
  if (tokens[0]?.tag === "h1" && [tokens[1]?.content, textOf(tokens[1])].includes(title)) tokens.splice(0, 3);
  const outline: string[] = [];
  const ids = new Map([["_content", 1]]);
  tokens.forEach((token, index) => {
    if (token.children && token.children.length > 0) placeLinks(token.children, links);
    else if (token.type === "heading_open") {
      while ((outline.at(-1) ?? "") >= token.tag) outline.pop();
      outline.push(token.tag);
      const name = hyphenate(textOf(tokens[index + 1])) || "section";
      let id = name;
      for (let count = ids.get(name) ?? 0; ids.has(id); ids.set(name, count)) id = `${name}-${count++}`;
      ids.set(id, 1);
      token.attrSet("id", id);
      token.tag = `h${Math.min(outline.length + 1, 6)}`;
    } else if (token.type === "heading_close") token.tag = tokens[index - 2]?.tag ?? token.tag;
    // The content security policy forbids the style attribute that aligns a cell.
    else if (token.attrs?.[0]?.[0] === "style") token.attrs = [["class", token.attrs[0][1].replace("text-align:", "")]];
  });
  return withoutPictureData(markdown.renderer.render(tokens, markdown.options, env));
}

/** The first paragraph, as plain text. */
export function openingOf(body: string): string {
  const firstIn = (text: string) => {
    const tokens = markdown.parse(text, {});
    const paragraphs = tokens.map((token, index) => {
      if (token.type === "html_block") return textIn(token).trim();
      return token.type === "paragraph_open" ? textOf(tokens[index + 1]) : "";
    });
    return paragraphs.find((paragraph) => paragraph.trim()) ?? "";
  };
  // Simple prose holds no reference that the rest of the text could change.
  const start = body.slice(0, Math.max(0, body.indexOf("\n\n", 200)));
  return withoutPictureData((simpleProse(start) !== undefined && firstIn(start)) || firstIn(body));
}

/** What the links and images point at. */
export const targetsOf = (body: string): string[] =>
  markdown
    .parse(body, {})
    .flatMap((token) => token.children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
