import pMap from "p-map";
import { isConflictCopy } from "../../content/copies.js";
import { compareText } from "../../content/order.js";
import { describeObstacle } from "../../platform/obstacles.js";
import type { FileEntry } from "../../platform/seams.js";
import type { FileProblem } from "../target.js";
import { unbundle } from "./bundles.js";
import { type Entry, readEntry } from "./entry.js";
import { BrokenFileError } from "./errors.js";
import { CONCURRENCY, type Site } from "./site.js";
import { fileBehindPlaceholder, IGNORED, IN_THE_CLOUD, imageFilesIn, markdownFilesIn } from "./source-files.js";

const MEGABYTE = 2 ** 20;
const MAX_FILE_BYTES = 5 * MEGABYTE;
/** Bodies stay in memory until this much has been read. The rest are read again when they are rendered. */
const MAX_BYTES_IN_MEMORY = 100 * MEGABYTE;

export type ListedFile = Pick<FileEntry, "key" | "version" | "size" | "obstacle">;

export interface UnusableFile extends FileProblem {
  /** True for a broken file that seems to say that it must not be published. */
  looksPrivate?: boolean;
}

/** What `posts/` and `pages/` hold. */
export interface Folders {
  /** In no particular order. */
  entries: Entry[];
  unusable: UnusableFile[];
  /** The version of each image, by key. They are sorted, so that the same images give the same JSON. */
  images: Record<string, string>;
  /** The keys of the Markdown files that are, or once were, a bundle's working material. */
  material: string[];
  /** How many files were not in the cache. */
  filesRead: number;
}

/** A placeholder is listed as the file that it stands for. */
export async function listFolders({ files }: Site): Promise<ListedFile[]> {
  const list = (folder: string) => files.list(folder, { withClosedFolders: true });
  const listing = (await Promise.all([list("posts/"), list("pages/")])).flat();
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
}

/** Reads the listed files that are not cached in their current version. One that has gone is left out. */
export async function readFolders(site: Site, listing: ListedFile[], last: LastBuild): Promise<Folders> {
  const { articles, material, problems } = unbundle(markdownFilesIn(listing), last.previous);
  const wasMaterial = new Set(last.material);
  const leftOfBundles = articles.map(({ key }) => key).filter((key) => wasMaterial.has(key));

  const cachedByKey = new Map(last.cached.map((entry) => [entry.key, entry]));
  const entries: Entry[] = [];
  const unusable: UnusableFile[] = [...problems, ...closedFoldersIn(listing)];
  const toRead: ListedFile[] = [];
  for (const file of articles) {
    const entry = cachedByKey.get(file.key);
    if (entry?.version === file.version && !entry.kept) entries.push(entry);
    else toRead.push(file);
  }

  let bytesRead = 0;
  async function read(file: ListedFile) {
    const entry = await readEntry(site, file.key);
    bytesRead += file.size;
    if (!entry) return;
    if (bytesRead <= MAX_BYTES_IN_MEMORY) entries.push(entry);
    // A title that was cut from the file's text keeps all of that text in memory, unless it is copied.
    else entries.push(structuredClone({ ...entry, body: undefined }));
  }
  async function readOrPassOver(file: ListedFile) {
    const problem = problemByListing(file);
    try {
      if (problem) unusable.push(problem);
      else await read(file);
    } catch (error) {
      if (!(error instanceof BrokenFileError)) throw error;
      unusable.push({ kind: "broken", key: file.key, text: error.message, looksPrivate: error.looksPrivate });
    }
  }
  await pMap(toRead, readOrPassOver, { concurrency: CONCURRENCY });

  const images = imageVersionsIn(listing);
  return { entries, unusable, images, material: [...material, ...leftOfBundles].sort(), filesRead: toRead.length };
}
