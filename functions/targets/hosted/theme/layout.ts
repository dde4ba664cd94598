import { directionOf } from "../../../content/words.js";
import { escapeText, type Theme } from "./theme.js";

/** Marks a page as one that dawnpost wrote, and so may remove. */
export const GENERATOR_TAG = '<meta name="generator" content="dawnpost">';

export interface Frame {
  /** Encoded, and relative to the site's URL. A page with none is kept out of search engines. */
  path?: string;
  /** Left out on the home page. */
  title?: string;
  description?: string;
  type?: "article";
  /** An absolute URL. */
  image?: string;
  head?: string;
  /** schema.org data. */
  data?: object;
}

export const meta = (property: string, content: string): string =>
  `<meta property="${property}" content="${escapeText(content)}">\n`;

function sharedParts(theme: Theme) {
  const { site, words, base } = theme;
  const name = escapeText(site.title);
  const link = (path: string, text: string) => `<a href="${base}${path}">${escapeText(text)}</a>`;
  const pages = theme.pages.map(({ slug, title }) => link(`${encodeURIComponent(slug)}/`, title));
  const logo = theme.logo ? `<img src="${base}${theme.logo}" alt="">` : "";
  return {
    top: `<!DOCTYPE html>
<html lang="${site.language}" dir="${directionOf(site.language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${GENERATOR_TAG}
`,
    middle: `${meta("og:site_name", site.title)}<link rel="stylesheet" href="${base}${theme.stylesheet}">
<link rel="icon" href="${base}${theme.icon}">
<link rel="alternate" type="application/atom+xml" title="${name}" href="${base}feed.xml">
</head>
<body>
<a class="skip" href="#_content">${words.skip}</a>
<header class="masthead">
<a class="brand" href="${base}">${logo}${name}</a>
<nav aria-label="${words.menu}">${link("archive/", words.archive)} ${link("tags/", words.tags)} ${link("search/", words.search)}</nav>
</header>
<main id="_content">
`,
    bottom: `
</main>
<footer class="colophon">
<p>${escapeText(site.author ?? site.title)}</p>
<nav aria-label="${words.pages}">${[...pages, link("feed.xml", words.feed)].join(" ")}</nav>
</footer>
</body>
</html>
`,
  };
}

const shared = new WeakMap<Theme, ReturnType<typeof sharedParts>>();

export function layout(theme: Theme, frame: Frame, main: string): string {
  const parts = shared.get(theme) ?? sharedParts(theme);
  shared.set(theme, parts);
  const { site } = theme;
  const description = escapeText(frame.description || site.description || "");
  const url = frame.path === undefined ? "" : theme.url + frame.path;
  const data =
    frame.data &&
    JSON.stringify({ "@context": "https://schema.org", ...frame.data })
      .replaceAll("<", "\\u003c")
      .replaceAll(">", "\\u003e");
  const head = [
    `<title>${frame.title ? `${escapeText(frame.title)} &ndash; ` : ""}${escapeText(site.title)}</title>\n`,
    description && `<meta name="description" content="${description}">\n`,
    url ? `<link rel="canonical" href="${url}">\n${meta("og:url", url)}` : '<meta name="robots" content="noindex">\n',
    meta("og:type", frame.type ?? "website"),
    meta("og:title", frame.title ?? site.title),
    description && `<meta property="og:description" content="${description}">\n`,
    frame.image && meta("og:image", frame.image),
    frame.head,
    data && `<script type="application/ld+json">${data}</script>\n`,
  ];
  return parts.top + head.join("") + parts.middle + main + parts.bottom;
}
