// The owner's own posts and pages. Unlike what a model wrote or a source held, their HTML and shortcodes are markup.

import { LinkifyIt } from "linkify-it";
import type { Token } from "markdown-exit/core";
import { tidy } from "../../../content/fields.js";
import { MADE_BY_US } from "../../../content/figures.js";
import { parseForPage } from "../../../content/markdown.js";
import { ALLOWED_ADDRESS, newParser } from "../../../content/markdown-parser.js";
import { textOfProse } from "../../../content/prose/html-text.js";
import { forgetHiddenFootnotes, hiddenFootnotesIn } from "./hidden-footnotes.js";
import { expandTags, MAY_HOLD_TAGS } from "./shortcodes.js";
import { withPipesInCodeEscaped } from "./table-code.js";
import { REFERENCE_SCHEME } from "./template-tags.js";

/** The parser's own rule has linked those with a scheme, so only two kinds are left to look for. */
class OtherAddresses extends LinkifyIt {
  override test(text: string): boolean {
    return /(?<![\w/])www\.|\w@\w/.test(text) && super.test(text);
  }
}

function ownersParser() {
  const parser = newParser({ html: true });
  parser.linkify = new OtherAddresses().add("www.", {
    validate: (text, from, linkify) =>
      Math.max(0, (linkify.matchAtStart(`http://${text.slice(from)}`)?.lastIndex ?? 0) - "http://".length),
    normalize(match) {
      match.url = `https://${match.url}`;
    },
  });
  parser.core.ruler.enable("linkify");
  forgetHiddenFootnotes(parser);
  parser.validateLink = (address) => ALLOWED_ADDRESS.test(address) || address.startsWith(`${REFERENCE_SCHEME}:`);
  return parser;
}

const parser = ownersParser();

const isRawHtml = ({ type, meta, children }: Token): boolean =>
  type === "html_block" || (type === "html_inline" && meta !== MADE_BY_US) || (children?.some(isRawHtml) ?? false);

/** The top-level blocks, with neighbours that are alike in this joined. */
function stretchesOf(tokens: Token[]): { tokens: Token[]; hasHtml: boolean }[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  let [start, depth] = [0, 0];
  tokens.forEach(({ nesting }, index) => {
    depth += nesting;
    if (depth > 0) return;
    const block = tokens.slice(start, index + 1);
    const hasHtml = block.some(isRawHtml);
    if (stretches.at(-1)?.hasHtml !== hasHtml) stretches.push({ tokens: [], hasHtml });
    for (const token of block) stretches.at(-1)?.tokens.push(token);
    start = index + 1;
  });
  return stretches;
}

const sanitized = async (html: string) => (await import("./sanitize.js")).sanitize(html);

async function sanitizedBlocks({ tokens, render }: ReturnType<typeof parseForPage>): Promise<string> {
  // The parser's own output is safe as it is.
  if (!tokens.some(isRawHtml)) return render(tokens);
  // Amid HTML an empty element stands in for it, and shares the fate of what is around.
  const stretches = stretchesOf(tokens).map(({ tokens, hasHtml }) => ({ html: render(tokens), hasHtml }));
  const withStandIns = stretches.map(({ html, hasHtml }, index) => (hasHtml ? html : `<hr data-block="${index}">`));
  const safe = new Map(stretches.flatMap(({ html, hasHtml }, index) => (hasHtml ? [] : [[String(index), html]])));
  return (await sanitized(withStandIns.join(""))).replace(/<hr data-block="(\d*)">/g, (_standIn, index) => {
    const html = safe.get(index) ?? "";
    safe.delete(index);
    return html;
  });
}

async function htmlOfMarkdown(markdown: string): Promise<string> {
  const parsed = parseForPage(parser, markdown);
  const html = await sanitizedBlocks(parsed);
  const hiddenFootnotes = hiddenFootnotesIn(parsed.tokens, html);
  if (hiddenFootnotes.length === 0) return html;
  // Parsing again numbers the other notes without gaps.
  return sanitizedBlocks(parseForPage(parser, markdown, { hiddenFootnotes }));
}

/** - [x] Done */
const TASK = /(<li>\n?(?:<p>)?)\[([ xX])\] /g;

const withTaskBoxes = (html: string) =>
  html.replace(TASK, (_task, opening: string, mark: string) => `${opening}${mark === " " ? "☐" : "☑"} `);

/** Prose, and the shortcodes and Liquid tags that had to be left out. */
export async function renderOwnPost(saved: string, isHtml: boolean): Promise<{ html: string; unknown: string[] }> {
  const body = saved.replace(/\r\n?/g, "\n");
  const inline = (markdown: string) => parser.renderInline(markdown);
  const { text, unknown } = MAY_HOLD_TAGS.test(body) ? expandTags(body, isHtml, inline) : { text: body, unknown: [] };
  if (isHtml) return { html: await sanitized(text), unknown };
  return { html: withTaskBoxes(await htmlOfMarkdown(withPipesInCodeEscaped(text))), unknown };
}

/** An excerpt that was exported from another blog may be HTML. */
export const textOfOwnLine = async (line: string): Promise<string> =>
  /<[a-z!]/i.test(line) ? tidy(textOfProse(await sanitized(line))) : line;
