// A static host cannot redirect, so each old address gets a small page that sends its reader on.

import { unescape as decodePath } from "node:querystring";
import type { Entry } from "./entry.js";
import type { Output } from "./output.js";
import { encodePath, folderOf, REDIRECT_INPUTS } from "./paths.js";
import { foldersAbove } from "./source-files.js";
import { redirectPage } from "./theme/lists.js";
import type { Theme } from "./theme/theme.js";

const MAX_NAME_BYTES = 200;
/** A query, which no static host tells apart, or a name that is hidden or leads out of the site. */
const UNFIT = /[?#\\\p{Cc}]|(^|\/)\./u;
/** The files and folders that the site may come to need, besides those of its articles. */
const SITES_OWN =
  /^(index\.html|404\.html|(feed\.xml|robots\.txt|sitemap(-\d+)?\.xml)\/.*|(posts|archive|tags|search)\/index\.html|(archive\/\d+|tags\/[^/]+(\/\d+)?)\/index\.html)$/i;

/** A path below the site's root, not encoded, as the file that answers it. */
export function fileAt(path: string): string {
  if (/\.html?$/i.test(path)) return path;
  return path === "" || path.endsWith("/") ? `${path}index.html` : `${path}/index.html`;
}

/** What follows the site's own address or path. Undefined for an address on another site. */
export function pathOnSite(address: string, siteUrl: URL): string | undefined {
  const isFull = !address.startsWith("/");
  const parsed = isFull ? URL.parse(address) : undefined;
  if (isFull && parsed?.host !== siteUrl.host) return undefined;
  const path = decodePath(parsed ? parsed.pathname + parsed.search : address).normalize();
  const base = decodePath(siteUrl.pathname);
  // On a site below /blog/, both /about/ and /blog/about/ lead to the same page.
  return `${path}/`.startsWith(base) ? path.slice(base.length) : path.slice(1);
}

export interface Redirects {
  /** By the file that redirects. */
  targets: Map<string, Entry>;
  refused: { entry: Entry; address: string; why: string }[];
}

/**
 * An article's later addresses are often guesses, and so yield to another's earlier ones. Between equals, a post that
 * has kept its slug keeps the old address too.
 */
function claimsInOrder(articles: Entry[]): { entry: Entry; address: string }[] {
  const claims = articles.flatMap((entry) =>
    (entry.oldAddresses ?? []).map((address, rank) => ({ entry, address, rank })),
  );
  const isRenamed = ({ ownSlug }: Entry) => Number(ownSlug !== undefined);
  return claims.sort((a, b) => a.rank - b.rank || isRenamed(a.entry) - isRenamed(b.entry));
}

/** Pass the published articles, oldest first. */
export function redirectsOf(articles: Entry[], siteUrl: URL): Redirects {
  const redirects: Redirects = { targets: new Map(), refused: [] };
  const claims = claimsInOrder(articles);
  if (claims.length === 0) return redirects;
  // Some disks take names that differ in case for one.
  const holders = new Map(articles.map((entry) => [`${folderOf(entry)}index.html`, entry]));
  const pages = new Set(holders.keys());
  const folders = new Set<string>();

  function whyUnusable(file: string, entry: Entry): string | undefined {
    const isTooLong = file.split("/").some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES);
    if (UNFIT.test(file) || isTooLong) return "cannot be a file's name";
    const folded = file.toLowerCase();
    const holder = holders.get(folded);
    if (holder && holder !== entry) return `is that of ${holder.key}`;
    if (pages.has(folded)) return "differs from the new one only in case";
    const clashes =
      folders.has(`${folded}/`) || foldersAbove(folded).some((folder) => holders.has(folder.slice(0, -1)));
    return SITES_OWN.test(file) || clashes ? "is needed by the site" : undefined;
  }

  for (const { entry, address } of claims) {
    const path = pathOnSite(address, siteUrl);
    const file = path === undefined ? undefined : fileAt(path.replace(/\/{2,}/g, "/"));
    if (!file || file === `${folderOf(entry)}index.html`) continue;
    const why = whyUnusable(file, entry);
    if (why) {
      redirects.refused.push({ entry, address, why });
      continue;
    }
    redirects.targets.set(file, entry);
    holders.set(file.toLowerCase(), entry);
    for (const folder of foldersAbove(file.toLowerCase())) folders.add(folder);
  }
  return redirects;
}

export function redirectOutput(theme: Theme, path: string, folder: string): Output {
  return { path, inputs: REDIRECT_INPUTS + folder, render: () => redirectPage(theme, encodePath(folder)) };
}

export const redirectOutputs = (theme: Theme, { targets }: Redirects): Output[] =>
  Array.from(targets, ([path, entry]) => redirectOutput(theme, path, folderOf(entry)));
