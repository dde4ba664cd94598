import { compareText } from "../../content/order.js";
import { pictureKey, pictureNamedBy } from "../../content/post-pictures.js";
import { localDate } from "../../platform/time.js";
import { listCorrected } from "../../records/corrected.js";
import { listRetractions } from "../../records/retraction.js";
import type { FileProblem } from "../target.js";
import { readCache, writeCache } from "./cache.js";
import { type Deployed, UNKNOWN } from "./deployed.js";
import { type Entry, isPublished } from "./entry.js";
import { rendererFingerprint } from "./fingerprint.js";
import { keepLive, listLiveFolders } from "./keep-live.js";
import { copiesIn, type HeldBack, passOver } from "./pass-over.js";
import { articleFoldersAmong, folderOf, REDIRECT_INPUTS } from "./paths.js";
import { readAgain } from "./read-entry.js";
import { imageVersionsIn, type ListedFile, listFolders, type OtherFile, readFolders } from "./read-folders.js";
import { shortHash } from "./short-hash.js";
import type { Site } from "./site.js";
import { assignSlugs } from "./slugs.js";

export const FEED_POSTS = 20;

/** What `posts/` and `pages/` held at one time. It is stored as the catalog, which Build hands to Deploy. */
export interface Snapshot {
  /** A hash of the code and the settings with which the files were read. */
  reader: string;
  today: string;
  /** Oldest first. */
  posts: Entry[];
  pages: Entry[];
  /** The version of each image, by key. */
  images: Record<string, string>;
  /** The files that are passed over or missing. */
  problems: FileProblem[];
  /** Absent in a catalog of an earlier release. */
  otherFiles?: OtherFile[];
  heldBack?: HeldBack;
}

export interface Scope {
  /** Read every post and write every file, whatever the caches say. */
  full?: boolean;
  /** The only posts that have changed, with their pictures, since the cache was found current. Nothing is listed then. */
  only?: string[];
  /** Remove the pages of missing files, however many they are. */
  prune?: boolean;
  /** The file that a run is publishing. It goes live even if the clock has moved back since its day was claimed. */
  claimed?: string;
}

const readerOf = ({ settings: { schedule, site } }: Site) =>
  shortHash([schedule.timeZone, site.url, site.oldUrlPattern, rendererFingerprint()].join());

const articlesIn = (snapshot?: Snapshot): Entry[] => (snapshot ? [...snapshot.posts, ...snapshot.pages] : []);

const ifReusable = (site: Site, stored?: Snapshot) => (stored?.reader === readerOf(site) ? stored : undefined);

/** The stored snapshot. One that was read by other code, or under other settings, counts as absent. */
export const loadSnapshot = async (site: Site): Promise<Snapshot | undefined> =>
  ifReusable(site, await readCache<Snapshot>(site, "catalog"));

/** Every deploy needs these. A large build does not keep all prose in memory, so some may have to be read again. */
async function proseOfFeed(site: Site, { posts, today }: Snapshot): Promise<Map<Entry, string | undefined>> {
  const inFeed = posts.filter((post) => isPublished(post, today)).slice(-FEED_POSTS);
  const readProse = async (post: Entry) => (post.kept ? undefined : (await readAgain(site, post))?.entry.prose);
  return new Map(await Promise.all(inFeed.map(async (post) => [post, post.prose ?? (await readProse(post))] as const)));
}

export async function saveSnapshot(site: Site, snapshot: Snapshot): Promise<void> {
  const { reader, today, images, problems, heldBack, otherFiles } = snapshot;
  const storedProse = await proseOfFeed(site, snapshot);
  function asStored(entry: Entry): Entry {
    const prose = storedProse.get(entry);
    return prose === entry.prose ? entry : { ...entry, prose };
  }
  const [posts, pages] = [snapshot.posts.map(asStored), snapshot.pages.map(asStored)];
  return writeCache<Snapshot>(site, "catalog", { reader, today, images, problems, heldBack, otherFiles, posts, pages });
}

/** What listing the folders would give, if only `changedKeys` differ from the cache. */
async function listFromCache({ files }: Site, cached: Snapshot, changedKeys: string[]): Promise<ListedFile[]> {
  const images = Object.entries(cached.images).map(([key, version]) => ({ key, version }));
  const material = (cached.heldBack?.material ?? []).map((key) => ({ key, version: "" }));
  const unchanged = [...articlesIn(cached), ...images, ...material, ...(cached.otherFiles ?? [])]
    .filter(({ key }) => !changedKeys.includes(key))
    // The size matters only for a file that has to be read.
    .map(({ key, version }) => ({ key, version, size: 0 }));
  const changed = await Promise.all(changedKeys.map((key) => files.stat(key)));
  return [...unchanged, ...changed.filter((file) => file !== undefined)];
}

/** A post's pictures are stored just before it, so a listing from the cache lacks them. */
async function picturesOfPosts({ files }: Site, posts: Entry[]): Promise<ListedFile[]> {
  const names = posts.flatMap(({ references = [] }) =>
    references.flatMap(({ address }) => pictureNamedBy(address) ?? []),
  );
  const pictures = await Promise.all(names.map((name) => files.stat(pictureKey(name))));
  return pictures.filter((file) => file !== undefined);
}

const oldestFirst = (a: Entry, b: Entry) =>
  compareText(a.date, b.date) || compareText(a.time ?? "", b.time ?? "") || compareText(a.key, b.key);

/** What the files say, and what the last build knew. It does not look at the public site. */
export async function readSources(site: Site, { full, only }: Scope = {}) {
  const [stored, retractions] = await Promise.all([readCache<Snapshot>(site, "catalog"), listRetractions(site.files)]);
  const cached = full ? undefined : ifReusable(site, stored);
  const listing = cached && only ? await listFromCache(site, cached, only) : await listFolders(site);
  const previous = articlesIn(stored);
  const heldBack = stored?.heldBack ?? { copies: {}, material: [] };
  const folders = await readFolders(site, listing, {
    previous,
    cached: articlesIn(cached),
    material: heldBack.material,
    otherFiles: stored?.otherFiles ?? [],
  });
  const changedPosts = folders.entries.filter(({ key }) => only?.includes(key));
  const newPictures = await picturesOfPosts(site, changedPosts);
  if (newPictures.length > 0) folders.images = imageVersionsIn([...listing, ...newPictures]);

  const hasSameArticles = folders.isAllFromCache && folders.entries.length === articlesIn(cached).length;
  const hasSameImages = JSON.stringify(folders.images) === JSON.stringify(cached?.images);
  const hasSameMaterial = folders.material.join() === heldBack.material.join();
  return { ...folders, retractions, previous, heldBack, isCached: hasSameArticles && hasSameImages && hasSameMaterial };
}

async function liveFoldersOf(site: Site, { digest, files }: Deployed): Promise<Set<string>> {
  if (digest === UNKNOWN) return listLiveFolders(site);
  return articleFoldersAmong(files.filter(([, inputs]) => !inputs.startsWith(REDIRECT_INPUTS)).map(([path]) => path));
}

/** The posts whose files lack a correction that was published. */
async function findUncorrected({ files }: Site, entries: Entry[]): Promise<FileProblem[]> {
  const corrected = await listCorrected(files);
  return entries.flatMap(({ key, slug, date, draft, corrections }) => {
    const latest = date && !draft ? corrected.get(slug) : undefined;
    if (!latest || latest.notes <= corrections.length) return [];
    return [{ kind: "uncorrected", key, text: `${key} (corrected in ${latest.key})` }];
  });
}

interface NewSnapshot extends Snapshot {
  /** True if the stored snapshot already has exactly these files. */
  isCached: boolean;
  /** The live articles whose files are gone, and which the next deploy removes. */
  leaving: Entry[];
}

/** Lists the files, and reads those that the cache does not have in their current version. Writes nothing. */
export async function takeSnapshot(site: Site, deployed: Deployed, scope: Scope = {}): Promise<NewSnapshot> {
  const today = localDate(site.now(), site.settings.schedule.timeZone);
  const [sources, liveFolders] = await Promise.all([readSources(site, scope), liveFoldersOf(site, deployed)]);
  const { unusable, retractions, previous, images, otherFiles } = sources;

  const withSlugs = await assignSlugs(site, sources.entries.sort(oldestFirst), { previous, retractions, liveFolders });
  const sorted = passOver(withSlugs, sources);
  const passedOver = sorted.passedOver.map(({ entry }) => entry);

  // A live post never turns into a future one.
  const accepted = sorted.accepted.map((entry) => {
    const isEarly = entry.date > today && (entry.key === scope.claimed || liveFolders.has(folderOf(entry)));
    return isEarly === Boolean(entry.isEarly) ? entry : { ...entry, isEarly };
  });
  const circumstances = { today, accepted, passedOver, unusable, retractions, previous, liveFolders };
  const live = await keepLive(site, { ...circumstances, prune: scope.prune });

  const entries = live.kept.length > 0 ? [...accepted, ...live.kept].sort(oldestFirst) : accepted;
  const uncorrected = await findUncorrected(site, accepted);
  const problems = [...unusable, ...sorted.passedOver.map(({ problem }) => problem), ...live.problems, ...uncorrected];
  return {
    reader: readerOf(site),
    today,
    posts: entries.filter(({ date }) => date !== ""),
    pages: entries.filter(({ date }) => date === ""),
    images,
    otherFiles,
    problems: problems.sort((a, b) => compareText(a.key, b.key)),
    heldBack: { copies: copiesIn(sorted), material: sources.material },
    leaving: live.leaving,
    // The catalog has no entry for a file with a problem, so it cannot stand in for a listing then.
    isCached: sources.isCached && problems.length === 0,
  };
}
