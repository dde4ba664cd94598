// Works out where the files that articles link to are on the public site, and so which pictures to publish.

import { posix } from "node:path";
import { unescape as decodePath } from "node:querystring";
import { bundleOf } from "../../content/post.js";
import { type Entry, isPublished } from "./entry.js";
import { encodePath, folderOf } from "./paths.js";
import type { Snapshot } from "./snapshot.js";
import { foldersAbove, IN_THE_CLOUD } from "./source-files.js";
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

/** What a link may lead to, by key in Unicode's composed form: a Mac may store accents apart from their letters. */
interface LinkableFiles {
  articles: Map<string, Entry>;
  pictures: Map<string, PictureSource>;
}

/** Leaves out unpublished articles, and the pictures in their bundles. */
function linkableFilesIn({ posts, pages, images, today }: Snapshot): LinkableFiles {
  const articles = new Map<string, Entry>();
  const unpublishedBundles = new Set<string>();
  for (const entry of [...posts, ...pages]) {
    const bundle = bundleOf(entry.key);
    if (isPublished(entry, today)) articles.set(entry.key.normalize(), entry);
    else if (bundle) unpublishedBundles.add(bundle);
  }

  const pictures = new Map<string, PictureSource>();
  for (const [key, version] of Object.entries(images)) {
    const isWithheld = foldersAbove(key).some((folder) => unpublishedBundles.has(folder));
    if (!isWithheld) pictures.set(key.normalize(), { kind: "file", key, version });
  }
  return { articles, pictures };
}

/** One article's links to files. The pictures among them are added to `images`. */
function resolveLinks(entry: Entry, linkable: LinkableFiles, images: LinkedFiles["images"]): FileLinks {
  const links: FileLinks = {};
  const sourceFolder = posix.dirname(entry.key).normalize();
  for (const written of entry.refers ?? []) {
    const key = posix.join(sourceFolder, decodePath(written).normalize());
    const article = linkable.articles.get(key);
    if (article) links[written] = encodePath(folderOf(article));

    const picture = linkable.pictures.get(key);
    if (!picture) continue;
    // The copy must stay inside the article's folder, so ../map.png becomes _/map.png.
    const path = folderOf(entry) + posix.relative(sourceFolder, key).replaceAll("../", "_/");
    links[written] = encodePath(path);
    images.set(path, picture);
  }
  for (const name of entry.embeds ?? []) {
    const path = folderOf(entry) + name;
    links[name] = encodePath(path);
    images.set(path, { kind: "embedded", key: entry.key, name });
  }
  return links;
}

/** An image is published only where a published article refers to it, and never from an unpublished bundle. */
export function linkedFilesOf(snapshot: Snapshot): LinkedFiles {
  const { posts, pages, today } = snapshot;
  const linked: LinkedFiles = { fileLinks: new Map(), images: new Map() };
  const referring = [...posts, ...pages].filter((entry) => entry.refers && isPublished(entry, today));
  if (referring.length === 0) return linked;

  const linkable = linkableFilesIn(snapshot);
  for (const entry of referring) linked.fileLinks.set(entry, resolveLinks(entry, linkable, linked.images));
  return linked;
}
