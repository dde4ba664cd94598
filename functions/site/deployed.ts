import pMap from "p-map";
import { CONCURRENCY, readCache, type Site, writeCache } from "./site.js";
import { foldersOf } from "./snapshot.js";
import { GENERATOR_TAG } from "./theme/layout.js";
import { IMAGE } from "./theme/links.js";

/** The inputs of a file that may or may not have been written or removed. They equal no output's. */
export const UNKNOWN = "";

/** What the public site holds. */
export interface Deployed {
  look: string;
  /** The edition's digest, or `UNKNOWN` from before a deploy's first write until after its invalidation. */
  digest: string;
  /** Each file's path and inputs. */
  files: [string, string][];
}

export const saveDeployed = (site: Site, deployed: Deployed): Promise<void> => writeCache(site, "deployed", deployed);

/** The record. It is not `finished` after a deploy that died, or once the site has been deleted. */
export async function loadDeployed(site: Site): Promise<Deployed> {
  const [deployed, home] = await Promise.all([
    readCache<Deployed>(site, "deployed"),
    site.publicFiles.get("index.html"),
  ]);
  if (!deployed) return { look: UNKNOWN, digest: UNKNOWN, files: [] };
  return home ? deployed : { ...deployed, digest: UNKNOWN };
}

/** Names that only dawnpost gives, among them a local write that was cut short. */
const OUR_NAMES =
  /^(assets\/(style|search|icon|logo)\.[\da-f]{12}\.\w+|search\/\d+\.json|sitemap-\d+\.xml)$|(^|\/)\.[\da-f-]{36}\.tmp$/;

/** Which of these files, of which there is no record, dawnpost wrote. So a lost record leaves no retracted post live. */
export async function recognise({ publicFiles }: Site, paths: string[]): Promise<string[]> {
  const isOurs = async (path: string) => Buffer.from((await publicFiles.get(path))?.body ?? []).includes(GENERATOR_TAG);
  const pages = paths.filter((path) => path.endsWith("/index.html"));
  const marked = await pMap(pages, isOurs, { concurrency: CONCURRENCY });
  const ours = new Set(pages.filter((_, index) => marked[index]));
  const besideOurs = (path: string) =>
    IMAGE.test(path) && foldersOf(path).some((folder) => ours.has(`${folder}index.html`));
  return paths.filter((path) => ours.has(path) || OUR_NAMES.test(path) || besideOurs(path));
}
