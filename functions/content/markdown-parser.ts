// Sets up the Markdown library for posts.

import { LinkifyIt } from "linkify-it";
import { createMarkdownExit, type PluginSimple, type Token } from "markdown-exit/core";
import footnotes from "markdown-it-footnote";
import { anyOf } from "../platform/patterns.js";

export type Parser = ReturnType<typeof createMarkdownExit>;

export const ALLOWED_ADDRESS = anyOf(
  [
    /^(https?|mailto|tel):/, // https://example.com, mailto:ada@example.com
    /^data:image\/(png|gif|jpeg|webp);/, // an embedded picture
    /^[^:/?#]*([/?#]|$)/, // no scheme at all: photo.png, /about/, #part
  ],
  "i",
);

/** The plugin adds each footnote with `concat`, which copies every token once for each note. This list just grows. */
class GrowingTokens extends Array<Token> {
  override concat(more: Token[]): Token[] {
    for (const token of more) this.push(token);
    return this;
  }
}

function useFootnotes(parser: Parser): void {
  parser.use(footnotes as unknown as PluginSimple);
  // The plugin would call a note's second mark [1:1].
  parser.renderer.rules.footnote_caption = (tokens, index) => `[${tokens[index]?.meta.id + 1}]`;
  // Footnotes written in line, as ^[this], take quadratic time; neither Hugo nor Jekyll has them.
  parser.inline.ruler.disable("footnote_inline");
  parser.core.ruler.before("footnote_tail", "growing_tokens", (state) => {
    if (state.env.footnotes) state.tokens = GrowingTokens.from(state.tokens);
  });
  parser.core.ruler.after("footnote_tail", "plain_tokens", (state) => {
    if (state.env.footnotes) state.tokens = [...state.tokens];
  });
}

/** It links a bare address that starts with its scheme, and guesses at no other. */
export function newParser(options: { html: boolean }): Parser {
  const parser = createMarkdownExit({ ...options, linkify: true });
  parser.linkify = new LinkifyIt();
  parser.core.ruler.disable("linkify");
  parser.validateLink = (address) => ALLOWED_ADDRESS.test(address);
  useFootnotes(parser);
  return parser;
}

/** For what a model wrote or a source held. Its HTML shows as text. */
export const parser = newParser({ html: false });

function textOfChild({ type, content }: Token): string {
  if (type === "softbreak" || type === "hardbreak") return " ";
  return type === "image" ? "" : content;
}

/** The plain text of a heading, a paragraph or an image's description, on one line. */
export const textOf = (inline: Token | undefined): string => (inline?.children ?? []).map(textOfChild).join("");
