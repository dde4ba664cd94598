import { createMarkdownExit } from "markdown-exit/core";
import type { Post } from "../../content/post.js";
import { escapeMarkdown } from "./escape.js";
import { notesOf } from "./notes.js";
import { blocksOf, normalise, type PageBlock } from "./page-text.js";
import { type GitSite, urlPath } from "./presets.js";

export function gitPostUrl(site: GitSite, post: Pick<Post, "slug" | "date">): string {
  return new URL(`.${urlPath(site, post)}`, site.siteUrl).href;
}

/**
 * What a page may show as something else: a template tag or HTML that the owner typed, a bar that kramdown takes for a
 * table, or an e-mail address that the host masks.
 */
const MARKUP = /\{\u2060?[{%:#][^\n]{0,500}?[}%]?\}|<\u2060?[a-z/][^<>]*>|\||[\w.+-]{1,64}@[\w.-]+/i;

/** Each generator shows these in its own way, or in its own place. */
const FOOTNOTE = /^\[\^[^\]\n]+\]:.*(\n+ {4}.*|\n.+)*/gm;
const IMAGE = /!\[[^[\]\n]*\]\([^()\n]*\)/g;

/** Text to find: a whole block, or a piece of one. */
type Wanted = { text: string; whole: boolean };

function wantedIn({ text, raw, tag }: PageBlock): Wanted[] {
  // Themes add anchors to headings and line numbers to code.
  if (!/^(pre|h\d)$/.test(tag) && !MARKUP.test(raw)) return [{ text, whole: true }];
  return raw
    .split("\n")
    .flatMap((line) => line.split(MARKUP))
    .map((piece) => ({ text: normalise(piece), whole: false }));
}

/** True if the wanted texts follow in order from block `start`, with no other paragraph between them. */
function followsFrom(start: number, wanted: Wanted[], page: PageBlock[]): boolean {
  let [index, offset] = [start, 0];
  let previous: PageBlock | undefined;
  for (const { text, whole } of wanted) {
    if (whole && offset > 0) [index, offset] = [index + 1, 0];
    for (; ; index++, offset = 0) {
      const block = page[index];
      if (!block) return false;
      const at = whole ? (block.text === text ? 0 : -1) : block.text.indexOf(text, offset);
      if (at >= 0) {
        offset = at + text.length;
        previous = whole || (text && /^h\d/.test(block.tag)) ? block : undefined;
        break;
      }
      // A paragraph or item beside ours is from another revision. What a theme inserts has a box of its own.
      if (offset === 0 && block.parent === previous?.parent && /^(p|li)$/.test(block.tag)) return false;
    }
  }
  return true;
}

/** True if the page shows this revision's title, text and notes, in whatever theme. */
export function showsText(html: string, post: Post, { generator, language }: GitSite): boolean {
  const body = escapeMarkdown(post.body.replace(FOOTNOTE, "").replace(IMAGE, "<img>"), generator);
  const markdown = [body, ...notesOf(post, language)].join("\n\n");
  const wanted = blocksOf(createMarkdownExit().render(markdown)).flatMap(wantedIn);
  const page = blocksOf(html).filter(({ raw }) => !/^\[\^[^\]]+\]:/.test(raw));
  const title = normalise(post.title);
  const hasTitles = page.some(({ tag }) => tag === "title" || tag === "h1");
  if (hasTitles && !page.some(({ text }) => text.includes(title))) return false;
  // A theme may repeat the opening words above the article.
  const first = wanted[0]?.text ?? "";
  const starts = page.flatMap(({ text }, index) => (text.includes(first) ? [index] : [])).slice(0, 20);
  return starts.some((start) => followsFrom(start, wanted, page));
}
