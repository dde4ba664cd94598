import { loadDeployed } from "./deployed.js";
import { editionOf } from "./edition.js";
import type { Site } from "./site.js";
import { isPublished, takeSnapshot } from "./snapshot.js";

export type { Site };

export interface PostSummary {
  key: string;
  slug: string;
  date: string;
  title: string;
  /** False for a draft, a future date or a past expiry date. */
  published: boolean;
}

/** Every post, oldest first, and whether a build would change nothing. Writes nothing; throws on a broken post. */
export async function surveySite(site: Site): Promise<{ posts: PostSummary[]; upToDate: boolean }> {
  const [snapshot, deployed] = await Promise.all([takeSnapshot(site), loadDeployed(site)]);
  const { digest } = await editionOf(site, snapshot);
  const posts = snapshot.posts.map((post) => {
    const { key, slug, date, title } = post;
    return { key, slug, date, title, published: isPublished(post, snapshot.today) };
  });
  return { posts, upToDate: digest === deployed.digest };
}
