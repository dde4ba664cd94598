// The files for programs rather than readers: the Atom feed, the sitemaps and robots.txt.

import { postPath } from "../../../content/post.js";
import { resolveAddresses } from "../../../content/prose/addresses.js";
import { directionOf } from "../../../content/words.js";
import { HOUR, instantOf, iso } from "../../../platform/time.js";
import { correctionsHtml, disclosureHtml, lastChange, type ShownPost } from "./article.js";
import { escapeXml } from "./escape.js";
import { type FileLinks, linkResolverFor } from "./links.js";
import type { Theme } from "./theme.js";

const XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>';
const SITEMAP_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9";

export interface FeedItem {
  post: ShownPost;
  fileLinks: FileLinks;
}

/** A page in the sitemap. */
export interface Location {
  /** Encoded, and relative to the site's URL. */
  path: string;
  /** The date of its last change. */
  changed?: string;
}

/** Z, +01:00 or -05:00. */
function offsetText(milliseconds: number): string {
  if (milliseconds === 0) return "Z";
  const sign = milliseconds < 0 ? "-" : "+";
  return sign + iso(Math.abs(milliseconds)).slice(11, 16);
}

/** A time on the site's clocks with the zone's offset, so that a feed reader which keeps the offset shows that date. */
function timestamp({ timeZone }: Theme, date: string, time = "00:00"): string {
  const wallClock = Date.parse(`${date}T${time}Z`);
  // Daylight saving may skip this time. The instant at which the clocks show an hour later then stands in for it.
  const instant = instantOf(wallClock, timeZone) ?? instantOf(wallClock + HOUR, timeZone) ?? wallClock;
  return `${date}T${time}:00${offsetText(wallClock - instant)}`;
}

const publishedAt = (theme: Theme, post: ShownPost) => timestamp(theme, post.date, post.time);

function updatedAt(theme: Theme, post: ShownPost): string {
  const changed = lastChange(post);
  return changed > post.date ? timestamp(theme, changed) : publishedAt(theme, post);
}

/** The heading and the tags, which a feed gives in fields of their own. */
const FOR_PAGES_ONLY = /<header class="heading">.*?<\/header>|<ul class="tags">.*?<\/ul>/gs;

/** A page's `<article>` with absolute addresses, since a feed is read on other sites. */
function feedHtmlOfPage(article: string, url: string): string {
  const absolute = (_match: string, name: string, address: string) =>
    ` ${name}="${URL.parse(address, url) ?? address}"`;
  return article.replace(FOR_PAGES_ONLY, "").replace(/ (href|src)="([^"]*)"/g, absolute);
}

function feedEntry(theme: Theme, { post, fileLinks }: FeedItem): string {
  const path = postPath(post.slug);
  const url = theme.url + path;
  const resolver = linkResolverFor(theme, path, { fileLinks }, { absolute: true });
  const prose = theme.prose(resolveAddresses(post.prose, resolver));
  const html = post.keptArticle
    ? feedHtmlOfPage(post.keptArticle, url)
    : correctionsHtml(theme, post) + prose + disclosureHtml(theme, post);
  // A feed reader has no page around it that could say so.
  const directed = directionOf(theme.site.language) === "rtl" ? `<div dir="rtl">${html}</div>` : html;
  const categories = post.tags.map((tag) => `<category term="${escapeXml(tag)}"/>\n`).join("");
  return `<entry>
<id>${url}</id>
<title>${escapeXml(theme.plain(post.title))}</title>
<link rel="alternate" type="text/html" href="${url}"/>
<published>${publishedAt(theme, post)}</published>
<updated>${updatedAt(theme, post)}</updated>
${categories}<summary>${escapeXml(theme.plain(post.description))}</summary>
<content type="html">${escapeXml(directed)}</content>
</entry>
`;
}

/** An Atom feed of the given posts, newest first. */
export function feed(theme: Theme, items: FeedItem[]): string {
  const { site, url } = theme;
  const subtitle = site.description ? `<subtitle>${escapeXml(theme.plain(site.description))}</subtitle>\n` : "";
  const updates = items.map(({ post }) => updatedAt(theme, post));
  const lastUpdate = updates.sort().at(-1) ?? iso(0);
  const entries = items.map((item) => feedEntry(theme, item)).join("");
  return `${XML_DECLARATION}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${site.language}">
<id>${url}</id>
<title>${escapeXml(theme.plain(site.title))}</title>
${subtitle}<link rel="self" type="application/atom+xml" href="${url}feed.xml"/>
<link rel="alternate" type="text/html" href="${url}"/>
<updated>${lastUpdate}</updated>
<author><name>${escapeXml(site.author ?? site.title)}</name></author>
${entries}</feed>
`;
}

export function sitemap({ url }: Theme, locations: Location[]): string {
  const entries = locations.map(({ path, changed }) => {
    const lastModified = changed ? `<lastmod>${changed}</lastmod>` : "";
    return `<url><loc>${url}${path}</loc>${lastModified}</url>\n`;
  });
  return `${XML_DECLARATION}
<urlset xmlns="${SITEMAP_NAMESPACE}">
${entries.join("")}</urlset>
`;
}

export function sitemapIndex({ url }: Theme, sitemapPaths: string[]): string {
  const entries = sitemapPaths.map((path) => `<sitemap><loc>${url}${path}</loc></sitemap>\n`);
  return `${XML_DECLARATION}
<sitemapindex xmlns="${SITEMAP_NAMESPACE}">
${entries.join("")}</sitemapindex>
`;
}

export const robots = ({ url }: Theme): string => `User-agent: *\nAllow: /\n\nSitemap: ${url}sitemap.xml\n`;
