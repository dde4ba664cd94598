import { visibleBody, withoutComments } from "../../content/comments.js";
import { descriptionFrom } from "../../content/description.js";
import { errorAtLine, lineNumberAt } from "../../content/front-matter.js";
import { addressesIn } from "../../content/markdown.js";
import { embeddedName } from "../../content/pictures/embedded.js";
import { hasExpired, isInOwnFormat, type Post, parsePage, parsePost, revisionOf } from "../../content/post.js";
import { looksPrivate } from "../../content/private-posts.js";
import { messageOf } from "../../platform/errors.js";
import { anyOf } from "../../platform/patterns.js";
import { utf8 } from "../../platform/text.js";
import type { ListedPost } from "../target.js";
import { BrokenFileError, brokenIfUnreadable } from "./errors.js";
import { shortHash } from "./short-hash.js";
import type { Site } from "./site.js";
import { fileNamedBy } from "./source-files.js";
import type { ShownPost } from "./theme/article.js";

/** A post or page as the catalog stores it. A page has an empty date and no tags. */
export interface Entry extends Omit<ShownPost, "body"> {
  key: string;
  /** The file's version in the bucket or folder. A listing gives it without reading the file. */
  version: string;
  /** A hash of the file's text. */
  revision: string;
  /** A hash of all that lists and other pages show of this one. */
  card: string;
  /** The images and Markdown files that it refers to, as written. */
  refers?: string[];
  /** The file names of the pictures that it holds as `data:` addresses. */
  embeds?: string[];
  /** Stored only for the newest posts, which every deploy needs for the feed. */
  body?: string;
  /** True if it is published although its day has not come, since it is live already. */
  isEarly?: boolean;
  /** Set if its page is made from the one that is live, because its file is unusable or missing. */
  kept?: "unusable" | "missing";
}

type Card = Pick<Post, "slug" | "date" | "title" | "description" | "tags">;

const FIRST_BYTE_OF_BYTE_ORDER_MARK = 0xef;

const MAY_REFER_TO_FILES = anyOf(
  [
    /\.(avif|gif|jpe?g|png|svg|webp|md|markdown)\b/, // map.png, other.md
    /data:image\//, // an embedded picture
  ],
  "i",
);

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

/** A file as readers will see it: without its comments, and with a description. */
function parseArticle(key: string, text: string, timeZone: string): ShownPost {
  const post: ShownPost = key.startsWith("pages/")
    ? { ...parsePage(key, text), date: "", tags: [], corrections: [] }
    : parsePost(key, text, timeZone);

  const typedBody = post.body;
  const unclosedAt = (offsetInBody: number, problem: string) =>
    errorAtLine(key, lineNumberAt(text, text.lastIndexOf(typedBody) + offsetInBody), problem);
  // The first release wrote a source's %% without a backslash. In a post of its making, a lone one is text.
  post.body = isInOwnFormat(text) ? withoutComments(typedBody) : visibleBody(typedBody, unclosedAt);
  if (!post.description) {
    post.description = descriptionFrom(post.body);
    post.derived = true;
  }
  return post;
}

function addFileReferences(entry: Entry & Post): void {
  // Few posts refer to files, and this test spares the others a second parse.
  if (!MAY_REFER_TO_FILES.test(entry.body)) return;
  const addresses = addressesIn(entry.body);
  const files = new Set(addresses.flatMap((address) => fileNamedBy(address) ?? []));
  const embedded = new Set(addresses.flatMap((address) => embeddedName(address) ?? []));
  entry.refers = [...files];
  if (embedded.size > 0) entry.embeds = [...embedded];
}

function parseFile(key: string, bytes: Uint8Array, timeZone: string): { text: string; post: ShownPost } {
  try {
    const text = utf8(bytes, key);
    return { text, post: parseArticle(key, text, timeZone) };
  } catch (error) {
    throw new BrokenFileError(messageOf(error), looksPrivate(new TextDecoder().decode(bytes)));
  }
}

/** Reads a post or page, with its body. Undefined if the file is gone. Throws a BrokenFileError if it is no article. */
export async function readEntry({ files, settings }: Site, key: string): Promise<(Entry & Post) | undefined> {
  const file = await files.get(key).catch(brokenIfUnreadable);
  if (!file) return undefined;
  const { text, post } = parseFile(key, file.body, settings.schedule.timeZone);

  // Hashing the bytes saves encoding the text again. The two differ only by a byte order mark, which decoding drops.
  const mayHaveByteOrderMark = file.body[0] === FIRST_BYTE_OF_BYTE_ORDER_MARK;
  const revision = revisionOf(mayHaveByteOrderMark ? text : file.body);
  const entry = Object.assign(post, { key, version: file.version, revision, card: cardOf(post) });
  addFileReferences(entry);
  return entry;
}

/** For a file that was fine when the snapshot was taken. Undefined if it is gone or broken by now. */
export async function readEntryUnlessBroken(site: Site, key: string): Promise<(Entry & Post) | undefined> {
  try {
    return await readEntry(site, key);
  } catch (error) {
    if (error instanceof BrokenFileError) return undefined;
    throw error;
  }
}
