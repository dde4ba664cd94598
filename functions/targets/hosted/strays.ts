import { readdirSync } from "node:fs";
import { join } from "node:path";
import { unless } from "../../platform/local/folder-files.js";
import { type Deployed, loadDeployed, UNKNOWN } from "./deployed.js";
import { ownFilesAmong } from "./own-files.js";
import type { Site } from "./site.js";

/** Each page, post and tag has a folder directly below one of these. */
const PARENTS = ["", "posts/", "tags/"];

/** Reads three folders, where a listing of the site would read one for each post. */
function unrecordedPages(publicDir: string, { files }: Deployed): string[] {
  const recorded = new Set(files.map(([path]) => path));
  const pages = PARENTS.flatMap((parent) => {
    const entries = unless(["ENOENT", "ENOTDIR"], () => readdirSync(join(publicDir, parent), { withFileTypes: true }));
    return (entries ?? []).filter((entry) => entry.isDirectory()).map(({ name }) => `${parent}${name}/index.html`);
  });
  return pages.filter((path) => !recorded.has(path));
}

/**
 * The deploy's record, with an unknown digest if the site holds pages of ours that the record lacks. A backup that is
 * laid over a site folder brings back pages that were taken down, and leaves no other trace.
 */
export async function loadDeployedAndLookForStrays(site: Site): Promise<Deployed> {
  const deployed = await loadDeployed(site);
  if (!site.publicDir || deployed.digest === UNKNOWN) return deployed;
  const strays = await ownFilesAmong(site, unrecordedPages(site.publicDir, deployed));
  return strays.length > 0 ? { ...deployed, digest: UNKNOWN } : deployed;
}
