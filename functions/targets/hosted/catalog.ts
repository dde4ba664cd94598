import type { ListedPost, Survey } from "../target.js";
import { loadDeployed } from "./deployed.js";
import { editionOf } from "./edition.js";
import { isPublished } from "./entry.js";
import type { Site } from "./site.js";
import { loadSnapshot, takeSnapshot } from "./snapshot.js";

interface CatalogSurvey extends Survey {
  posts: (ListedPost & { draft?: boolean })[];
  /** True if the stored catalog has every file in its current version. */
  isCached: boolean;
}

/** Writes nothing, and throws on a broken post. */
export async function surveySite(site: Site): Promise<CatalogSurvey> {
  const [snapshot, deployed] = await Promise.all([takeSnapshot(site), loadDeployed(site)]);
  const { digest } = await editionOf(site, snapshot);
  const posts = snapshot.posts.map((post) => {
    const { key, slug, date, title, draft } = post;
    return { key, slug, date, title, draft, published: isPublished(post, snapshot.today) };
  });
  return { posts, upToDate: digest === deployed.digest, isCached: snapshot.isCached };
}

/** Every post's slug. Pass `isCached` from a survey just made: if it is true, the folders are not listed again. */
export async function slugsOf(site: Site, isCached: boolean): Promise<string[]> {
  const stored = isCached ? await loadSnapshot(site) : undefined;
  const { posts } = stored ?? (await takeSnapshot(site));
  return posts.map(({ slug }) => slug);
}
