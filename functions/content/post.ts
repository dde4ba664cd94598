import { unescape as percentDecoded } from "node:querystring";
import { withoutComments } from "./comments.js";
import { type Correction, correctionsAsYaml, correctionsIn } from "./corrections.js";
import { Fields, quoted, tidy } from "./fields.js";
import type { Moment } from "./moment.js";
import { isKeptPrivate, isPublishedADate } from "./private-posts.js";
import { hyphenate } from "./slug.js";

export { type Correction, withCorrection } from "./corrections.js";
export { revisionOf, revisionTag, showsRevision } from "./revision.js";

export interface Page {
  slug: string;
  title: string;
  description: string;
  /** Markdown. */
  body: string;
  draft?: boolean;
}

export interface Post extends Page {
  /** `YYYY-MM-DD` in the site's zone. */
  date: string;
  /** `HH:MM`, where the file gives one. It orders the posts of a day. */
  time?: string;
  /** The first day on which the post is no longer published. */
  expires?: string;
  tags: string[];
  ai?: "reviewed" | "unreviewed";
  corrections: Correction[];
}

const MAX_SLUG_BYTES = 200;

export const postKey = ({ date, slug }: Pick<Post, "date" | "slug">): string => `posts/${date}-${slug}.md`;

/** Relative to the site's URL. */
export const postPath = (slug: string): string => `posts/${encodeURIComponent(slug)}/`;

const OWN_FORMAT = /^---\ntitle: ".*"\ndate: .*\ndescription: ".*"\ntags: \[/;

export const hasExpired = ({ expires }: Pick<Post, "expires">, today: string): boolean =>
  expires !== undefined && expires <= today;

/** Whether a file opens as `formatPost` writes it. */
export const isInOwnFormat = (text: string): boolean => OWN_FORMAT.test(text);

/** The text of a post's file. */
export function formatPost(post: Post): string {
  const date = post.time ? `${post.date} ${post.time}:00` : post.date;
  const lines = [
    `title: ${quoted(post.title)}`,
    `date: ${date}`,
    `description: ${quoted(post.description)}`,
    `tags: [${post.tags.map(quoted).join(", ")}]`,
  ];
  if (post.ai) lines.push(`ai: ${post.ai}`);
  if (post.draft) lines.push("draft: true");
  if (post.expires) lines.push(`expiryDate: ${post.expires}`);
  lines.push(...correctionsAsYaml(post.corrections));
  return `---\n${lines.join("\n")}\n---\n\n${trimBody(post.body)}\n`;
}

/** Drops blank lines at both ends. The first line keeps its indentation, which can make it a code block. */
function trimBody(body: string): string {
  const firstVisible = body.length - body.trimStart().length;
  const lineBreakBefore = Math.max(body.lastIndexOf("\n", firstVisible), body.lastIndexOf("\r", firstVisible));
  return body.slice(lineBreakBefore + 1).trimEnd();
}

/** The end of posts/tides/index.md. Such a folder is a bundle, and its name counts as the file's. */
const BUNDLE_INDEX = /(?<=\/.*)\/index\.\w+$/;

/** posts/tides/ for posts/tides/index.md. Undefined for a file that is not the index of a bundle. */
export const bundleOf = (key: string): string | undefined =>
  BUNDLE_INDEX.test(key) ? key.replace(BUNDLE_INDEX, "/") : undefined;

const EXTENSION = /\.\w+$/;
const FOLDERS = /^.*\//;
/** Such as 2026-03-04-tides or 2026-3-4-tides. */
const DATED_NAME = /^(\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?(?!\d))[-_ ]?(.*)/;

/** The date that a file's name starts with, or else an empty one, the rest of the name, and both together. */
export function parseFileName(key: string): { date: string; name: string; whole: string } {
  const ending = BUNDLE_INDEX.test(key) ? BUNDLE_INDEX : EXTENSION;
  const whole = key.replace(ending, "").replace(FOLDERS, "");
  const [, date = "", afterDate = ""] = DATED_NAME.exec(whole) ?? [];
  return { date, name: afterDate || whole, whole };
}

/** For a post whose slug another has. */
export const datedSlug = ({ slug, date }: Pick<Post, "slug" | "date">): string => `${slug}-${date}`;

/** Earlier releases took the codes in a slug, and a date with a one-digit month or day, for part of the slug. */
export function formerSlugOf(key: string, fields: Fields): string | undefined {
  if (fields.text("slug").includes("%")) return hyphenate(fields.text("slug"));
  const { date, whole } = parseFileName(key);
  const hasShortDate = date !== "" && date.length < "YYYY-MM-DD".length;
  return hasShortDate && !fields.text("slug") ? hyphenate(whole) : undefined;
}

/** The slug that a file has unless its front matter gives one. */
export const slugByName = (key: string): string => hyphenate(parseFileName(key).name);

function slugOf(key: string, fields: Fields): string {
  // WordPress exports a slug that is not in Latin letters as %d8%b3…
  const slug = hyphenate(percentDecoded(fields.text("slug")) || parseFileName(key).name);
  if (!slug || Buffer.byteLength(slug) > MAX_SLUG_BYTES) {
    throw fields.error("slug", `(by default the file's name) needs a letter, and at most ${MAX_SLUG_BYTES} bytes`);
  }
  return slug;
}

function openingHeadingOf(body: string): string {
  const [, heading = ""] = /^\s*# (.*)/.exec(withoutComments(body)) ?? [];
  return tidy(heading);
}

/** In a title or description, HTML shows as typed, but an Obsidian %%comment%% is still meant to be hidden. */
const withoutObsidianComments = (line: string) => (line.includes("%%") ? tidy(withoutComments(line)) : line);

export function pageOf(key: string, fields: Fields): Page {
  const slug = slugOf(key, fields);
  const body = trimBody(fields.matter.body);
  const title = fields.text("title") || openingHeadingOf(body);
  if (!title) throw fields.error("title", 'is missing. Add title: "…" between two lines of --- at the top');
  const description = fields.text("description") || fields.text("summary") || fields.text("excerpt");

  const page: Page = {
    slug,
    title: withoutObsidianComments(title),
    description: withoutObsidianComments(description),
    body,
  };
  if (isKeptPrivate(key, fields)) page.draft = true;
  return page;
}

export const parsePage = (key: string, text: string): Page => pageOf(key, new Fields(key, text));

/** Hugo's and Jekyll's, and then those of Astro's themes. */
const DATE_FIELDS = ["publishdate", "date", "pubdate", "pubdatetime", "publishedat", "datepublished", "published"];

/** The name of the field that gives a post's date. */
export const publicationFieldIn = (fields: Fields): string | undefined =>
  DATE_FIELDS.find((name) => (name === "published" ? isPublishedADate(fields) : fields.text(name) !== ""));

function publicationOf(key: string, fields: Fields, timeZone: string): Moment {
  const field = publicationFieldIn(fields);
  const moment = field ? fields.moment(field, timeZone) : fields.asMoment("date", parseFileName(key).date, timeZone);
  if (!moment) throw fields.error("date", "is missing. Add date: YYYY-MM-DD, or start the file's name with it");
  return moment;
}

function aiDisclosureIn(fields: Fields): Post["ai"] {
  const ai = fields.text("ai");
  if (!ai) return undefined;
  if (ai === "reviewed" || ai === "unreviewed") return ai;
  throw fields.error("ai", "must be reviewed or unreviewed");
}

/** Reads a post as dawnpost, Hugo, Jekyll or Astro users write it. An error names the file and the line. */
export const parsePost = (key: string, text: string, timeZone: string): Post =>
  postOf(key, new Fields(key, text), timeZone);

export function postOf(key: string, fields: Fields, timeZone: string): Post {
  const page = pageOf(key, fields);
  const { date, time } = publicationOf(key, fields, timeZone);
  const expiry = fields.moment("expirydate", timeZone);
  const ai = aiDisclosureIn(fields);
  const tags = [...new Set([...fields.list("tags"), ...fields.list("categories")])];

  const post: Post = Object.assign(page, { date, tags, corrections: correctionsIn(fields) });
  if (time) post.time = time;
  if (expiry) post.expires = expiry.date;
  if (ai) post.ai = ai;
  return post;
}
