import type { ListedPost, Survey } from "../target.js";
import { loadDeployed } from "./deployed.js";
import { editionOf } from "./edition.js";
import { isPublished } from "./entry.js";
import { isOwnerUpToDate } from "./notices.js";
import { canTrustRecord } from "./plan.js";
import type { Site } from "./site.js";
import { readSources, takeSnapshot } from "./snapshot.js";

interface CatalogSurvey extends Survey {
  posts: (ListedPost & { draft?: boolean })[];
  /** True if the stored catalog has every file in its current version. */
  isCached: boolean;
}

/** Writes nothing. */
export async function surveySite(site: Site): Promise<CatalogSurvey> {
  const deployed = await loadDeployed(site);
  const snapshot = await takeSnapshot(site, deployed);
  const edition = await editionOf(site, snapshot);
  const posts = snapshot.posts.map((post) => {
    const { key, slug, date, title, draft, kept } = post;
    return { key, slug, date, title, draft, published: isPublished(post, snapshot.today), isKept: kept !== undefined };
  });
  const { digest, problems } = edition;
  const isDeployed = digest === deployed.digest && (await canTrustRecord(site, edition, deployed));
  return { posts, problems, upToDate: isDeployed && isOwnerUpToDate(deployed, problems), isCached: snapshot.isCached };
}

/**
 * The slugs that posts have, or had before their files were lost or retracted. Pass `isCached` from a survey just
 * made: if it is true, the folders are not listed again.
 */
export async function slugsOf(site: Site, isCached: boolean): Promise<string[]> {
  const { entries, previous, retractions } = await readSources(site, { only: isCached ? [] : undefined });
  const posts = [...entries, ...previous].filter(({ date }) => date !== "");
  return [...new Set([...posts, ...retractions].map(({ slug }) => slug))];
}
