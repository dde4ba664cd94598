// What the names of the owner's files in posts/, pages/ and static/ say about them.

import { anyOf } from "../../platform/patterns.js";

export const IMAGE = /\.(avif|gif|jpe?g|png|svg|webp)$/i;
/** Social networks and chat apps show no others. */
export const SHAREABLE = /\.(gif|jpe?g|png|webp)$/i;
export const MARKDOWN = /\.(md|markdown)$/i;
export const HTML = /\.html$/i;

/** Its pictures are published at their own paths. */
export const STATIC_FOLDER = "static/";

export const HIDDEN = anyOf([
  /\/\./, // hidden files and folders: posts/.trash/a.md
  /\/~\$/, // an editor's lock file: posts/~$a.md
]);

export const IGNORED = anyOf([
  HIDDEN,
  /\/_index\./, // Hugo's page for a folder: posts/_index.md
  /\/_drafts\//, // Jekyll's drafts: posts/_drafts/a.md
]);

/** iCloud puts posts/.a.md.icloud in the place of a file that it has taken off the disk. */
const PLACEHOLDER = /^(.*\/)\.([^/]+)\.icloud$/;

/** Stands for the version of a file of which only a placeholder is here. */
export const IN_THE_CLOUD = "in the cloud";

export const fileBehindPlaceholder = (key: string): string | undefined =>
  key.endsWith(".icloud") ? PLACEHOLDER.exec(key)?.slice(1).join("") : undefined;

/** posts/ and posts/tides/ for posts/tides/map.png. */
export function foldersAbove(key: string): string[] {
  const slashes = [...key.matchAll(/\//g)];
  return slashes.map(({ index }) => key.slice(0, index + 1));
}

export function imageFilesIn<File extends { key: string }>(listing: File[]): File[] {
  return listing.filter(({ key }) => IMAGE.test(key) && !IGNORED.test(key));
}

/** The Markdown and HTML files that may be articles. */
export function textFilesIn<File extends { key: string }>(listing: File[]): File[] {
  const isText = (key: string) => MARKDOWN.test(key) || HTML.test(key);
  return listing.filter(({ key }) => isText(key) && !IGNORED.test(key) && !key.startsWith(STATIC_FOLDER));
}
