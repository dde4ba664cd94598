// What the names of the owner's files in posts/ and pages/ say about them.

import { anyOf } from "../../platform/patterns.js";

export const IMAGE = /\.(avif|gif|jpe?g|png|svg|webp)$/i;
export const MARKDOWN = /\.(md|markdown)$/i;

export const IGNORED = anyOf([
  /\/\./, // hidden files and folders: posts/.trash/a.md
  /\/~\$/, // an editor's lock file: posts/~$a.md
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

export function markdownFilesIn<File extends { key: string }>(listing: File[]): File[] {
  return listing.filter(({ key }) => MARKDOWN.test(key) && !IGNORED.test(key));
}

/** The start of a relative address, before any ? or #. */
const RELATIVE_PATH = /^[^/:?#][^:?#]*(?=$|[?#])/;

/** other.md for other.md#part. Undefined unless the address is the relative path of an image or a Markdown file. */
export function fileNamedBy(address: string): string | undefined {
  const [path = ""] = RELATIVE_PATH.exec(address) ?? [];
  return IMAGE.test(path) || MARKDOWN.test(path) ? path : undefined;
}
