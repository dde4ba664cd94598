import { extname } from "node:path";
import { revisionOf } from "../content/post.js";
import type { Files } from "../platform/seams.js";

// A retracted post's text is kept under a name that holds its slug and revision. That file is also the record of the
// retraction, so it travels with a backup or an export, and a post's file that comes back is recognised.

const FOLDER = "evidence/retracted/";

/** tides.0123456789abcdef0123.md. The first release kept only 8 digits of the revision. */
const KEPT_TEXT = /^([^/]+)\.([\da-f]{20}|[\da-f]{8})\.\w+$/;
const SHORT_REVISION = 8;

export interface Retraction {
  slug: string;
  /** The start of the retracted revision. */
  revision: string;
  /** The kept text. */
  key: string;
}

/** Without an extension. A bundle's other files go into a folder of this name. */
export const retractedName = (slug: string, text: Uint8Array | string): string =>
  `${FOLDER}${slug}.${revisionOf(text)}`;

export async function recordRetraction(files: Files, slug: string, key: string, text: Uint8Array | string) {
  await files.put(retractedName(slug, text) + extname(key), text, { contentType: "text/markdown; charset=utf-8" });
}

export async function listRetractions(files: Files): Promise<Retraction[]> {
  return (await files.list(FOLDER)).flatMap(({ key }) => {
    const [, slug, revision] = KEPT_TEXT.exec(key.slice(FOLDER.length)) ?? [];
    return slug && revision ? [{ slug: slug.normalize(), revision, key }] : [];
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
