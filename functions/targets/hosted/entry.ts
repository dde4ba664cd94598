import { visibleBody } from "../../content/comments.js";
import { errorAtLine, lineNumberAt } from "../../content/front-matter.js";
import { openingOf, targetsOf } from "../../content/markdown.js";
import { embeddedName } from "../../content/pictures/embedded.js";
import { type Post, parsePage, parsePost, revisionOf } from "../../content/post.js";
import { oneLine, sha256 } from "../../platform/text.js";
import type { ShownPost } from "./theme/article.js";
import { fileIn } from "./theme/links.js";

/** A post or page as the catalog remembers it. A page has no date and no tags. */
export interface Entry extends Omit<ShownPost, "body"> {
  key: string;
  version: string;
  revision: string;
  /** Changes with anything that other pages show of this one. */
  card: string;
  /** The images and Markdown files that it refers to, as written. */
  refers?: string[];
  /** The file names of the pictures that it holds as `data:` addresses. */
  embeds?: string[];
  /** Stored only for the newest posts, which every deploy needs for the feed. */
  body?: string;
}

export const shortHash = (text: string | Uint8Array): string => sha256(text).slice(0, 12);

/** `bytes` are the text's own, where they are at hand: hashing them spares encoding it again. */
export function entryOf(
  key: string,
  version: string,
  text: string,
  timeZone: string,
  bytes?: Uint8Array,
): Entry & Post {
  const post: ShownPost = key.startsWith("pages/")
    ? { ...parsePage(key, text), date: "", tags: [], corrections: [] }
    : parsePost(key, text, timeZone);
  post.body = visibleBody(post.body, (offset, problem) =>
    errorAtLine(key, lineNumberAt(text, text.lastIndexOf(post.body) + offset), problem),
  );
  if (!post.description) {
    post.description = oneLine(openingOf(post.body), 200).replace(/ \S*…$/, " …");
    post.derived = true;
  }
  const card = shortHash([post.slug, post.date, post.title, post.description, ...post.tags].join("\n"));
  const entry: Entry & Post = Object.assign(post, { key, version, revision: revisionOf(bytes ?? text), card });
  // Few posts refer to files, and only those are parsed twice.
  if (/\.(avif|gif|jpe?g|png|svg|webp|md|markdown)\b|data:image\//i.test(post.body)) {
    const targets = targetsOf(post.body);
    entry.refers = [...new Set(targets.flatMap((target) => fileIn(target) ?? []))];
    const embeds = new Set(targets.flatMap((target) => embeddedName(target) ?? []));
    if (embeds.size > 0) entry.embeds = [...embeds];
  }
  return entry;
}
