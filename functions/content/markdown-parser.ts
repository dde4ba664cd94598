// Sets up the Markdown library for posts. Raw HTML is switched off, so it shows as text.

import { createMarkdownExit, type PluginSimple, Token } from "markdown-exit/core";
import footnotes from "markdown-it-footnote";
import { anyOf } from "../platform/patterns.js";
import { PLAIN_URL, plainText, simpleParagraph, simpleProse } from "./markdown-rules.js";

// The library outputs tokens of these two types unchanged. With raw HTML switched off, only our code makes them.
export const RENDERED_INLINE = "html_inline";
export const RENDERED_PARAGRAPH = "html_block";

const ALLOWED_ADDRESS = anyOf(
  [
    /^(https?|mailto|tel):/, // https://example.com, mailto:ada@example.com
    /^data:image\/(png|gif|jpeg|webp);/, // an embedded picture
    /^[^:/?#]*([/?#]|$)/, // no scheme at all: photo.png, /about/, #part
  ],
  "i",
);

export const parser = createMarkdownExit().use(footnotes as unknown as PluginSimple);
export const escapeHtml = (text: string): string => parser.utils.escapeHtml(text);

parser.validateLink = (address) => ALLOWED_ADDRESS.test(address);

// Footnotes written in line, as ^[this], take quadratic time; neither Hugo nor Jekyll has them.
parser.inline.ruler.disable("footnote_inline");

/** The plugin adds each footnote with `concat`, which copies every token once for each note. This list just grows. */
class GrowingTokens extends Array<Token> {
  override concat(more: Token[]): Token[] {
    for (const token of more) this.push(token);
    return this;
  }
}
parser.core.ruler.before("footnote_tail", "growing_tokens", (state) => {
  if (state.env.footnotes) state.tokens = GrowingTokens.from(state.tokens);
});
parser.core.ruler.after("footnote_tail", "plain_tokens", (state) => {
  if (state.env.footnotes) state.tokens = [...state.tokens];
});

// Tables and code can scroll sideways, and tabindex lets the keyboard reach them.
const codeBlock = (tokens: Token[], index: number) =>
  `<pre tabindex="0"><code>${escapeHtml(tokens[index]?.content ?? "")}</code></pre>\n`;
parser.renderer.rules.fence = codeBlock;
parser.renderer.rules.code_block = codeBlock;
parser.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>\n';
parser.renderer.rules.table_close = () => "</table></div>\n";

/** Installs the short cuts of markdown-rules.ts, which give the library's own output sooner. */
function useFastPaths(): void {
  parser.core.ruler.at("inline", ({ tokens, env }) => {
    for (const token of tokens) {
      if (token.type !== "inline") continue;
      const html = simpleProse(token.content);
      token.children = [];
      if (html === undefined) parser.inline.parse(token.content, parser, env, token.children);
      else token.children.push(Object.assign(new Token(RENDERED_INLINE, "", 0), { content: html }));
    }
  });
  parser.inline.ruler.at("text", plainText);
  parser.block.ruler.before("table", "simple", simpleParagraph);
  const normalizeLink = parser.normalizeLink.bind(parser);
  const plainUrl = new RegExp(`^${PLAIN_URL}$`);
  parser.normalizeLink = (url) => (plainUrl.test(url) ? url : normalizeLink(url));
}
useFastPaths();

/** The text of HTML from the fast paths, in which the only entity is &quot;. */
export function textOfRendered(html: string): string {
  if (!/[<&\n]/.test(html)) return html;
  const withoutTags = html.replace(/<[^>]*>/g, "");
  return withoutTags.replaceAll("&quot;", '"').replaceAll("\n", " ");
}

function textOfChild({ type, content }: Token): string {
  switch (type) {
    case RENDERED_INLINE:
      return textOfRendered(content);
    case "softbreak":
    case "hardbreak":
      return " ";
    case "image":
      return "";
    default:
      return content;
  }
}

/** The plain text of a heading, a paragraph or an image's description, on one line. */
export const textOf = (inline: Token | undefined): string => (inline?.children ?? []).map(textOfChild).join("");
