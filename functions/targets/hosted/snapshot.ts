import pMap from "p-map";
import type { FileEntry } from "../../platform/seams.js";
import { utf8 } from "../../platform/text.js";
import { localDate } from "../../platform/time.js";
import { type Entry, entryOf, shortHash } from "./entry.js";
import { rendererFingerprint } from "./fingerprint.js";
import { CONCURRENCY, readCache, type Site, writeCache } from "./site.js";
import { IMAGE, MARKDOWN } from "./theme/links.js";

export const FEED_POSTS = 20;
const MAX_FILE_BYTES = 5 * 2 ** 20;
/** Texts kept for rendering, in bytes of source. Past this they are read a second time. */
const HELD_BYTES = 100 * 2 ** 20;
const RESERVED = ["archive", "assets", "posts", "search", "tags"];

/** What `posts/` and `pages/` held at one time: the cache of the catalog, and what Build hands to Deploy. */
export interface Snapshot {
  /** Changes with the way files are read. */
  reader: string;
  today: string;
  /** Oldest first. */
  posts: Entry[];
  pages: Entry[];
  /** The version of each image, by key. */
  images: Record<string, string>;
}

export const isPublished = ({ draft, date, expires }: Entry, today: string): boolean =>
  !draft && date <= today && !(expires && expires <= today);

export const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Hidden files, editors' lock files, Hugo's `_index.md` and Jekyll's `_drafts/` are no content. */
const IGNORED = /\/(\.|~\$|_index\.|_drafts\/)/;

/** Undefined if the file is gone. */
export async function readEntry({ files, settings }: Site, key: string) {
  const file = await files.get(key);
  // Decoding drops a byte order mark, so such a file's bytes are not its text's.
  const bytes = file?.body[0] === 0xef ? undefined : file?.body;
  return file && entryOf(key, file.version, utf8(file.body, key), settings.schedule.timeZone, bytes);
}

/** In a bundle (a folder with an `index.md`), other Markdown files are working material, as in Hugo. */
function documentsIn(listing: Listed[]): Listed[] {
  const documents = listing.filter(({ key }) => MARKDOWN.test(key) && !IGNORED.test(key));
  const bundles = new Set(documents.flatMap(({ key }) => bundleOf(key) ?? []));
  if (bundles.size === 0) return documents;
  return documents.filter(
    ({ key }) => !foldersOf(key).some((folder) => bundles.has(folder) && folder !== bundleOf(key)),
  );
}

export const bundleOf = (key: string): string | undefined => /^([^/]+\/.+\/)index\.\w+$/.exec(key)?.[1];

export const foldersOf = (key: string): string[] =>
  [...key.matchAll(/\//g)].map(({ index }) => key.slice(0, index + 1));

function refuseClashes(entries: Entry[], reserved: string[]): void {
  const owners = new Map(reserved.map((slug) => [slug, "the site itself"]));
  for (const { key, slug, draft } of entries) {
    if (draft) continue;
    const owner = owners.get(slug);
    if (owner) throw new Error(`${key} would have the same address as ${owner}. Rename it, or give it another slug.`);
    owners.set(slug, key);
  }
}

export interface Scope {
  /** Read every post and write every file, whatever the caches say. */
  full?: boolean;
  /** The only files that have changed since the cache was found current. That spares the listing. */
  only?: string[];
}

type Listed = Pick<FileEntry, "key" | "version" | "size">;

async function listingOf({ files }: Site, cached?: Snapshot, only?: string[]): Promise<Listed[]> {
  if (!cached || !only) return (await Promise.all([files.list("posts/"), files.list("pages/")])).flat();
  const images = Object.entries(cached.images).map(([key, version]) => ({ key, version }));
  const unchanged = [...cached.posts, ...cached.pages, ...images].filter(({ key }) => !only.includes(key));
  const changed = await Promise.all(only.map((key) => files.stat(key)));
  return [
    ...unchanged.map(({ key, version }) => ({ key, version, size: 0 })),
    ...changed.flatMap((file) => file ?? []),
  ];
}

/** Lists the files, and reads those that the cache does not know in that version. Writes nothing. */
export async function takeSnapshot(site: Site, { full, only }: Scope = {}): Promise<Snapshot & { isCached: boolean }> {
  const { timeZone } = site.settings.schedule;
  const reader = readerOf(site);
  const cached = full ? undefined : await loadSnapshot(site);
  const listing = await listingOf(site, cached, only);
  const known = new Map<string, Entry>();
  if (cached) for (const entry of [...cached.posts, ...cached.pages]) known.set(entry.key, entry);

  const entries: Entry[] = [];
  const unread: Listed[] = [];
  for (const file of documentsIn(listing)) {
    const entry = known.get(file.key);
    if (entry?.version === file.version) entries.push(entry);
    else unread.push(file);
  }
  let held = 0;
  const read = async ({ key, size }: Listed) => {
    if (size > MAX_FILE_BYTES) throw new Error(`${key} is larger than 5 MB. Split it, or move it away.`);
    const entry: Entry | undefined = await readEntry(site, key);
    held += size;
    // A copy, since a string cut from the file keeps the whole file in memory.
    if (entry) entries.push(held > HELD_BYTES ? structuredClone({ ...entry, body: undefined }) : entry);
  };
  await pMap(unread, read, { concurrency: CONCURRENCY });

  entries.sort((a, b) => compare(a.date, b.date) || compare(a.time ?? "", b.time ?? "") || compare(a.key, b.key));
  const [posts, pages] = [entries.filter(({ date }) => date), entries.filter(({ date }) => !date)];
  refuseClashes(posts, []);
  refuseClashes(pages, RESERVED);
  const pictures = listing.filter(({ key }) => IMAGE.test(key) && !IGNORED.test(key));
  const images = Object.fromEntries(
    pictures.sort((a, b) => compare(a.key, b.key)).map((file) => [file.key, file.version]),
  );
  const isCached =
    unread.length === 0 && entries.length === known.size && JSON.stringify(images) === JSON.stringify(cached?.images);
  return { reader, today: localDate(site.now(), timeZone), posts, pages, images, isCached };
}

const readerOf = ({ settings }: Site) => shortHash(settings.schedule.timeZone + rendererFingerprint());

export async function loadSnapshot(site: Site): Promise<Snapshot | undefined> {
  const stored = await readCache<Snapshot>(site, "catalog");
  return stored?.reader === readerOf(site) ? stored : undefined;
}

export function saveSnapshot(site: Site, snapshot: Snapshot): Promise<void> {
  const inFeed = new Set(snapshot.posts.filter((post) => isPublished(post, snapshot.today)).slice(-FEED_POSTS));
  const lean = (entry: Entry) =>
    entry.body === undefined || inFeed.has(entry) ? entry : { ...entry, body: undefined };
  const { reader, today, images } = snapshot;
  return writeCache(site, "catalog", {
    reader,
    today,
    images,
    posts: snapshot.posts.map(lean),
    pages: snapshot.pages.map(lean),
  });
}
