import { extname } from "node:path";
import { type Post, revisionOf } from "../content/post.js";
import { AS_MARKDOWN } from "../platform/records.js";
import type { Files } from "../platform/seams.js";

// A retracted post's text is kept under a name that holds its slug and revision. That file is also the record of the
// retraction, so it travels with a backup or an export, and a post's file that comes back is recognised.

const FOLDER = "evidence/retracted/";

/** tides.2027-03-01.0123456789abcdef0123.md. The first release kept no date, and only 8 digits of the revision. */
const KEPT_TEXT = /^([^/.]+)\.(?:[\d-]{10}\.)?([\da-f]{20}|[\da-f]{8})\.\w+$/;
const SHORT_REVISION = 8;

export interface Retraction {
  slug: string;
  /** The start of the retracted revision. */
  revision: string;
  /** The kept text. */
  key: string;
  /** For a bundle, the names of its other files. */
  bundleFiles: string[];
}

/** The date is part of the name because a post may have had it only in its own file's name. */
type Place = Pick<Post, "slug" | "date">;

/** Without an extension. A bundle's other files go into a folder of this name. */
export const retractedName = ({ slug, date }: Place, text: Uint8Array | string): string =>
  `${FOLDER}${slug}.${date}.${revisionOf(text)}`;

export async function recordRetraction(files: Files, post: Place, key: string, text: Uint8Array | string) {
  await files.put(retractedName(post, text) + extname(key), text, AS_MARKDOWN);
}

export async function listRetractions(files: Files): Promise<Retraction[]> {
  const keys = (await files.list(FOLDER)).map(({ key }) => key);
  const inBundles = keys.filter((key) => key.includes("/", FOLDER.length));
  return keys.flatMap((key) => {
    const [, slug, revision] = KEPT_TEXT.exec(key.slice(FOLDER.length)) ?? [];
    if (!slug || !revision) return [];
    const folder = `${key.slice(0, -extname(key).length)}/`;
    const bundleFiles = inBundles.filter((file) => file.startsWith(folder)).map((file) => file.slice(folder.length));
    return [{ slug: slug.normalize(), revision, key, bundleFiles }];
  });
}

/**
 * Whether a retraction holds for a post with its slug. Under the first release an owner could write that post anew, so
 * a retraction of that time holds only for the very text.
 */
export function holdsFor(retraction: Retraction, post: { slug: string; revision?: string }): boolean {
  if (retraction.slug !== post.slug) return false;
  const holdsForAnyText = retraction.revision.length > SHORT_REVISION;
  return holdsForAnyText || (post.revision?.startsWith(retraction.revision) ?? true);
}

/** For a post that a run has published, whose slug no other post can have had. */
export const wasRetracted = async (files: Files, slug: string): Promise<boolean> =>
  (await listRetractions(files)).some((retraction) => holdsFor(retraction, { slug }));
