import { postPath } from "../../../content/post.js";
import { layout } from "./layout.js";
import { type Card, escapeText, type Theme } from "./theme.js";

export interface Listing {
  title: string;
  /** Encoded path of the newest page; the numbered ones lie below it. */
  path: string;
  /** Absent on the newest page. */
  number?: number;
  /** Paths of the pages on either side. */
  older?: string;
  newer?: string;
}

export interface TagCount {
  name: string;
  path: string;
  count: number;
}

function cardsHtml({ base, time }: Theme, cards: Card[]): string {
  const items = cards.map(
    ({ slug, date, title, description }) =>
      `<li>${time(date)}<div><h2><a href="${base}${postPath(slug)}">${escapeText(title)}</a></h2>${description && `<p>${escapeText(description)}</p>`}</div></li>\n`,
  );
  return items.length > 0 ? `<ol class="cards">\n${items.join("")}</ol>` : "";
}

const heading = (title: string, below = "") =>
  `<header class="heading"><h1>${escapeText(title)}</h1>${below}</header>\n`;
const nothing = ({ words }: Theme) => `<p>${words.empty}</p>`;

export function homePage(theme: Theme, cards: Card[]): string {
  const { site, words, base } = theme;
  const intro = site.description
    ? `<h1 class="intro">${escapeText(site.description)}</h1>`
    : `<h1 class="label">${words.latest}</h1>`;
  const all = `\n<p class="pager"><a rel="next" href="${base}archive/">${words.allPosts}</a></p>`;
  return layout(
    theme,
    { path: "", data: { "@type": "WebSite", name: site.title, url: theme.url, inLanguage: site.language } },
    `<div class="home">\n${intro}\n${cards.length > 0 ? cardsHtml(theme, cards) + all : nothing(theme)}\n</div>`,
  );
}

export function listPage(theme: Theme, { title, path, number, older, newer }: Listing, cards: Card[]): string {
  const { words, base } = theme;
  const page = number ? theme.count(words.page, number) : "";
  const link = (rel: string, label: string, to?: string) =>
    to ? `<a rel="${rel}" href="${base}${to}">${label}</a>` : "";
  const pager = link("prev", words.newer, newer) + link("next", words.older, older);
  return layout(
    theme,
    number ? { path: `${path}${number}/`, title: `${title} – ${page}` } : { path, title },
    heading(title, page && `<p class="meta">${page}</p>`) +
      (cardsHtml(theme, cards) || nothing(theme)) +
      (pager && `\n<nav class="pager" aria-label="${words.more}">${pager}</nav>`),
  );
}

export function tagsPage(theme: Theme, tags: TagCount[]): string {
  const items = tags.map(
    ({ name, path, count }) =>
      `<li><a href="${theme.base}${path}"><bdi>${escapeText(name)}</bdi> <small>${theme.count("#", count)}</small></a></li>\n`,
  );
  const list = items.length > 0 ? `<ul class="tags">\n${items.join("")}</ul>` : `<p>${theme.words.noTags}</p>`;
  return layout(theme, { path: "tags/", title: theme.words.tags }, heading(theme.words.tags) + list);
}

export function searchPage(theme: Theme, shards: number): string {
  const { words, base } = theme;
  return layout(
    theme,
    { title: words.search, head: `<script type="module" src="${base}${theme.script}"></script>\n` },
    `${heading(words.search)}<form class="search" role="search" action="${base}search/" data-base="${base}" data-shards="${shards}" data-found="${words.results}" data-failed="${words.searchFailed}">
<label for="q">${words.searchHint}</label>
<input id="q" name="q" type="search" autocomplete="off">
<button type="submit">${words.search}</button>
</form>
<noscript><p>${words.needsScript}</p></noscript>
<p class="meta" id="status" role="status"></p>
<ol class="cards" id="results"></ol>`,
  );
}

export const notFoundPage = (theme: Theme): string =>
  layout(
    theme,
    { title: theme.words.notFound },
    `${heading(theme.words.notFound, `<p class="standfirst">${theme.words.notFoundText}</p>`)}<p class="pager"><a href="${theme.base}archive/">${theme.words.allPosts}</a></p>`,
  );
