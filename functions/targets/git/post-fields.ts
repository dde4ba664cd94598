// The front matter that each generator needs for a post.

import { descriptionFrom } from "../../content/description.js";
import type { FieldChanges } from "../../content/edit-front-matter.js";
import { tidy } from "../../content/fields.js";
import type { Post } from "../../content/post.js";
import { HOUR, iso, localDate, MINUTE, offsetAt } from "../../platform/time.js";
import { escapeLine } from "./escape.js";
import { type GitSite, hasDatedUrls, startOfDay, urlPath } from "./presets.js";

/** The host's clock may be behind ours. */
const CLOCK_MARGIN = 5 * MINUTE;

/**
 * The instant to date a post with. It is in the past, since generators hold back a post from the future.
 * It is also as near noon as can be, so that it falls on the same day in most other zones.
 */
function publicationInstant(date: string, site: GitSite, now: number): number {
  const safelyPast = now - CLOCK_MARGIN;
  const dayStart = startOfDay(date, site.timeZone);
  if (dayStart > now) return safelyPast;
  // Astro takes a URL's date from this instant, and `urlPath` expects it to be the start of the day.
  if (site.generator === "astro" && hasDatedUrls(site)) return dayStart;
  const noon = dayStart + 12 * HOUR;
  return Math.max(dayStart, Math.min(noon, safelyPast));
}

/** Such as 2026-03-10T07:35:00+01:00. */
function timestamp(instant: number, timeZone: string): string {
  const offset = offsetAt(instant, timeZone);
  const dateAndMinute = iso(instant + offset).slice(0, 16);
  const sign = offset < 0 ? "-" : "+";
  const offsetHoursAndMinutes = iso(Math.abs(offset)).slice(11, 16);
  return `${dateAndMinute}:00${sign}${offsetHoursAndMinutes}`;
}

/** A generator works out the date in a URL in the zone of the machine that builds, unless the post states its URL. */
function urlField(post: Post, site: GitSite): FieldChanges {
  switch (site.generator) {
    case "hugo":
      return hasDatedUrls(site) ? { url: urlPath(site, post) } : {};
    case "jekyll":
    case "eleventy":
      return { permalink: urlPath(site, post) };
    case "astro":
      return {};
  }
}

/** The fields that say when a post appears, and at which address. */
export function dateAndAddressFields(post: Post, site: GitSite, now: number): FieldChanges {
  const instant = publicationInstant(post.date, site, now);
  const isOnPostsDay = localDate(instant, site.timeZone) === post.date;
  const dateField = site.generator === "astro" ? "pubDate" : "date";
  return {
    [dateField]: timestamp(instant, site.timeZone),
    // It would overrule the date.
    publishDate: undefined,
    dawnpostDate: isOnPostsDay ? undefined : post.date,
    slug: post.slug,
    ...urlField(post, site),
  };
}

/** The fields that hold a post's words. */
export function textFields(post: Post, { generator }: GitSite): FieldChanges {
  const escaped = (text: string) => escapeLine(tidy(text), generator);
  const corrections = post.corrections.map(({ date, note }) => ({ date, note: tidy(note) }));
  return {
    title: escaped(post.title),
    description: escaped(post.description || descriptionFrom(post.body)),
    tags: post.tags.map(escaped),
    ai: post.ai,
    corrections: corrections.length > 0 ? corrections : undefined,
  };
}
