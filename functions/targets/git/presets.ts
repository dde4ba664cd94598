import type { Post } from "../../content/post.js";
import { UsageError } from "../../platform/errors.js";
import { siteUrlOf } from "../../platform/names.js";
import type { GitSettings, Settings } from "../../platform/settings.js";
import { DAY, instantOf, localDate, MINUTE } from "../../platform/time.js";

export type Generator = GitSettings["generator"];

const PRESETS: Record<Generator, { folder: string; urlPattern: string }> = {
  hugo: { folder: "content/posts", urlPattern: "/posts/:slug/" },
  astro: { folder: "src/content/blog", urlPattern: "/blog/:slug/" },
  eleventy: { folder: "posts", urlPattern: "/posts/:slug/" },
  jekyll: { folder: "_posts", urlPattern: "/:year/:month/:day/:slug.html" },
};

/** The owner's repository and the site that is built from it, with the generator's defaults filled in. */
export interface GitSite extends GitSettings {
  folder: string;
  urlPattern: string;
  siteUrl: string;
  timeZone: string;
  language: string;
}

/** Such as :title or :slugs. */
const UNKNOWN_PLACEHOLDER = /:(?!(year|month|day|slug)(?![a-z]))\w*/;

export function gitSiteOf(git: GitSettings, { schedule, site }: Settings): GitSite {
  const preset = PRESETS[git.generator];
  const { folder = preset.folder, urlPattern = preset.urlPattern } = git;
  const unknown = UNKNOWN_PLACEHOLDER.exec(urlPattern);
  if (unknown) throw new UsageError(`target.git.urlPattern has ${unknown[0]}. Use :year, :month, :day and :slug.`);
  return {
    ...git,
    folder: folder.split("/").filter(Boolean).join("/"),
    urlPattern,
    siteUrl: siteUrlOf({ site }),
    timeZone: schedule.timeZone,
    language: site.language,
  };
}

export const hasDatedUrls = ({ urlPattern }: GitSite): boolean => /:(year|month|day)/.test(urlPattern);

/** The first instant of a day in a zone. */
export function startOfDay(date: string, timeZone: string): number {
  const midnight = Date.parse(date);
  // Some zones skip midnight in spring, so later times are tried until one exists.
  for (let wallClock = midnight; wallClock < midnight + 2 * DAY; wallClock += 30 * MINUTE) {
    const instant = instantOf(wallClock, timeZone);
    if (instant !== undefined) return instant;
  }
  throw new Error(`"${date}" is not a date.`);
}

/** The post's path below the site's URL, not yet percent-encoded. */
export function urlPath({ generator, urlPattern, timeZone }: GitSite, post: Pick<Post, "slug" | "date">): string {
  // In Astro a post cannot state its URL. The route takes the date from the timestamp, on hosts that run in UTC.
  const date = generator === "astro" ? localDate(startOfDay(post.date, timeZone), "UTC") : post.date;
  const [year = "", month = "", day = ""] = date.split("-");
  const values: Record<string, string> = { year, month, day, slug: post.slug };
  return urlPattern.replace(/:([a-z]+)/g, (placeholder, name) => values[name] ?? placeholder);
}

export function gitPostUrl(site: GitSite, post: Pick<Post, "slug" | "date">): string {
  return new URL(`.${urlPath(site, post)}`, site.siteUrl).href;
}
