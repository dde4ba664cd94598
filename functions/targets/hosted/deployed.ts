import { readCache, writeCache } from "./cache.js";
import type { Site } from "./site.js";

/** Stands in for a hash that cannot be relied on. It equals no real one, so whatever it marks is done again. */
export const UNKNOWN = "";

/** The record of what the public site holds. */
export interface Deployed {
  /** The edition's look, or `UNKNOWN` to have every file written, pictures included. */
  look: string;
  /** The edition's digest. It is `UNKNOWN` from before a deploy's first write until the CDN has been cleared. */
  digest: string;
  /** Each file's path and inputs. The inputs are `UNKNOWN` while a deploy may be writing or removing the file. */
  files: [path: string, inputs: string][];
  /** A line for each picture that was left out, until the owner has been told of it. */
  unreported?: string[];
}

export const saveDeployed = (site: Site, deployed: Deployed): Promise<void> => writeCache(site, "deployed", deployed);

/** The record. Its digest is unknown after a deploy that died, or once the site has been deleted. */
export async function loadDeployed(site: Site): Promise<Deployed> {
  const [deployed, homePage] = await Promise.all([
    readCache<Deployed>(site, "deployed"),
    site.publicFiles.get("index.html"),
  ]);
  if (!deployed) return { look: UNKNOWN, digest: UNKNOWN, files: [] };
  return homePage ? deployed : { ...deployed, digest: UNKNOWN };
}
