import { renderMarkdown } from "../../../content/markdown.js";
import { type Post, postPath } from "../../../content/post.js";
import { HOUR, instantOf, iso } from "../../../platform/time.js";
import { correctionsHtml, disclosureHtml, lastChange } from "./article.js";
import { linksOf, type Targets } from "./links.js";
import { escapeText, type Theme } from "./theme.js";

const XML = '<?xml version="1.0" encoding="utf-8"?>\n';
const SITEMAP = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"';

/** XML has no way to write most control characters. */
const xml = (text: string) => escapeText(text).replace(/[^\t\n\r -\ufffd]/g, "");

/** The start of a day, or the post's time, with the zone's offset: a reader that keeps the offset shows the same date. */
function stamp({ timeZone }: Theme, date: string, time = "00:00"): string {
  const wall = Date.parse(`${date}T${time}Z`);
  const offset = wall - (instantOf(wall, timeZone) ?? instantOf(wall + HOUR, timeZone) ?? wall);
  return `${date}T${time}:00${offset ? (offset < 0 ? "-" : "+") + iso(Math.abs(offset)).slice(11, 16) : "Z"}`;
}

/** An Atom feed of the given posts, newest first. */
export function feed(theme: Theme, posts: { post: Post; targets: Targets }[]): string {
  const { site, url } = theme;
  const updated = (post: Post) =>
    lastChange(post) > post.date ? stamp(theme, lastChange(post)) : stamp(theme, post.date, post.time);
  const entries = posts.map(({ post, targets }) => {
    const path = postPath(post.slug);
    const prose = renderMarkdown(post.body, post.title, linksOf(theme, path, targets, true));
    return `<entry>
<id>${url}${path}</id>
<title>${xml(post.title)}</title>
<link rel="alternate" type="text/html" href="${url}${path}"/>
<published>${stamp(theme, post.date, post.time)}</published>
<updated>${updated(post)}</updated>
${post.tags.map((tag) => `<category term="${xml(tag)}"/>\n`).join("")}<summary>${xml(post.description)}</summary>
<content type="html">${xml(correctionsHtml(theme, post) + prose + disclosureHtml(theme, post))}</content>
</entry>
`;
  });
  const latest = posts.map(({ post }) => updated(post)).sort();
  return `${XML}<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${site.language}">
<id>${url}</id>
<title>${xml(site.title)}</title>
${site.description ? `<subtitle>${xml(site.description)}</subtitle>\n` : ""}<link rel="self" type="application/atom+xml" href="${url}feed.xml"/>
<link rel="alternate" type="text/html" href="${url}"/>
<updated>${latest.at(-1) ?? iso(0)}</updated>
<author><name>${xml(site.author ?? site.title)}</name></author>
${entries.join("")}</feed>
`;
}

export interface Location {
  path: string;
  changed?: string;
}

export function sitemap({ url }: Theme, locations: Location[]): string {
  const entries = locations.map(
    ({ path, changed }) => `<url><loc>${url}${path}</loc>${changed ? `<lastmod>${changed}</lastmod>` : ""}</url>\n`,
  );
  return `${XML}<urlset ${SITEMAP}>\n${entries.join("")}</urlset>\n`;
}

export const sitemapIndex = ({ url }: Theme, paths: string[]): string =>
  `${XML}<sitemapindex ${SITEMAP}>\n${paths.map((path) => `<sitemap><loc>${url}${path}</loc></sitemap>\n`).join("")}</sitemapindex>\n`;

export const robots = ({ url }: Theme): string => `User-agent: *\nAllow: /\n\nSitemap: ${url}sitemap.xml\n`;
