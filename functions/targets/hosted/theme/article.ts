import { renderMarkdown } from "../../../content/markdown.js";
import { type Correction, type Post, postPath, revisionTag } from "../../../content/post.js";
import { pictureNamedBy } from "../../../content/post-pictures.js";
import { mentionsIn, resolveAddresses } from "../../../content/prose/addresses.js";
import { tagKey } from "../../../content/slug.js";
import type { Settings } from "../../../platform/settings.js";
import { SHAREABLE } from "../source-files.js";
import { layout, meta, type PageInfo } from "./layout.js";
import { type ArticleFiles, linkResolverFor } from "./links.js";
import { type Card, type Theme, themeOf } from "./theme.js";

export interface ShownPost extends Omit<Post, "body"> {
  /** Its body as HTML, with the addresses as they were written. */
  prose: string;
  /** Of its body, in characters. */
  length: number;
  /** The description only repeats the opening words, and so is not shown above them. */
  derived?: boolean;
  /** The address of the picture that its front matter gives for shared links. */
  preview?: string;
  /** The `<article>` of its live page, which stands in for a body that cannot be read. */
  keptArticle?: string;
}

/** What a post's page shows besides the post. */
export interface PostContext {
  revision: string;
  files: ArticleFiles;
  previous?: Card;
  next?: Card;
  related: Card[];
  /** Encoded, and relative to the site's URL. */
  tagPathOf(tag: string): string;
}

// Reading speed varies less between languages in characters than it does in words.
const CHARACTERS_PER_MINUTE = 1200;
const EAST_ASIAN_CHARACTERS_PER_MINUTE = 400;

function minutesToRead(characters: number, language: string): number {
  const isEastAsian = /^(zh|ja|ko)\b/.test(language);
  const speed = isEastAsian ? EAST_ASIAN_CHARACTERS_PER_MINUTE : CHARACTERS_PER_MINUTE;
  return Math.max(1, Math.round(characters / speed));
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
  return `<p class="correction"><strong>${label}</strong> ${theme.text(note)}</p>\n`;
}

export const correctionsHtml = (theme: Theme, post: ShownPost): string =>
  post.corrections.map((correction) => correctionHtml(theme, correction)).join("");

export function disclosureHtml({ words }: Theme, { ai }: ShownPost): string {
  if (!ai) return "";
  const disclosure = ai === "reviewed" ? words.aiReviewed : words.aiUnreviewed;
  return `<p class="disclosure">${disclosure}</p>\n`;
}

/** True too for a post with no description, since its opening words then become one. */
export function repeatsOpening({ description, body }: Pick<Post, "description" | "body">): boolean {
  const firstWords = description.slice(0, 50).replace(/ ?…$/, "");
  return body.slice(0, 400).includes(firstWords);
}

const descriptionHtml = (theme: Theme, { description, derived }: ShownPost) =>
  derived ? "" : `<p class="standfirst">${theme.text(description)}</p>\n`;

const tagHtml = (theme: Theme, tag: string) =>
  theme.text(tag).includes("<") ? `<bdi>${theme.text(tag)}</bdi>` : theme.text(tag);

/** Of two spellings of one tag, the first. */
const tagsOnce = (tags: string[]) =>
  tags.filter((tag, index) => tags.findIndex((other) => tagKey(other) === tagKey(tag)) === index);

function footerHtml(theme: Theme, post: ShownPost, tags: string[]): string {
  const items = tags.map((tag) => `<li>${tag}</li>`).join("");
  const tagList = items ? `<ul class="tags">${items}</ul>\n` : "";
  const content = disclosureHtml(theme, post) + tagList;
  return content ? `<footer>\n${content}</footer>\n` : "";
}

/** `prose` and each of `tags` are HTML. */
function articleHtml(theme: Theme, post: ShownPost, prose: string, tags: string[]): string {
  const minutes = minutesToRead(post.length, theme.site.language);
  return `<article>
<header class="heading">
<p class="meta">${theme.time(post.date)} <span>${theme.count(theme.words.minutes, minutes)}</span></p>
<h1>${theme.text(post.title)}</h1>
${descriptionHtml(theme, post)}</header>
${correctionsHtml(theme, post)}<div class="prose">
${prose}</div>
${footerHtml(theme, post, tags)}</article>`;
}

/**
 * The `<article>` as the site will show it under `stylesheetFor(settings)`, with no link into the site.
 * `pictureUrls` has the `src` for each of the source's pictures, by name.
 */
export function previewArticle(settings: Settings, post: Post, pictureUrls = new Map<string, string>()): string {
  const theme = themeOf(settings, { stylesheet: "", script: "", icon: "", share: "", pages: [] });
  const resolver = linkResolverFor(theme, postPath(post.slug), { fileLinks: {} }, { absolute: true });
  const image = (address: string) => pictureUrls.get(pictureNamedBy(address) ?? "") ?? resolver.image(address);
  const prose = theme.prose(renderMarkdown(post.body, post.title, { ...resolver, image }));
  const shown = { ...post, prose, length: post.body.length, derived: repeatsOpening(post) };
  const tags = tagsOnce(post.tags).map((tag) => `<span>${tagHtml(theme, tag)}</span>`);
  return articleHtml(theme, shown, prose, tags);
}

function relatedHtml(theme: Theme, { related }: PostContext): string {
  if (related.length === 0) return "";
  const items = related.map(
    ({ slug, title }) => `<li><a href="${theme.base}${postPath(slug)}"><span>${theme.text(title)}</span></a></li>`,
  );
  return `\n<section class="related"><h2 class="label">${theme.words.related}</h2><ul>${items.join("")}</ul></section>`;
}

function neighboursHtml({ base, words, text }: Theme, { previous, next }: PostContext): string {
  const link = (rel: string, label: string, { slug, title }: Card) =>
    `<a rel="${rel}" href="${base}${postPath(slug)}"><small>${label}</small> ${text(title)}</a>`;
  let links = "";
  if (previous) links += link("prev", words.previous, previous);
  if (next) links += link("next", words.next, next);
  return links ? `\n<nav class="neighbours" aria-label="${words.more}">${links}</nav>` : "";
}

/** The picture that the front matter gives, or else the first one of the site's own that the article shows. */
function previewPictureOf(
  { url }: Theme,
  { preview, prose }: ShownPost,
  { fileLinks }: ArticleFiles,
): PageInfo["image"] {
  if (preview?.startsWith("https://") && !Object.hasOwn(fileLinks, preview)) return { url: preview };
  const isShareable = (path?: string) => typeof path === "string" && SHAREABLE.test(path);
  if (!Object.values(fileLinks).some(isShareable)) return undefined;
  const pictures = [{ address: preview ?? "", description: "" }, ...mentionsIn(prose)];
  const first = pictures.find(
    ({ address, description }) => description !== undefined && isShareable(fileLinks[address]),
  );
  return first && { url: url + fileLinks[first.address], description: first.description };
}

function postInfo(theme: Theme, post: ShownPost, { revision, files }: PostContext): PageInfo {
  const { site } = theme;
  const path = postPath(post.slug);
  const image = previewPictureOf(theme, post, files);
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

const proseAt = (theme: Theme, path: string, { prose }: ShownPost, files: ArticleFiles) =>
  theme.prose(resolveAddresses(prose, linkResolverFor(theme, path, files)));

export function postPage(theme: Theme, post: ShownPost, context: PostContext): string {
  const prose = proseAt(theme, postPath(post.slug), post, context.files);
  const tags = tagsOnce(post.tags).map(
    (tag) => `<a rel="tag" href="${theme.base}${context.tagPathOf(tag)}">${tagHtml(theme, tag)}</a>`,
  );
  const article = post.keptArticle ?? articleHtml(theme, post, prose, tags);
  return layout(
    theme,
    postInfo(theme, post, context),
    article + relatedHtml(theme, context) + neighboursHtml(theme, context),
  );
}

/** A page from `pages/`, such as About. */
export function plainPage(theme: Theme, page: ShownPost, files: ArticleFiles): string {
  const { slug, title, description, keptArticle } = page;
  const path = `${encodeURIComponent(slug)}/`;
  const main = `<article>
<header class="heading"><h1>${theme.text(title)}</h1></header>
<div class="prose">
${proseAt(theme, path, page, files)}</div>
</article>`;
  return layout(theme, { path, title, description, image: previewPictureOf(theme, page, files) }, keptArticle ?? main);
}
