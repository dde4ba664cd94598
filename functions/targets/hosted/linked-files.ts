// Works out where the files that articles link to are on the public site, and so which pictures to publish.

import { posix } from "node:path";
import type { Entry } from "./entry.js";
import { type Destination, LinkTargets } from "./link-targets.js";
import { encodePath, folderOf } from "./paths.js";
import type { Redirects } from "./redirects.js";
import { EMBEDDED } from "./render-body.js";
import type { Snapshot } from "./snapshot.js";
import { IN_THE_CLOUD, STATIC_FOLDER } from "./source-files.js";
import type { FileLinks } from "./theme/links.js";

/** Where a published picture comes from: a file of its own, or a `data:` address in an article. */
export type PictureSource =
  { kind: "file"; key: string; version: string } | { kind: "embedded"; key: string; name: string };

export const isInTheCloud = (source?: PictureSource): boolean =>
  source?.kind === "file" && source.version === IN_THE_CLOUD;

export interface LinkedFiles {
  /** For each published article that refers to files, where those are on the site. */
  fileLinks: Map<Entry, FileLinks>;
  /** The images to publish, by their path on the site. */
  images: Map<string, PictureSource>;
}

/** A static picture keeps its address. Any other is copied into the article's folder, where ../map.png is _/map.png. */
function pathOfPicture(entry: Entry, key: string): string {
  if (key.startsWith(STATIC_FOLDER)) return key.slice(STATIC_FOLDER.length).normalize();
  return (
    folderOf(entry) + posix.relative(posix.dirname(entry.key).normalize(), key.normalize()).replaceAll("../", "_/")
  );
}

/** One article's links to files. The pictures among them are added to `images`. */
function resolveLinks(entry: Entry, targets: LinkTargets, images: LinkedFiles["images"]): FileLinks | undefined {
  let links: FileLinks | undefined;
  function add(address: string, path: string, picture?: PictureSource): void {
    links ??= {};
    links[address] = encodePath(path);
    if (picture) images.set(path, picture);
  }
  // A kept page has its own pictures beside it already, and its links as they were.
  const isNeeded = (found: Destination) =>
    !entry.kept || (found.kind === "picture" && found.key.startsWith(STATIC_FOLDER));
  for (const { address } of entry.references ?? []) {
    const found = targets.find(entry, address);
    if (!found || !isNeeded(found)) continue;
    if (found.kind === "article") add(address, folderOf(found.entry));
    else add(address, pathOfPicture(entry, found.key), { kind: "file", key: found.key, version: found.version });
  }
  for (const { name } of entry.embedded ?? []) {
    add(EMBEDDED + name, folderOf(entry) + name, { kind: "embedded", key: entry.key, name });
  }
  return links;
}

/** An image is published only where a published article refers to it, and never from an unpublished bundle. */
export function linkedFilesOf(snapshot: Snapshot, published: Entry[], redirects: Redirects, siteUrl: URL): LinkedFiles {
  const linked: LinkedFiles = { fileLinks: new Map(), images: new Map() };
  const referring = published.filter(({ references, embedded }) => references || embedded);
  if (referring.length === 0) return linked;

  const targets = new LinkTargets(snapshot, redirects, siteUrl);
  for (const entry of referring) {
    const links = resolveLinks(entry, targets, linked.images);
    if (links) linked.fileLinks.set(entry, links);
  }
  return linked;
}
