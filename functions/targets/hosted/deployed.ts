import { readCache, writeCache } from "./cache.js";
import type { Site } from "./site.js";

/** Stands in for a hash that cannot be relied on. It equals no real one, so whatever it marks is done again. */
export const UNKNOWN = "";

/** What the owner has and has not been told. */
export interface Told {
  /** A line for each picture that was left out, until the owner has been told of it. */
  unreported?: string[];
  /** The same for each article that was removed. */
  removals?: string[];
  /** The problems with files that the owner knows of, for as long as they last. */
  toldProblems?: string[];
}

/** The record of what the public site holds. */
export interface Deployed extends Told {
  /** The edition's look, or `UNKNOWN` to have every file written, pictures included. */
  look: string;
  /** The edition's digest. It is `UNKNOWN` from before a deploy's first write until the CDN has been cleared. */
  digest: string;
  /** The edition's stamp, once it is deployed. */
  stamp?: string;
  /** Each file's path and inputs. The inputs are `UNKNOWN` while a deploy may be writing or removing the file. */
  files: [path: string, inputs: string][];
}

const STAMP_TAG = /<meta name="dawnpost-edition" content="(.*?)">/;

/** The home page names its edition. That shows when the record and the site have come from different backups. */
export const withStamp = (homePage: string, stamp: string): string =>
  homePage.replace("</head>", `<meta name="dawnpost-edition" content="${stamp}">\n</head>`);

export const saveDeployed = (site: Site, deployed: Deployed): Promise<void> => writeCache(site, "deployed", deployed);

/** The record. Its digest is unknown after a deploy that died, and once the site has been deleted or replaced. */
export async function loadDeployed(site: Site): Promise<Deployed> {
  const [deployed, homePage] = await Promise.all([
    readCache<Deployed>(site, "deployed"),
    site.publicFiles.get("index.html"),
  ]);
  if (!deployed) return { look: UNKNOWN, digest: UNKNOWN, files: [] };
  if (!homePage) return { ...deployed, digest: UNKNOWN };

  const [, liveStamp] = STAMP_TAG.exec(new TextDecoder().decode(homePage.body)) ?? [];
  const isOfAnotherSite = deployed.stamp !== undefined && deployed.stamp !== liveStamp;
  return isOfAnotherSite ? { ...deployed, look: UNKNOWN, digest: UNKNOWN } : deployed;
}
