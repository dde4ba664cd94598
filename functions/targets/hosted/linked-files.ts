import { posix } from "node:path";
import { unescape as decodePath } from "node:querystring";
import type { Entry } from "./entry.js";
import { bundleOf, foldersOf, isPublished, type Snapshot } from "./snapshot.js";
import type { Targets } from "./theme/links.js";

/** Where a published picture comes from: a file of its own, or a `data:` address in an article. */
export type PictureSource =
  { kind: "file"; key: string; version: string } | { kind: "embedded"; key: string; name: string };

export interface Targeting {
  /** For each published entry that refers to files, where they are on the site. */
  targets: Map<Entry, Targets>;
  /** The images to publish, by their path on the site. */
  images: Map<string, PictureSource>;
}

/** An entry's folder on the site, not encoded. */
export const folderOf = ({ date, slug }: Entry): string => (date ? `posts/${slug}/` : `${slug}/`);

export const encodePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

/** An image is published only where a published article refers to it, and never from an unpublished bundle. */
export function targeting({ posts, pages, images, today }: Snapshot): Targeting {
  const result: Targeting = { targets: new Map(), images: new Map() };
  const entries = [...posts, ...pages];
  const referring = entries.filter((entry) => entry.refers && isPublished(entry, today));
  if (referring.length === 0) return result;

  // A Mac may store a name's accents apart from their letters.
  const articles = new Map(entries.map((entry) => [entry.key.normalize(), entry]));
  const pictures = new Map(Object.entries(images).map(([key, version]) => [key.normalize(), { key, version }]));
  const withheld = new Set(entries.filter((entry) => !isPublished(entry, today)).map(({ key }) => bundleOf(key)));
  for (const entry of referring) {
    const targets: Targets = {};
    const folder = posix.dirname(entry.key).normalize();
    for (const written of entry.refers ?? []) {
      const key = posix.join(folder, decodePath(written).normalize());
      const [article, picture] = [articles.get(key), pictures.get(key)];
      if (article && isPublished(article, today)) targets[written] = encodePath(folderOf(article));
      if (!picture || foldersOf(picture.key).some((above) => withheld.has(above))) continue;
      const path = folderOf(entry) + posix.relative(folder, key).replaceAll("../", "_/");
      targets[written] = encodePath(path);
      result.images.set(path, { kind: "file", ...picture });
    }
    for (const name of entry.embeds ?? []) {
      const path = folderOf(entry) + name;
      targets[name] = encodePath(path);
      result.images.set(path, { kind: "embedded", key: entry.key, name });
    }
    result.targets.set(entry, targets);
  }
  return result;
}
