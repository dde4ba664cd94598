// Reads the posts of a site that Hugo, Astro, Eleventy or Jekyll builds. That site goes on publishing a file which
// dawnpost cannot parse, so such a file has to be understood as far as possible.

import { iso } from "../platform/time.js";
import { looseValue } from "./loose-front-matter.js";
import { type Post, parsePost } from "./post.js";
import { hyphenate } from "./slug.js";

export interface PostSummary {
  slug: string;
  /** In the site's zone. A post that states none counts as from 1970-01-01. */
  date: string;
  title: string;
  /** False for a draft. */
  published: boolean;
  /** Absent if the file does not parse. */
  details?: Pick<Post, "description" | "tags" | "ai" | "expires"> & { statedPath?: string };
}

const CLOSING_FENCE = /\n(---|\+\+\+)/;
/** Astro's themes call the date pubDate or pubDatetime. */
const ASTRO_DATE_NAME = /^pubDate(time)?(?= *[:=])/m;
/** Such as `date: 2026-03-10T07:35:00+01:00`. */
const UNQUOTED_TIMESTAMP = /^(date|publishdate): (\d[\d:TZ +-]*\w)$/m;
/** dawnpost adds this field when the timestamp that it gave the generator is on another day than the post. */
const DAWNPOST_DATE = /^dawnpostDate *[:=] "(\d{4}-\d\d-\d\d)"/m;
const STATED_PATH = /^(?:url|permalink) *[:=] *["']?\/?([^\s"']+)/m;
const LAYOUT = /^layout: *["']?([\w./@~-]+)/m;

/** The front matter, even if it does not parse. A line of the body must not pass for a field. */
function headOf(text: string): string {
  const start = text.length - text.trimStart().length;
  const length = text.slice(start).search(CLOSING_FENCE);
  return length < 0 ? text : text.slice(0, start + length);
}

/** Gives Astro's date a name that `parsePost` knows. Quoting the timestamp lets `simpleYaml` read it, which is faster. */
function withStandardDate(text: string): string {
  const headEnd = text.search(CLOSING_FENCE) + 1;
  const head = text.slice(0, headEnd).replace(ASTRO_DATE_NAME, "publishdate").replace(UNQUOTED_TIMESTAMP, '$1: "$2"');
  return head + text.slice(headEnd);
}

/** The post, with its day but no time of day. An error names the file and the line. */
export function parseGeneratorPost(path: string, text: string, timeZone: string): Post {
  const { time, ...post } = parsePost(path, withStandardDate(text), timeZone);
  const date = DAWNPOST_DATE.exec(headOf(text))?.[1] ?? post.date;
  return { ...post, date };
}

/** The layout that a post names, even if the file does not parse. */
export const layoutOf = (text: string): string | undefined => LAYOUT.exec(headOf(text))?.[1];

/** The path below the site's URL that a post gives itself. */
export const statedPathOf = (text: string): string | undefined => STATED_PATH.exec(headOf(text))?.[1];

const INDEX_OR_EXTENSION = /\/index\.\w+$|\.\w+$/;
const FOLDERS = /^.*\//;
const LEADING_DATE = /^\d{4}-\d\d-\d\d-/;
const ISO_DATE = /\d{4}-\d\d-\d\d/;
/** Such as Jul 8 2022. */
const ENDS_IN_YEAR = /\b\d{4}$/;
export const UNKNOWN_DATE = "1970-01-01";

function guessDate(statedDate: string, fileName: string): string {
  const isoDate = ISO_DATE.exec(statedDate) ?? ISO_DATE.exec(fileName);
  if (isoDate) return isoDate[0];
  if (!ENDS_IN_YEAR.test(statedDate)) return UNKNOWN_DATE;

  const instant = Date.parse(`${statedDate} UTC`);
  const isUsable = !Number.isNaN(instant) && instant < Date.UTC(9999);
  return isUsable ? iso(instant).slice(0, 10) : UNKNOWN_DATE;
}

/** What the name and single lines tell of a file that does not parse, so that no new post takes its slug or its day. */
export function guessSummary(path: string, file: string): PostSummary {
  const text = headOf(file);
  const fileName = path.replace(INDEX_OR_EXTENSION, "").replace(FOLDERS, "");
  const statedDate = looseValue(text, "date", "pubDate", "publishDate") ?? "";
  const isDraft = looseValue(text, "draft")?.startsWith("true");
  const isUnpublished = looseValue(text, "published")?.startsWith("false");
  return {
    slug: hyphenate(looseValue(text, "slug") || fileName.replace(LEADING_DATE, "")),
    date: guessDate(statedDate, fileName),
    title: looseValue(text, "title") || fileName,
    published: !isDraft && !isUnpublished,
  };
}
