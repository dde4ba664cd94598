// The pages that help readers find a post: home, archive, tags, search, and the page for a wrong address.

import { postPath } from "../../../content/post.js";
import { searchScopeOf } from "../../../platform/settings.js";
import { BUCKETS } from "../search/format.js";
import { escapeText } from "./escape.js";
import { GENERATOR_TAG, layout } from "./layout.js";
import type { Card, Theme } from "./theme.js";

/** One page of the archive or of a tag. Paths are encoded. */
export interface Listing {
  title: string;
  /** The path of the list's front page. Its numbered pages lie below that. */
  path: string;
  /** Absent on the front page. */
  number?: number;
  /** The paths of the pages on either side. */
  older?: string;
  newer?: string;
}

export interface TagCount {
  name: string;
  path: string;
  count: number;
}

function cardHtml(theme: Theme, { slug, date, title, description }: Card): string {
  const heading = `<h2><a href="${theme.base}${postPath(slug)}">${theme.text(title)}</a></h2>`;
  const summary = description ? `<p>${theme.text(description)}</p>` : "";
  return `<li>${theme.time(date)}<div>${heading}${summary}</div></li>\n`;
}

function cardsHtml(theme: Theme, cards: Card[]): string {
  if (cards.length === 0) return `<p>${theme.words.empty}</p>`;
  const items = cards.map((card) => cardHtml(theme, card));
  return `<ol class="cards">\n${items.join("")}</ol>`;
}

const headingHtml = (theme: Theme, title: string, htmlBelow = "") =>
  `<header class="heading"><h1>${theme.text(title)}</h1>${htmlBelow}</header>\n`;

export function homePage(theme: Theme, cards: Card[]): string {
  const { site, words, base } = theme;
  const intro = site.description
    ? `<h1 class="intro">${theme.text(site.description)}</h1>`
    : `<h1 class="label">${words.latest}</h1>`;
  const archiveLink =
    cards.length > 0 ? `\n<p class="pager"><a rel="next" href="${base}archive/">${words.allPosts}</a></p>` : "";
  const main = `<div class="home">
${intro}
${cardsHtml(theme, cards)}${archiveLink}
</div>`;
  const structuredData = { "@type": "WebSite", name: site.title, url: theme.url, inLanguage: site.language };
  return layout(theme, { path: "", structuredData }, main);
}

function pagerHtml({ base, words }: Theme, { older, newer }: Listing): string {
  let links = "";
  if (newer) links += `<a rel="prev" href="${base}${newer}">${words.newer}</a>`;
  if (older) links += `<a rel="next" href="${base}${older}">${words.older}</a>`;
  return links ? `\n<nav class="pager" aria-label="${words.more}">${links}</nav>` : "";
}

export function listPage(theme: Theme, listing: Listing, cards: Card[]): string {
  const { title, path, number } = listing;
  const list = cardsHtml(theme, cards) + pagerHtml(theme, listing);
  if (!number) return layout(theme, { path, title }, headingHtml(theme, title) + list);

  const pageLabel = theme.count(theme.words.page, number);
  const heading = headingHtml(theme, title, `<p class="meta">${pageLabel}</p>`);
  return layout(theme, { path: `${path}${number}/`, title: `${title} – ${pageLabel}` }, heading + list);
}

export function tagsPage(theme: Theme, tags: TagCount[]): string {
  const { words, base } = theme;
  const items = tags.map(({ name, path, count }) => {
    const label = `<bdi>${escapeText(name)}</bdi> <small>${theme.count("#", count)}</small>`;
    return `<li><a href="${base}${path}">${label}</a></li>\n`;
  });
  const list = items.length > 0 ? `<ul class="tags">\n${items.join("")}</ul>` : `<p>${words.noTags}</p>`;
  return layout(theme, { path: "tags/", title: words.tags }, headingHtml(theme, words.tags) + list);
}

/** `periods` name the search files, newest first. */
export function searchPage(theme: Theme, periods: number[]): string {
  const { words, base } = theme;
  const scope = searchScopeOf(theme);
  const scriptSettings = [
    `data-base="${base}"`,
    `data-periods="${periods.join(" ")}"`,
    `data-buckets="${BUCKETS[scope]}"`,
    `data-found="${words.results}"`,
    `data-failed="${words.searchFailed}"`,
  ];
  const form = `<form class="search" role="search" action="${base}search/" ${scriptSettings.join(" ")}>
<label for="q">${scope === "text" ? words.searchTextHint : words.searchHint}</label>
<input id="q" name="q" type="search" dir="auto" autocomplete="off">
<button type="submit">${words.search}</button>
</form>
<noscript><p>${words.needsScript}</p></noscript>
<p class="meta" id="status" role="status"></p>
<ol class="cards" id="results"></ol>
<button type="button" id="more" class="more" hidden>${words.more}</button>`;
  const extraHead = `<script type="module" src="${base}${theme.script}"></script>\n`;
  return layout(theme, { title: words.search, extraHead }, headingHtml(theme, words.search) + form);
}

export function notFoundPage(theme: Theme): string {
  const { words, base } = theme;
  const heading = headingHtml(theme, words.notFound, `<p class="standfirst">${words.notFoundText}</p>`);
  const archiveLink = `<p class="pager"><a href="${base}archive/">${words.allPosts}</a></p>`;
  return layout(theme, { title: words.notFound }, heading + archiveLink);
}

/** Sends a reader on to `path`, which is encoded. */
export function redirectPage({ site, url, base }: Theme, path: string): string {
  return `<!DOCTYPE html>
<html lang="${site.language}">
<head>
<meta charset="utf-8">
${GENERATOR_TAG}
<title>${escapeText(site.title)}</title>
<link rel="canonical" href="${url}${path}">
<meta http-equiv="refresh" content="0; url=${base}${path}">
</head>
<body><a href="${base}${path}">${url}${path}</a></body>
</html>
`;
}
