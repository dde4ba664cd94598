// Reads dawnpost's own pages back from the public site. When an article's file is broken or gone, its page is the
// last good copy.

import { decodeHTML } from "entities";
import { postKey, revisionOf } from "../../content/post.js";
import { mentionsIn } from "../../content/prose/addresses.js";
import { withoutIsolates } from "../../content/prose/direction.js";
import { cardOf, type Entry } from "./entry.js";
import type { Site } from "./site.js";
import { GENERATOR_TAG } from "./theme/layout.js";

// An article's own text is escaped or sanitized, so these match only the theme's markup.
const ARTICLE = /<article>.*<\/article>/s;
const PROSE = /<div class="prose">(.*)<\/div>/s;
const TITLE = /<h1>(.*?)<\/h1>/;
const DESCRIPTION = /<meta name="description" content="(.*?)">/;
const DATE = /<meta property="article:published_time" content="(.*?)">/;
const REVISION = /<meta name="dawnpost-revision" content="(.*?)">/;
const TAG = /<a rel="tag" href=".*?">(.*?)<\/a>/g;

/** A page's HTML, or undefined if it is absent or not dawnpost's. */
export async function readOwnPage({ publicFiles }: Site, path: string): Promise<string | undefined> {
  const file = await publicFiles.get(path);
  const html = new TextDecoder().decode(file?.body);
  return html.includes(GENERATOR_TAG) ? html : undefined;
}

const readPageIn = async (site: Site, folder: string) => (await readOwnPage(site, `${folder}index.html`)) ?? "";

/** The `<article>` of the page in this folder. */
export const readLiveArticle = async (site: Site, folder: string): Promise<string | undefined> =>
  ARTICLE.exec(await readPageIn(site, folder))?.[0];

export const proseIn = (article: string): string => PROSE.exec(article)?.[1] ?? "";

/** What the page in this folder shows below its title, as plain text with its paragraphs and links in Markdown. */
export async function readLiveText(site: Site, folder: string): Promise<string | undefined> {
  const text = proseIn((await readLiveArticle(site, folder)) ?? "")
    .replace(/<a href="([^"#][^"]*)"[^>]*>(.*?)<\/a>/gs, "[$2]($1)")
    .replace(/<\/(p|h\d|li|pre|tr)>/g, "\n\n")
    .replace(/<[^>]*>/g, "")
    .replace(/\n{3,}/g, "\n\n");
  return decodeHTML(text).trim() || undefined;
}

/** What lists need of an article that the catalog has forgotten. Its key is a guess. */
export async function entryFromLivePage(site: Site, folder: string): Promise<Entry | undefined> {
  const html = await readPageIn(site, folder);
  const [article] = ARTICLE.exec(html) ?? [];
  if (!article) return undefined;

  const textOf = (pattern: RegExp) => decodeHTML(withoutIsolates(pattern.exec(html)?.[1] ?? ""));
  const slug = folder.split("/").at(-2) ?? "";
  const date = textOf(DATE);
  const tags = [...article.matchAll(TAG)].map(([, tag = ""]) => decodeHTML(withoutIsolates(tag)));
  const shown = { slug, date, title: textOf(TITLE), description: textOf(DESCRIPTION), tags };
  const key = date ? postKey(shown) : `pages/${slug}.md`;
  // Only a post's page names its revision.
  const revision = textOf(REVISION) || revisionOf(article);
  const pictures = mentionsIn(article).filter(({ description }) => description !== undefined);
  const references = pictures.map(({ address }) => ({ address, line: 1 }));
  return {
    ...shown,
    key,
    version: "",
    revision,
    card: cardOf(shown),
    corrections: [],
    markup: "text",
    length: 0,
    references,
  };
}
