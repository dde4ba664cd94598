// What reading each queued file has shown. It holds no text of a source, and it can be deleted: the files are then
// read again. No article is published and no source is set aside on its word alone.

import type { Sketch } from "../inbox/likeness/index.js";
import type { Origin } from "../inbox/origin.js";
import type { QueuedSource } from "../inbox/queue.js";
import { findInQueue } from "../inbox/source-now.js";
import { isRefusedWrite, UnreadableFileError } from "../platform/errors.js";
import type { Files, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { SavedDraft } from "../records/draft.js";
import { SCREENING } from "./admit.js";

/** Raise it when a reader gives other text, or when a sketch or anything else in the cache changes its meaning. */
const READING = 1;

export const CACHE_FOLDER = ".dawnpost/inbox/";
const CACHE_KEY = `${CACHE_FOLDER}sources.json`;

/** One attempt at reading a file may have ended for another reason, such as Ctrl-C. */
export const MAX_ATTEMPTS = 2;
export const CRASHED = "Reading it crashed or timed out. Save it as plain text or Markdown.";

/** A queued file, with the draft that has been begun for it. */
export type Waiting = QueuedSource & { draft?: SavedDraft };

export interface TextFacts {
  sha256: string;
  words: number;
  sketch: Sketch;
  origin?: Origin;
  /** The hashes of its nearest other versions, among the texts that were known before it. */
  otherVersions: string[];
}

export interface Facts {
  /** Of the file's bytes. */
  sha256?: string;
  /** Why it cannot be used. It quotes nothing of the source. */
  refusal?: string;
  /** True if only a review can let it through. */
  needsReview?: boolean;
  /** True if it is marked as not for publication. That also withdraws its earlier versions. */
  isMarked?: boolean;
  /** Unset if it was refused, other than for a mark. */
  text?: TextFacts;
}

/** By key. */
export type KnownSources = Map<string, Facts & { stamp: string }>;

export function withDrafts(queue: QueuedSource[], drafts: SavedDraft[]): Waiting[] {
  const current = drafts.filter(({ source }) => findInQueue(queue, source));
  const byKey = new Map(current.map((draft) => [draft.source.key, draft]));
  return queue.map((source) => ({ ...source, draft: byKey.get(source.key) }));
}

/** Changes with the file, its brief and a release. */
export const stampOf = ({ version, brief, draft }: Waiting): string =>
  JSON.stringify([version, brief?.version, draft?.overruled]);

/** Changes with whatever bears on every file's verdict. */
function rulesOf({ settings: { privacy, site, writer } }: Platform): string {
  return sha256(JSON.stringify([READING, SCREENING, privacy, site, writer.model === "verbatim"]));
}

/** A file that is damaged or out of reach counts as absent. */
export async function readCacheFile<T>(files: Files, key: string): Promise<T | undefined> {
  try {
    const file = await files.get(key);
    return (file && JSON.parse(Buffer.from(file.body).toString())) ?? undefined;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof UnreadableFileError) return undefined;
    throw error;
  }
}

/** Someone who may only read the site can still look at its queue. */
export async function unlessReadOnly(write: Promise<unknown>): Promise<void> {
  try {
    await write;
  } catch (error) {
    if (!isRefusedWrite(error)) throw error;
  }
}

export const writeCacheFile = (files: Files, key: string, value: object): Promise<void> =>
  unlessReadOnly(files.put(key, JSON.stringify(value), { contentType: "application/json", isCache: true }));

export const saveKnown = (platform: Platform, known: KnownSources): Promise<void> =>
  writeCacheFile(platform.files, CACHE_KEY, { rules: rulesOf(platform), sources: Object.fromEntries(known) });

/** For when the archive has changed in a way that the queue does not show, as when done/ has been indexed. */
export const forgetKnown = (files: Files): Promise<void> => files.remove([CACHE_KEY]);

/** What still holds of the files that wait. `isOutdated` is true if the stored cache holds more than that. */
export async function recallKnown(platform: Platform, waiting: Waiting[]) {
  const stored = await readCacheFile<{ rules: string; sources: object }>(platform.files, CACHE_KEY);
  const all: KnownSources = new Map(stored?.rules === rulesOf(platform) ? Object.entries(stored.sources) : []);
  const stamps = new Map(waiting.map((source) => [source.key, stampOf(source)]));

  // A text that has left the queue may have become a post, which its copies and its other versions would repeat.
  const left = [...all].flatMap(([key, { stamp, text }]) => (stamps.get(key) !== stamp && text) || []);
  const leftHashes = new Set(left.map((text) => text.sha256));
  const versionsOfLeft = new Set(left.flatMap((text) => [text.sha256, ...text.otherVersions]));
  const mayRepeatPost = (text: TextFacts) =>
    versionsOfLeft.has(text.sha256) || text.otherVersions.some((hash) => leftHashes.has(hash));

  const known: KnownSources = new Map(
    [...all].filter(([key, { stamp, text }]) => stamps.get(key) === stamp && !(text && mayRepeatPost(text))),
  );
  return { known, isOutdated: known.size < all.size };
}
