import type { Post } from "../../../content/post.js";
import { isolatedHtml, isolatedProse, isolatedText } from "../../../content/prose/direction.js";
import { escapeText } from "../../../content/prose/html-text.js";
import { directionOf, type Words, wordsFor } from "../../../content/words.js";
import { siteUrlOf } from "../../../platform/names.js";
import type { Settings } from "../../../platform/settings.js";
import { formatDate, formatNumber, memoized } from "./locale.js";

/** What a list shows of a post. */
export type Card = Pick<Post, "slug" | "date" | "title" | "description">;

/** Relative to the site's URL. */
export interface AssetPaths {
  stylesheet: string;
  script: string;
  icon: string;
  logo?: string;
  /** The picture for a shared link to a page that has none of its own. */
  share: string;
}

/** The files that pages link to from their head, header and footer. */
export interface SharedFiles extends AssetPaths {
  /** The pages that the footer lists. */
  pages: { slug: string; title: string }[];
}

/** All that a template needs to know about the site. */
export interface Theme extends SharedFiles {
  site: Settings["site"];
  timeZone: string;
  words: Words;
  /** The site's URL, such as https://example.com/blog/. It ends in `/` and is safe in an attribute. */
  url: string;
  /** The path of `url`, such as /blog/. */
  base: string;
  /** Text as HTML, with each run of signs, digits and Latin letters in its own direction. */
  text(text: string): string;
  /** The same for where no markup can stand. It is not escaped. */
  plain(text: string): string;
  /** The same for prose. */
  prose(html: string): string;
  /** A `<time>` element for a `YYYY-MM-DD` date. */
  time(date: string): string;
  /** A phrase with a number, in the language's digits, in place of its `#`. */
  count(phrase: string, number: number): string;
}

export function themeOf({ site, schedule }: Settings, sharedFiles: SharedFiles): Theme {
  const url = siteUrlOf({ site }).replaceAll("&", "%26");
  const directed =
    directionOf(site.language) === "rtl"
      ? { text: isolatedHtml, plain: isolatedText, prose: isolatedProse }
      : { text: escapeText, plain: String, prose: String };
  return {
    ...sharedFiles,
    ...directed,
    site,
    timeZone: schedule.timeZone,
    words: wordsFor(site.language),
    url,
    base: new URL(url).pathname,
    time: memoized((date) => `<time datetime="${date}">${formatDate(date, site.language)}</time>`),
    count: (phrase, number) => phrase.replace("#", formatNumber(number, site.language)),
  };
}
