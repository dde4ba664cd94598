import { renderMarkdown } from "../../../content/markdown.js";
import { type Page, type Post, postPath, revisionTag } from "../../../content/post.js";
import { tagSlug } from "../../../content/slug.js";
import type { Settings } from "../../../platform/settings.js";
import { layout, meta } from "./layout.js";
import { linksOf, type Targets } from "./links.js";
import { type Card, escapeText, type Theme, themeOf } from "./theme.js";

export interface ShownPost extends Post {
  /** The description was taken from the opening paragraph. */
  derived?: boolean;
}

export interface Surroundings {
  revision: string;
  targets: Targets;
  previous?: Card;
  next?: Card;
}

/** Reading speed in characters varies less between languages than it does in words. */
const minutesFor = (body: string, language: string) =>
  Math.max(1, Math.round(body.length / (/^(zh|ja|ko)\b/.test(language) ? 400 : 1200)));

export const correctionsHtml = ({ words, time }: Theme, post: Post): string =>
  post.corrections
    .map(
      ({ date, note }) =>
        `<p class="correction"><strong>${words.correction} – ${time(date)}</strong> ${escapeText(note)}</p>\n`,
    )
    .join("");

export const disclosureHtml = ({ words }: Theme, { ai }: Post): string =>
  ai ? `<p class="disclosure">${ai === "reviewed" ? words.aiReviewed : words.aiUnreviewed}</p>\n` : "";

export const lastChange = (post: Pick<Post, "date" | "corrections">): string =>
  post.corrections.length === 0
    ? post.date
    : ([post.date, ...post.corrections.map(({ date }) => date)].sort().at(-1) ?? "");

const tagPath = (tag: string, language: string): string => `tags/${encodeURIComponent(tagSlug(tag, language))}/`;

function articleHtml(theme: Theme, post: ShownPost, prose: string, linkTags: boolean): string {
  const { site, words, base } = theme;
  const tags = post.tags.map((tag) =>
    linkTags
      ? `<li><a rel="tag" href="${base}${tagPath(tag, site.language)}">${escapeText(tag)}</a></li>`
      : `<li><span>${escapeText(tag)}</span></li>`,
  );
  const footer = disclosureHtml(theme, post) + (tags.length > 0 ? `<ul class="tags">${tags.join("")}</ul>\n` : "");
  const minutes = theme.count(words.minutes, minutesFor(post.body, site.language));
  return `<article>
<header class="heading">
<p class="meta">${theme.time(post.date)} <span>${minutes}</span></p>
<h1>${escapeText(post.title)}</h1>
${standfirst(post)}</header>
${correctionsHtml(theme, post)}<div class="prose">
${prose}</div>
${footer && `<footer>\n${footer}</footer>\n`}</article>`;
}

/** A description that only repeats the opening words is not shown above them. */
function standfirst({ description, derived, body }: ShownPost): string {
  const repeats = body.slice(0, 400).includes(description.slice(0, 50).replace(/ ?…$/, ""));
  return derived || repeats ? "" : `<p class="standfirst">${escapeText(description)}</p>\n`;
}

/** The `<article>` as the site will show it under `stylesheetFor(settings)`, with no link into the site. */
export function previewArticle(settings: Settings, post: Post): string {
  const theme = themeOf(settings, { stylesheet: "", script: "", icon: "", pages: [] });
  const prose = renderMarkdown(post.body, post.title, linksOf(theme, postPath(post.slug), {}, true));
  return articleHtml(theme, post, prose, false);
}

export function postPage(theme: Theme, post: ShownPost, { revision, targets, previous, next }: Surroundings): string {
  const { site, words } = theme;
  const path = postPath(post.slug);
  const prose = renderMarkdown(post.body, post.title, linksOf(theme, path, targets));
  const neighbour = (rel: string, label: string, card?: Card) =>
    card
      ? `<a rel="${rel}" href="${theme.base}${postPath(card.slug)}"><small>${label}</small> ${escapeText(card.title)}</a>`
      : "";
  const neighbours = neighbour("prev", words.previous, previous) + neighbour("next", words.next, next);
  const picture = Object.values(targets).find((target) => !target.endsWith("/"));
  const image = picture && theme.url + picture;
  const data = {
    "@type": "BlogPosting",
    headline: post.title,
    description: post.description,
    url: theme.url + path,
    datePublished: post.date,
    dateModified: lastChange(post),
    inLanguage: site.language,
    author: { "@type": site.author ? "Person" : "Organization", name: site.author ?? site.title },
    image,
  };
  const head = `${meta("article:published_time", post.date)}${revisionTag(revision)}\n`;
  return layout(
    theme,
    { path, title: post.title, description: post.description, type: "article", image, head, data },
    articleHtml(theme, post, prose, true) +
      (neighbours && `\n<nav class="neighbours" aria-label="${words.more}">${neighbours}</nav>`),
  );
}

export function plainPage(theme: Theme, { slug, title, description, body }: Page, targets: Targets): string {
  const path = `${encodeURIComponent(slug)}/`;
  const prose = renderMarkdown(body, title, linksOf(theme, path, targets));
  return layout(
    theme,
    { path, title, description },
    `<article>\n<header class="heading"><h1>${escapeText(title)}</h1></header>\n<div class="prose">\n${prose}</div>\n</article>`,
  );
}
