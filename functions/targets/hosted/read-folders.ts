import pMap from "p-map";
import { isConflictCopy } from "../../content/copies.js";
import { compareText } from "../../content/order.js";
import { describeObstacle } from "../../platform/obstacles.js";
import type { FileEntry } from "../../platform/seams.js";
import type { FileProblem } from "../target.js";
import { unbundle } from "./bundles.js";
import { draftFoldersIn, isInDraftSubfolder, withFoldersDefault } from "./draft-folders.js";
import type { Entry } from "./entry.js";
import { undefinedIfUnreadable } from "./errors.js";
import { readMany } from "./read-many.js";
import { CONCURRENCY, type Site } from "./site.js";
import {
  fileBehindPlaceholder,
  HIDDEN,
  HTML,
  IGNORED,
  IN_THE_CLOUD,
  imageFilesIn,
  STATIC_FOLDER,
  textFilesIn,
} from "./source-files.js";

const MEGABYTE = 2 ** 20;
const MAX_FILE_BYTES = 5 * MEGABYTE;
const OPENS_WITH_FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*[\r\n]/;

export type ListedFile = Pick<FileEntry, "key" | "version" | "size" | "obstacle">;

export type OtherFile = Pick<FileEntry, "key" | "version">;

export interface UnusableFile extends FileProblem {
  /** True for a broken file that seems to say that it must not be published. */
  looksPrivate?: boolean;
}

/** What `posts/`, `pages/` and `static/` hold. */
export interface Folders {
  /** In no particular order. */
  entries: Entry[];
  unusable: UnusableFile[];
  /** The version of each image, by key. They are sorted, so that the same images give the same JSON. */
  images: Record<string, string>;
  /** The keys of the Markdown files that are, or once were, a bundle's working material. */
  material: string[];
  /** The files that are neither articles nor pictures, sorted. */
  otherFiles: OtherFile[];
  /** False if a file was not in the cache, or its folder's default has changed. */
  isAllFromCache: boolean;
}

/** A placeholder is listed as the file that it stands for. */
export async function listFolders({ files }: Site): Promise<ListedFile[]> {
  const list = (folder: string) => files.list(folder, { withClosedFolders: true });
  const listing = (await Promise.all([list("posts/"), list("pages/"), list(STATIC_FOLDER)])).flat();
  const inTheCloud = new Set(listing.flatMap(({ key }) => fileBehindPlaceholder(key) ?? []));
  if (inTheCloud.size === 0) return listing;
  // While a file is being downloaded, both are there.
  for (const { key } of listing) inTheCloud.delete(key);
  return [...listing, ...[...inTheCloud].map((key) => ({ key, version: IN_THE_CLOUD, size: 0 }))];
}

/** Links to folders are never followed, and so are no fault. */
function closedFoldersIn(listing: ListedFile[]): FileProblem[] {
  return listing.flatMap(({ key, obstacle }) => {
    const isClosed = obstacle && obstacle !== "link" && key.endsWith("/") && !IGNORED.test(key);
    return isClosed ? [{ kind: "broken", key, text: describeObstacle(key, obstacle) }] : [];
  });
}

/** Why a file is not even read. */
function problemByListing({ key, version, size }: ListedFile): FileProblem | undefined {
  if (isConflictCopy(key)) return { kind: "copy", key, text: key };
  if (version === IN_THE_CLOUD) return { kind: "placeholder", key, text: key };
  if (size <= MAX_FILE_BYTES) return undefined;
  return { kind: "broken", key, text: `${key} is larger than 5 MB. Split it, or move it away.` };
}

export function imageVersionsIn(listing: Pick<ListedFile, "key" | "version">[]): Folders["images"] {
  const imageFiles = imageFilesIn(listing).sort((a, b) => compareText(a.key, b.key));
  return Object.fromEntries(imageFiles.map(({ key, version }) => [key, version]));
}

export interface LastBuild {
  previous: Entry[];
  /** Those of them that need not be read again while their files stay the same. */
  cached: Entry[];
  material: string[];
  otherFiles: OtherFile[];
}

/** An HTML file with no front matter is no article, and makes no bundle. */
async function htmlWithoutFrontMatter(
  { files }: Site,
  textFiles: ListedFile[],
  last: LastBuild,
): Promise<Set<ListedFile>> {
  const html = textFiles.filter(({ key }) => HTML.test(key));
  if (html.length === 0) return new Set();
  const articles = new Set(last.previous.map(({ key }) => key));
  const others = new Map(last.otherFiles.map(({ key, version }) => [key, version]));
  async function isOther({ key, version, size }: ListedFile): Promise<boolean> {
    // One that was an article counts as broken without it, and keeps its page.
    if (articles.has(key)) return false;
    if (others.get(key) === version || size > MAX_FILE_BYTES) return true;
    const file = await files.get(key).catch(undefinedIfUnreadable);
    return !OPENS_WITH_FRONT_MATTER.test(new TextDecoder().decode(file?.body.subarray(0, 1000)));
  }
  const verdicts = await pMap(html, isOther, { concurrency: CONCURRENCY });
  return new Set(html.filter((_, index) => verdicts[index]));
}

function otherFilesIn(listing: ListedFile[], textFiles: ListedFile[], images: Folders["images"]): OtherFile[] {
  const used = new Set(textFiles);
  const others = listing.filter(
    (file) => !used.has(file) && !(file.key in images) && !HIDDEN.test(file.key) && !file.key.endsWith("/"),
  );
  return others.map(({ key, version }) => ({ key, version })).sort((a, b) => compareText(a.key, b.key));
}

/** Reads the listed files that are not cached in their current version. One that has gone is left out. */
export async function readFolders(site: Site, listing: ListedFile[], last: LastBuild): Promise<Folders> {
  const draftFolders = await draftFoldersIn(site.files, listing);
  const candidates = textFilesIn(listing).filter(({ key }) => !isInDraftSubfolder(key, draftFolders));
  const plainHtml = await htmlWithoutFrontMatter(site, candidates, last);
  const textFiles = candidates.filter((file) => !plainHtml.has(file));
  const { articles, material, problems } = unbundle(textFiles, last.previous);
  const wasMaterial = new Set(last.material);
  const leftOfBundles = articles.map(({ key }) => key).filter((key) => wasMaterial.has(key));

  const cachedByKey = new Map(last.cached.map((entry) => [entry.key, entry]));
  const entries: Entry[] = [];
  const unusable: UnusableFile[] = [...problems, ...closedFoldersIn(listing)];
  const uncached: ListedFile[] = [];
  for (const file of articles) {
    const entry = cachedByKey.get(file.key);
    if (entry?.version === file.version && !entry.kept) entries.push(entry);
    else uncached.push(file);
  }

  const toRead: string[] = [];
  for (const file of uncached) {
    const problem = problemByListing(file);
    if (problem) unusable.push(problem);
    else toRead.push(file.key);
  }
  for (const { key, entry, broken } of await readMany(site, toRead)) {
    if (entry) entries.push(entry);
    if (broken) unusable.push({ kind: "broken", key, ...broken });
  }

  const withDefaults = entries.map((entry) => withFoldersDefault(entry, draftFolders));
  const hasSameDefaults = withDefaults.every((entry, index) => entry === entries[index]);
  const images = imageVersionsIn(listing);
  const otherFiles = otherFilesIn(listing, textFiles, images);
  return {
    entries: withDefaults,
    unusable,
    images,
    otherFiles,
    material: [...material, ...leftOfBundles].sort(),
    isAllFromCache: uncached.length === 0 && hasSameDefaults,
  };
}
