import { imagesIn, renderMarkdown } from "../../../content/markdown.js";
import { type Correction, type Post, postPath, revisionTag } from "../../../content/post.js";
import { pictureNamedBy } from "../../../content/post-pictures.js";
import { tagSlug } from "../../../content/slug.js";
import type { Settings } from "../../../platform/settings.js";
import { escapeText } from "./escape.js";
import { layout, meta, type PageInfo } from "./layout.js";
import { type FileLinks, linkResolverFor } from "./links.js";
import { type Card, type Theme, themeOf } from "./theme.js";

export interface ShownPost extends Post {
  /** The description was taken from the opening paragraph. */
  derived?: boolean;
  /** The `<article>` of its live page, which stands in for a body that cannot be read. */
  keptArticle?: string;
}

/** What a post's page shows besides the post. */
export interface PostContext {
  revision: string;
  fileLinks: FileLinks;
  previous?: Card;
  next?: Card;
}

// Reading speed varies less between languages in characters than it does in words.
const CHARACTERS_PER_MINUTE = 1200;
const EAST_ASIAN_CHARACTERS_PER_MINUTE = 400;

function minutesToRead(body: string, language: string): number {
  const isEastAsian = /^(zh|ja|ko)\b/.test(language);
  const speed = isEastAsian ? EAST_ASIAN_CHARACTERS_PER_MINUTE : CHARACTERS_PER_MINUTE;
  return Math.max(1, Math.round(body.length / speed));
}

/** The date of the post or of its latest correction, whichever is later. */
export function lastChange(post: Pick<Post, "date" | "corrections">): string {
  let latest = post.date;
  for (const { date } of post.corrections) {
    if (date > latest) latest = date;
  }
  return latest;
}

function correctionHtml(theme: Theme, { date, note }: Correction): string {
  const label = `${theme.words.correction} – ${theme.time(date)}`;
  return `<p class="correction"><strong>${label}</strong> ${escapeText(note)}</p>\n`;
}

export const correctionsHtml = (theme: Theme, post: Post): string =>
  post.corrections.map((correction) => correctionHtml(theme, correction)).join("");

export function disclosureHtml({ words }: Theme, { ai }: Post): string {
  if (!ai) return "";
  const disclosure = ai === "reviewed" ? words.aiReviewed : words.aiUnreviewed;
  return `<p class="disclosure">${disclosure}</p>\n`;
}

/** The description below the title. One that only repeats the opening words is not shown above them. */
function descriptionHtml({ description, derived, body }: ShownPost): string {
  if (derived) return "";
  const firstWords = description.slice(0, 50).replace(/ ?…$/, "");
  const repeatsOpening = body.slice(0, 400).includes(firstWords);
  return repeatsOpening ? "" : `<p class="standfirst">${escapeText(description)}</p>\n`;
}

function linkedTag({ base, site }: Theme, tag: string): string {
  const slug = encodeURIComponent(tagSlug(tag, site.language));
  return `<a rel="tag" href="${base}tags/${slug}/">${escapeText(tag)}</a>`;
}

const unlinkedTag = (tag: string) => `<span>${escapeText(tag)}</span>`;

function footerHtml(theme: Theme, post: Post, tags: string[]): string {
  const items = tags.map((tag) => `<li>${tag}</li>`).join("");
  const tagList = items ? `<ul class="tags">${items}</ul>\n` : "";
  const content = disclosureHtml(theme, post) + tagList;
  return content ? `<footer>\n${content}</footer>\n` : "";
}

/** `prose` and each of `tags` are HTML. */
function articleHtml(theme: Theme, post: ShownPost, prose: string, tags: string[]): string {
  const minutes = minutesToRead(post.body, theme.site.language);
  return `<article>
<header class="heading">
<p class="meta">${theme.time(post.date)} <span>${theme.count(theme.words.minutes, minutes)}</span></p>
<h1>${escapeText(post.title)}</h1>
${descriptionHtml(post)}</header>
${correctionsHtml(theme, post)}<div class="prose">
${prose}</div>
${footerHtml(theme, post, tags)}</article>`;
}

/**
 * The `<article>` as the site will show it under `stylesheetFor(settings)`, with no link into the site.
 * `pictureUrls` has the `src` for each of the source's pictures, by name.
 */
export function previewArticle(settings: Settings, post: Post, pictureUrls = new Map<string, string>()): string {
  const theme = themeOf(settings, { stylesheet: "", script: "", icon: "", pages: [] });
  const resolver = linkResolverFor(theme, postPath(post.slug), {}, { absolute: true });
  const image = (address: string) => pictureUrls.get(pictureNamedBy(address) ?? "") ?? resolver.image(address);
  const prose = renderMarkdown(post.body, post.title, { ...resolver, image });
  return articleHtml(theme, post, prose, post.tags.map(unlinkedTag));
}

function neighboursHtml({ base, words }: Theme, { previous, next }: PostContext): string {
  const link = (rel: string, label: string, { slug, title }: Card) =>
    `<a rel="${rel}" href="${base}${postPath(slug)}"><small>${label}</small> ${escapeText(title)}</a>`;
  let links = "";
  if (previous) links += link("prev", words.previous, previous);
  if (next) links += link("next", words.next, next);
  return links ? `\n<nav class="neighbours" aria-label="${words.more}">${links}</nav>` : "";
}

/** A post's first picture. Its other linked files are articles, whose paths end in a slash. */
function previewPictureOf(theme: Theme, post: Post, fileLinks: FileLinks): PageInfo["image"] {
  const path = Object.values(fileLinks).find((each) => !each.endsWith("/"));
  if (!path) return undefined;
  const url = theme.url + path;
  const resolver = linkResolverFor(theme, postPath(post.slug), fileLinks, { absolute: true });
  const shown = imagesIn(post.body).find(({ address }) => resolver.image(address) === url);
  return { url, description: shown?.description };
}

function postInfo(theme: Theme, post: Post, { revision, fileLinks }: PostContext): PageInfo {
  const { site } = theme;
  const path = postPath(post.slug);
  const image = previewPictureOf(theme, post, fileLinks);
  return {
    path,
    title: post.title,
    description: post.description,
    type: "article",
    image,
    extraHead: `${meta("article:published_time", post.date)}${revisionTag(revision)}\n`,
    structuredData: {
      "@type": "BlogPosting",
      headline: post.title,
      description: post.description,
      url: theme.url + path,
      datePublished: post.date,
      dateModified: lastChange(post),
      inLanguage: site.language,
      author: { "@type": site.author ? "Person" : "Organization", name: site.author ?? site.title },
      image: image?.url,
    },
  };
}

export function postPage(theme: Theme, post: ShownPost, context: PostContext): string {
  const resolver = linkResolverFor(theme, postPath(post.slug), context.fileLinks);
  const prose = renderMarkdown(post.body, post.title, resolver);
  const tags = post.tags.map((tag) => linkedTag(theme, tag));
  const main = (post.keptArticle ?? articleHtml(theme, post, prose, tags)) + neighboursHtml(theme, context);
  return layout(theme, postInfo(theme, post, context), main);
}

/** A page from `pages/`, such as About. */
export function plainPage(theme: Theme, page: ShownPost, fileLinks: FileLinks): string {
  const { slug, title, description, body, keptArticle } = page;
  const path = `${encodeURIComponent(slug)}/`;
  const prose = renderMarkdown(body, title, linkResolverFor(theme, path, fileLinks));
  const main = `<article>
<header class="heading"><h1>${escapeText(title)}</h1></header>
<div class="prose">
${prose}</div>
</article>`;
  return layout(theme, { path, title, description }, keptArticle ?? main);
}
