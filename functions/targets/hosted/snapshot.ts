import pMap from "p-map";
import { compareText } from "../../content/order.js";
import type { FileEntry } from "../../platform/seams.js";
import { localDate } from "../../platform/time.js";
import { readCache, writeCache } from "./cache.js";
import { type Entry, isPublished, readEntry } from "./entry.js";
import { rendererFingerprint } from "./fingerprint.js";
import { shortHash } from "./short-hash.js";
import { CONCURRENCY, type Site } from "./site.js";
import { articleFilesIn, imageFilesIn } from "./source-files.js";

export const FEED_POSTS = 20;

const MEGABYTE = 2 ** 20;
const MAX_FILE_BYTES = 5 * MEGABYTE;
/** Bodies stay in memory until this much has been read. The rest are read again when they are rendered. */
const MAX_BYTES_IN_MEMORY = 100 * MEGABYTE;
/** The site has folders of its own with these names, so no page can have one as its slug. */
const RESERVED_SLUGS = ["archive", "assets", "posts", "search", "tags"];

/** What `posts/` and `pages/` held at one time. It is stored as the catalog, which Build hands to Deploy. */
export interface Snapshot {
  /** A hash of the code and the time zone with which the files were read. */
  reader: string;
  today: string;
  /** Oldest first. */
  posts: Entry[];
  pages: Entry[];
  /** The version of each image, by key. */
  images: Record<string, string>;
}

export interface Scope {
  /** Read every post and write every file, whatever the caches say. */
  full?: boolean;
  /** The only files that have changed since the cache was found current. With it, the folders are not listed. */
  only?: string[];
}

type ListedFile = Pick<FileEntry, "key" | "version" | "size">;

const readerOf = ({ settings }: Site) => shortHash(settings.schedule.timeZone + rendererFingerprint());

/** The stored snapshot. One that was read by other code, or in another time zone, counts as absent. */
export async function loadSnapshot(site: Site): Promise<Snapshot | undefined> {
  const stored = await readCache<Snapshot>(site, "catalog");
  return stored?.reader === readerOf(site) ? stored : undefined;
}

export function saveSnapshot(site: Site, { reader, today, images, posts, pages }: Snapshot): Promise<void> {
  const published = posts.filter((post) => isPublished(post, today));
  const inFeed = new Set(published.slice(-FEED_POSTS));
  const asStored = (entry: Entry) => {
    const dropsBody = entry.body !== undefined && !inFeed.has(entry);
    return dropsBody ? { ...entry, body: undefined } : entry;
  };
  return writeCache(site, "catalog", { reader, today, images, posts: posts.map(asStored), pages: pages.map(asStored) });
}

async function listFolders({ files }: Site): Promise<ListedFile[]> {
  const listings = await Promise.all([files.list("posts/"), files.list("pages/")]);
  return listings.flat();
}

/** What listing the folders would give, if only `changedKeys` differ from the cache. */
async function listFromCache({ files }: Site, cached: Snapshot, changedKeys: string[]): Promise<ListedFile[]> {
  const images = Object.entries(cached.images).map(([key, version]) => ({ key, version }));
  const unchanged = [...cached.posts, ...cached.pages, ...images]
    .filter(({ key }) => !changedKeys.includes(key))
    // The size matters only for a file that has to be read.
    .map(({ key, version }) => ({ key, version, size: 0 }));
  const changed = await Promise.all(changedKeys.map((key) => files.stat(key)));
  return [...unchanged, ...changed.filter((file) => file !== undefined)];
}

/** In no particular order. A file that has gone since it was listed is left out. */
async function readEntries(site: Site, files: ListedFile[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  let bytesRead = 0;
  async function read({ key, size }: ListedFile) {
    if (size > MAX_FILE_BYTES) throw new Error(`${key} is larger than 5 MB. Split it, or move it away.`);
    const entry = await readEntry(site, key);
    bytesRead += size;
    if (!entry) return;
    if (bytesRead <= MAX_BYTES_IN_MEMORY) entries.push(entry);
    // A title that was cut from the file's text keeps all of that text in memory, unless it is copied.
    else entries.push(structuredClone({ ...entry, body: undefined }));
  }
  await pMap(files, read, { concurrency: CONCURRENCY });
  return entries;
}

const oldestFirst = (a: Entry, b: Entry) =>
  compareText(a.date, b.date) || compareText(a.time ?? "", b.time ?? "") || compareText(a.key, b.key);

function checkSlugsAreUnique(entries: Entry[], reservedSlugs: string[] = []): void {
  const owners = new Map(reservedSlugs.map((slug) => [slug, "the site itself"]));
  for (const { key, slug, draft } of entries) {
    if (draft) continue;
    const owner = owners.get(slug);
    if (owner) throw new Error(`${key} would have the same address as ${owner}. Rename it, or give it another slug.`);
    owners.set(slug, key);
  }
}

/** Sorted by key, so that the same images give the same JSON. */
function imageVersionsIn(listing: ListedFile[]): Snapshot["images"] {
  const images = imageFilesIn(listing).sort((a, b) => compareText(a.key, b.key));
  return Object.fromEntries(images.map(({ key, version }) => [key, version]));
}

/**
 * Lists the files, and reads those that the cache does not have in their current version. Writes nothing.
 * `isCached` is true if the stored snapshot already has exactly these files.
 */
export async function takeSnapshot(site: Site, { full, only }: Scope = {}): Promise<Snapshot & { isCached: boolean }> {
  const cached = full ? undefined : await loadSnapshot(site);
  const listing = cached && only ? await listFromCache(site, cached, only) : await listFolders(site);
  const cachedEntries = cached ? [...cached.posts, ...cached.pages] : [];
  const cachedByKey = new Map(cachedEntries.map((entry) => [entry.key, entry]));

  const unchanged: Entry[] = [];
  const toRead: ListedFile[] = [];
  for (const file of articleFilesIn(listing)) {
    const entry = cachedByKey.get(file.key);
    if (entry?.version === file.version) unchanged.push(entry);
    else toRead.push(file);
  }
  const entries = [...unchanged, ...(await readEntries(site, toRead))].sort(oldestFirst);

  const posts = entries.filter(({ date }) => date !== "");
  const pages = entries.filter(({ date }) => date === "");
  checkSlugsAreUnique(posts);
  checkSlugsAreUnique(pages, RESERVED_SLUGS);

  const images = imageVersionsIn(listing);
  const hasSameArticles = toRead.length === 0 && unchanged.length === cachedByKey.size;
  const hasSameImages = JSON.stringify(images) === JSON.stringify(cached?.images);
  return {
    reader: readerOf(site),
    today: localDate(site.now(), site.settings.schedule.timeZone),
    posts,
    pages,
    images,
    isCached: hasSameArticles && hasSameImages,
  };
}
