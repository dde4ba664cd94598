import { hasExpired, type Post } from "../../content/post.js";
import type { Size } from "../../content/prose/addresses.js";
import type { ListedPost } from "../target.js";
import type { Reference } from "./references.js";
import type { Markup } from "./render-body.js";
import { shortHash } from "./short-hash.js";
import type { ShownPost } from "./theme/article.js";

/** A post or page as the catalog stores it. A page has an empty date and no tags. */
export interface Entry extends Omit<ShownPost, "prose"> {
  key: string;
  /** The file's version in the bucket or folder. A listing gives it without reading the file. */
  version: string;
  /** A hash of the file's text. */
  revision: string;
  markup: Markup;
  /** A hash of all that lists and other pages show of this one. */
  card: string;
  references?: Reference[];
  /** The pictures that it holds as `data:` addresses. */
  embedded?: { name: string; size?: Size }[];
  /** The shortcodes and Liquid tags that were left out. */
  unknownTags?: { tag: string; line: number }[];
  oldAddresses?: string[];
  /** The slug that an earlier release gave it, if that differs. */
  formerSlug?: string;
  /** The slug that its file asks for, if it has another. */
  ownSlug?: string;
  /** Stored only for the newest posts, which every deploy needs for the feed. */
  prose?: string;
  /** True if its file has `draft: false`. */
  saysNotDraft?: boolean;
  /** True if it is a draft only because its folder's `_index.md` says so. */
  isDraftByFolder?: boolean;
  /** True if it is published although its day has not come, since it is live already. */
  isEarly?: boolean;
  /** Set if its page is made from the one that is live, because its file is unusable or missing. */
  kept?: "unusable" | "missing";
}

type Card = Pick<Post, "slug" | "date" | "title" | "description" | "tags">;

export function isPublished(entry: Entry, today: string): boolean {
  const isDue = entry.date <= today || entry.isEarly === true;
  return !entry.draft && isDue && !hasExpired(entry, today);
}

/** Changes whenever an article's text would be rendered differently. */
export const textVersionOf = ({ revision, kept }: Entry): string => (kept ? `${revision} kept` : revision);

export const cardOf = ({ slug, date, title, description, tags }: Card): string =>
  shortHash([slug, date, title, description, ...tags].join("\n"));

export function asListed(post: Entry, today: string): ListedPost {
  const { key, slug, date, title, description, tags, ai, draft, kept } = post;
  const published = isPublished(post, today);
  const shown = published ? { description, tags, isByOwner: !ai } : undefined;
  return { key, slug, date, title, draft, published, shown, isKept: kept !== undefined };
}
