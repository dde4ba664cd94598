import pMap from "p-map";
import { encodePath } from "./linked-files.js";
import { CONCURRENCY, readCache, type Site, writeCache } from "./site.js";
import { GENERATOR_TAG } from "./theme/layout.js";
import { IMAGE } from "./theme/links.js";

/** The inputs of a file that may or may not have been written or removed. They equal no output's. */
export const UNKNOWN = "";

/** What the public site holds. */
export interface Deployed {
  look: string;
  /** The edition's digest, or `UNKNOWN` from before a deploy's first write until after its invalidation. */
  digest: string;
  /** Each file's path and inputs. While the digest is unknown, the CDN may still hold an older copy. */
  files: [string, string][];
  /** A line for each picture that was left out, until the owner has been told of it. */
  unreported?: string[];
}

export const saveDeployed = (site: Site, deployed: Deployed): Promise<void> => writeCache(site, "deployed", deployed);

/** The record. Its digest is unknown after a deploy that died, or once the site has been deleted. */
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

/** Which of these unrecorded files dawnpost wrote, so that a lost record leaves no retracted post live. */
export async function recognise({ publicFiles }: Site, paths: string[]): Promise<string[]> {
  const ourPage = async (path: string) => {
    const html = new TextDecoder().decode((await publicFiles.get(path))?.body);
    return html.includes(GENERATOR_TAG) ? html : "";
  };
  const isOurs = async (path: string) => {
    if (OUR_NAMES.test(path)) return true;
    if (path.endsWith("/index.html")) return (await ourPage(path)) !== "";
    if (!IMAGE.test(path)) return false;
    // An image is copied into the folder of the post or page that shows it.
    const [folder] = /^(posts\/)?[^/]+\//.exec(path) ?? [];
    return folder !== undefined && (await ourPage(`${folder}index.html`)).includes(`/${encodePath(path)}`);
  };
  const ours = await pMap(paths, isOurs, { concurrency: CONCURRENCY });
  return paths.filter((_, index) => ours[index]);
}
