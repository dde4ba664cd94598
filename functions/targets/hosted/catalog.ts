import type { Survey } from "../target.js";
import { UNKNOWN } from "./deployed.js";
import { editionOf } from "./edition.js";
import { asListed } from "./entry.js";
import { isOwnerUpToDate } from "./notices.js";
import type { Site } from "./site.js";
import { readSources, takeSnapshot } from "./snapshot.js";
import { loadDeployedAndLookForStrays } from "./strays.js";

/** An old address that a new post could take away. */
const OLD_SLUG = /\/posts\/([^/]+)\/?$/;

interface CatalogSurvey extends Survey {
  /** True if the stored catalog has every file in its current version. */
  isCached: boolean;
}

/** Writes nothing. */
export async function surveySite(site: Site): Promise<CatalogSurvey> {
  const deployed = await loadDeployedAndLookForStrays(site);
  const snapshot = await takeSnapshot(site, deployed);
  const edition = await editionOf(site, snapshot);
  // A post whose file has just gone is listed while its page is there, so that it can still be retracted.
  const leaving = snapshot.leaving.filter(({ date }) => date !== "").map((post) => ({ ...post, draft: true }));
  const posts = [...leaving, ...snapshot.posts].map((post) => asListed(post, snapshot.today));
  const { digest, problems } = edition;
  const upToDate = digest === deployed.digest && isOwnerUpToDate(deployed, problems);
  return { posts, problems, upToDate, isCached: snapshot.isCached && deployed.digest !== UNKNOWN };
}

/**
 * The slugs that posts have, or had before their files were lost or retracted. Pass `isCached` from a survey just
 * made: if it is true, the folders are not listed again.
 */
export async function slugsOf(site: Site, isCached: boolean): Promise<string[]> {
  const { entries, previous, retractions } = await readSources(site, { only: isCached ? [] : undefined });
  const posts = [...entries, ...previous].filter(({ date }) => date !== "");
  const oldSlugs = posts.flatMap(({ oldAddresses = [] }) =>
    oldAddresses.flatMap((address) => OLD_SLUG.exec(address)?.[1] ?? []),
  );
  return [...new Set([...[...posts, ...retractions].map(({ slug }) => slug), ...oldSlugs])];
}
