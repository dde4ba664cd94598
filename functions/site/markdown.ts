import {
  createMarkdownExit,
  type PluginSimple,
  type StateBlock,
  type StateInline,
  type Token,
} from "markdown-exit/core";
import footnotes from "markdown-it-footnote";
import { hyphenate } from "./slug.js";

export interface Links {
  /** Where a link leads. Undefined leaves only its text. */
  link(target: string): string | undefined;
  /** Where an image is on this site. Undefined turns it into its description, linked if `link` allows. */
  image(target: string): string | undefined;
}

// The library's rule for plain text tests one character at a time, which is a quarter of all rendering.
const PLAIN = /[^\n!&*<[\\\]^_`~]*/y;
function plainText(state: StateInline, silent: boolean): boolean {
  PLAIN.lastIndex = state.pos;
  PLAIN.test(state.src);
  const end = Math.min(PLAIN.lastIndex, state.posMax);
  if (end === state.pos) return false;
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

/** The end of the comment that opens at `start`, or 0. Remembering the last `-->` keeps unclosed ones linear. */
const lastCloser = new WeakMap<object, number>();
function commentEnd(state: StateBlock | StateInline, start: number): number {
  if (!state.src.startsWith("<!--", start)) return 0;
  if (!lastCloser.has(state)) lastCloser.set(state, state.src.lastIndexOf("-->"));
  return (lastCloser.get(state) ?? 0) < start + 2 ? 0 : state.src.indexOf("-->", start + 2) + 3;
}

// HTML shows as text, but a comment is a note that its writer meant nobody to see.
function inlineComment(state: StateInline): boolean {
  const end = commentEnd(state, state.pos);
  if (!end || end > state.posMax) return false;
  state.pos = end;
  return true;
}

function blockComment(state: StateBlock, first: number, limit: number, silent: boolean): boolean {
  const end = commentEnd(state, (state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0));
  if (!end) return false;
  if (silent) return true;
  let last = first;
  while (last < limit - 1 && (state.eMarks[last] ?? 0) < end) last++;
  const rest = state.src.slice(end, state.eMarks[last]).trim();
  if (rest) {
    state.push("paragraph_open", "p", 1);
    Object.assign(state.push("inline", "", 0), { content: rest, children: [] });
    state.push("paragraph_close", "p", -1);
  }
  state.line = last + 1;
  return true;
}

const markdown = createMarkdownExit().use(footnotes as unknown as PluginSimple);
markdown.inline.ruler.at("text", plainText);
markdown.inline.ruler.before("autolink", "comment", inlineComment);
markdown.block.ruler.before("html_block", "comment", blockComment, { alt: ["paragraph"] });
const normalizeLink = markdown.normalizeLink.bind(markdown);
markdown.normalizeLink = (url) => (/^https?:\/\/[a-z\d.-]+(\/[\w./-]*)?$/.test(url) ? url : normalizeLink(url));
markdown.validateLink = (url) =>
  /^(https?:|mailto:|tel:|data:image\/(png|gif|jpeg|webp);|[^:/?#]*([/?#]|$))/i.test(url);
// What can scroll must be reachable by keyboard.
markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>\n';
markdown.renderer.rules.table_close = () => "</table></div>\n";
markdown.renderer.rules.fence = markdown.renderer.rules.code_block = (tokens, index) =>
  `<pre tabindex="0"><code>${markdown.utils.escapeHtml(tokens[index]?.content ?? "")}</code></pre>\n`;

const textOf = (inline: Token | undefined): string =>
  (inline?.children ?? [])
    .map(({ type, content }) => (type.endsWith("break") ? " " : type === "image" ? "" : content))
    .join("");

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
      token.type = "html_inline";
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
  return markdown.renderer.render(tokens, markdown.options, env);
}

/** The first paragraph, as plain text. */
export function openingOf(body: string): string {
  const tokens = markdown.parse(body, {});
  return textOf(tokens.find((token, index) => tokens[index - 1]?.type === "paragraph_open" && textOf(token).trim()));
}

/** What the links and images point at. */
export const targetsOf = (body: string): string[] =>
  markdown
    .parse(body, {})
    .flatMap((token) => token.children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
