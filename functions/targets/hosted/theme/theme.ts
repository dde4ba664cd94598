import type { Post } from "../../../content/post.js";
import { type Words, wordsFor } from "../../../content/words.js";
import { siteUrlOf } from "../../../platform/names.js";
import type { Settings } from "../../../platform/settings.js";

/** What a list shows of a post. */
export type Card = Pick<Post, "slug" | "date" | "title" | "description">;

/** What every page shows besides its own content. Paths are relative to the site's URL. */
export interface Chrome {
  stylesheet: string;
  script: string;
  icon: string;
  logo?: string;
  pages: { slug: string; title: string }[];
}

export interface Theme extends Chrome {
  site: Settings["site"];
  timeZone: string;
  words: Words;
  /** The site's URL, and the path in it. Both end in `/` and are safe in an attribute. */
  url: string;
  base: string;
  /** A `<time>` element for a `YYYY-MM-DD` date. */
  time(date: string): string;
  /** A phrase with a number, in the language's digits, in place of its `#`. */
  count(phrase: string, number: number): string;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Text for an HTML or XML element, or an attribute in double quotes. */
export const escapeText = (text: string): string =>
  /[&<>"]/.test(text) ? text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? "") : text;

function memoized<K, V>(make: (key: K) => V): (key: K) => V {
  const made = new Map<K, V>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}

// A date is formatted as midnight UTC in UTC, so no machine's zone can move it.
const dateFormat = memoized(
  (language: string) => new Intl.DateTimeFormat([language, "en"], { dateStyle: "long", timeZone: "UTC" }),
);
const numberFormat = memoized((language: string) => new Intl.NumberFormat([language, "en"]));

const MONTHS = "January February March April May June July August September October November December".split(" ");

// The first Intl formatter takes longer to make than a day's pages take to render, so the default language has none.
const dateIn = (language: string, date: string) =>
  language === "en"
    ? `${MONTHS[Number(date.slice(5, 7)) - 1]} ${Number(date.slice(8))}, ${date.slice(0, 4)}`
    : dateFormat(language).format(Date.parse(date));
const numberIn = (language: string, number: number) =>
  language === "en" ? String(number) : numberFormat(language).format(number);

export function themeOf({ site, schedule }: Settings, chrome: Chrome): Theme {
  const url = siteUrlOf({ site }).replaceAll("&", "%26");
  return {
    ...chrome,
    site,
    timeZone: schedule.timeZone,
    words: wordsFor(site.language),
    url,
    base: new URL(url).pathname,
    time: memoized((date) => `<time datetime="${date}">${dateIn(site.language, date)}</time>`),
    count: (phrase, number) => phrase.replace("#", numberIn(site.language, number)),
  };
}
