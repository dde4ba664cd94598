import { directionOf } from "../../../content/words.js";
import { escapeText, jsonForScript } from "./escape.js";
import type { Theme } from "./theme.js";

/** Marks a page as one that dawnpost wrote, and so may remove. */
export const GENERATOR_TAG = '<meta name="generator" content="dawnpost">';

const LARGE_CARD_TAG = '<meta name="twitter:card" content="summary_large_image">\n';

/** What a page's `<head>` says about it. */
export interface PageInfo {
  /** Encoded, and relative to the site's URL. A page with none is kept out of search engines. */
  path?: string;
  /** Left out on the home page. */
  title?: string;
  description?: string;
  type?: "article";
  /** The picture for shared links. Its URL is absolute. */
  image?: { url: string; description?: string };
  /** Further elements, as HTML. */
  extraHead?: string;
  /** schema.org data. */
  structuredData?: object;
}

export const meta = (property: string, content: string): string =>
  `<meta property="${property}" content="${escapeText(content)}">\n`;

/** The HTML that is the same on every page. */
interface SharedHtml {
  beforePageInfo: string;
  beforeMain: string;
  afterMain: string;
}

function renderSharedHtml(theme: Theme): SharedHtml {
  const { site, words, base } = theme;
  const siteTitle = escapeText(site.title);
  const logo = theme.logo ? `<img src="${base}${theme.logo}" alt="">` : "";
  const link = (path: string, text: string) => `<a href="${base}${path}">${theme.text(text)}</a>`;
  const headerLinks = [link("archive/", words.archive), link("tags/", words.tags), link("search/", words.search)];
  const pageLinks = theme.pages.map(({ slug, title }) => link(`${encodeURIComponent(slug)}/`, title));
  const footerLinks = [...pageLinks, link("feed.xml", words.feed)];
  return {
    beforePageInfo: `<!DOCTYPE html>
<html lang="${site.language}" dir="${directionOf(site.language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${GENERATOR_TAG}
`,
    beforeMain: `${meta("og:site_name", site.title)}<link rel="stylesheet" href="${base}${theme.stylesheet}">
<link rel="icon" href="${base}${theme.icon}">
<link rel="alternate" type="application/atom+xml" title="${siteTitle}" href="${base}feed.xml">
</head>
<body>
<a class="skip" href="#_content">${words.skip}</a>
<header class="masthead">
<a class="brand" href="${base}">${logo}<span>${theme.text(site.title)}</span></a>
<nav aria-label="${words.menu}">${headerLinks.join(" ")}</nav>
</header>
<main id="_content">
`,
    afterMain: `
</main>
<footer class="colophon">
<p>${theme.text(site.author ?? site.title)}</p>
<nav aria-label="${words.pages}">${footerLinks.join(" ")}</nav>
</footer>
</body>
</html>
`,
  };
}

const sharedHtmlByTheme = new WeakMap<Theme, SharedHtml>();

function sharedHtmlOf(theme: Theme): SharedHtml {
  let shared = sharedHtmlByTheme.get(theme);
  if (!shared) {
    shared = renderSharedHtml(theme);
    sharedHtmlByTheme.set(theme, shared);
  }
  return shared;
}

function addressTags(theme: Theme, path: string | undefined): string {
  if (path === undefined) return '<meta name="robots" content="noindex">\n';
  const url = theme.url + path;
  return `<link rel="canonical" href="${url}">\n${meta("og:url", url)}`;
}

function structuredDataTag(data: object): string {
  const json = jsonForScript({ "@context": "https://schema.org", ...data });
  return `<script type="application/ld+json">${json}</script>\n`;
}

function pageInfoHtml(theme: Theme, page: PageInfo): string {
  const { site } = theme;
  const siteTitle = escapeText(theme.plain(site.title));
  const title = page.title ? `${escapeText(theme.plain(page.title))} &ndash; ${siteTitle}` : siteTitle;
  const description = theme.plain(page.description || site.description || "");

  const tags = [`<title>${title}</title>\n`];
  if (description) tags.push(`<meta name="description" content="${escapeText(description)}">\n`);
  tags.push(addressTags(theme, page.path));
  tags.push(meta("og:type", page.type ?? "website"));
  tags.push(meta("og:title", theme.plain(page.title ?? site.title)));
  if (description) tags.push(meta("og:description", description));
  tags.push(meta("og:image", page.image?.url ?? theme.url + theme.share));
  if (page.image) tags.push(LARGE_CARD_TAG);
  if (page.image?.description) tags.push(meta("og:image:alt", page.image.description));
  if (page.extraHead) tags.push(page.extraHead);
  if (page.structuredData) tags.push(structuredDataTag(page.structuredData));
  return tags.join("");
}

/** A whole page, with `main` as the HTML inside its `<main>`. */
export function layout(theme: Theme, page: PageInfo, main: string): string {
  const { beforePageInfo, beforeMain, afterMain } = sharedHtmlOf(theme);
  return beforePageInfo + pageInfoHtml(theme, page) + beforeMain + main + afterMain;
}
