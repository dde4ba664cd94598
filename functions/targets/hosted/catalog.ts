import { loadDeployed } from "./deployed.js";
import { editionOf } from "./edition.js";
import type { Site } from "./site.js";
import { isPublished, loadSnapshot, takeSnapshot } from "./snapshot.js";

export type { Site };

export interface PostSummary {
  key: string;
  slug: string;
  date: string;
  title: string;
  /** False for a draft, a future date or a past expiry date. */
  published: boolean;
  draft?: boolean;
}

/**
 * Every post, oldest first; whether a build would change nothing; and whether the cache knows every file as it is.
 * Writes nothing, and throws on a broken post.
 */
export async function surveySite(site: Site): Promise<{ posts: PostSummary[]; upToDate: boolean; isCached: boolean }> {
  const [snapshot, deployed] = await Promise.all([takeSnapshot(site), loadDeployed(site)]);
  const { digest } = await editionOf(site, snapshot);
  const posts = snapshot.posts.map((post) => {
    const { key, slug, date, title, draft } = post;
    return { key, slug, date, title, draft, published: isPublished(post, snapshot.today) };
  });
  return { posts, upToDate: digest === deployed.digest, isCached: snapshot.isCached };
}

/** Every post's slug. With `isCached` from a survey just made, nothing is listed again. */
export async function slugsOf(site: Site, isCached: boolean): Promise<string[]> {
  const { posts } = (isCached && (await loadSnapshot(site))) || (await takeSnapshot(site));
  return posts.map(({ slug }) => slug);
}
