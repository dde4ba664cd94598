// Tells dawnpost's files on the public site from the owner's without the deploy's record.
// A retracted post is then still removed if the record has been lost.

import pMap from "p-map";
import { ASSET_NAME } from "./assets.js";
import { readOwnPage } from "./live-page.js";
import { articleFolderAbove, encodePath } from "./paths.js";
import { CONCURRENCY, type Site } from "./site.js";
import { IMAGE, STATIC_FOLDER } from "./source-files.js";

/** Names that only dawnpost gives. */
const OWN_NAMES = [
  ASSET_NAME,
  /^search\/\d+\.(bin|json)$/, // search/2026.bin, or search/2.json of an earlier release
  /^sitemap-\d+\.xml$/, // sitemap-2.xml
  /(^|\/)\.[\da-f-]{36}\.tmp$/, // .<uuid>.tmp, from a local write that was cut short
];

/** An image is copied from static/, or into the folder of the post or page that shows it. */
async function isOwnImage(site: Site, path: string): Promise<boolean> {
  if (await site.files.stat(STATIC_FOLDER + path)) return true;
  const folder = articleFolderAbove(path);
  if (!folder) return false;
  const html = await readOwnPage(site, `${folder}index.html`);
  return html?.includes(`/${encodePath(path)}`) ?? false;
}

async function isOwnFile(site: Site, path: string): Promise<boolean> {
  if (OWN_NAMES.some((name) => name.test(path))) return true;
  if (/\.html?$/i.test(path)) return (await readOwnPage(site, path)) !== undefined;
  if (IMAGE.test(path)) return isOwnImage(site, path);
  return false;
}

/** Those of these public files that dawnpost wrote. */
export async function ownFilesAmong(site: Site, paths: string[]): Promise<string[]> {
  const isOwn = await pMap(paths, (path) => isOwnFile(site, path), { concurrency: CONCURRENCY });
  return paths.filter((_path, index) => isOwn[index]);
}
