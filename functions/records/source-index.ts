// Finds the used sources that a text resembles, in a few reads however many there are. Each source is filed under a
// few landmarks of its text, in one small file for each landmark.
import pMap from "p-map";
import { closeness, landmarksOf, mayBeAlike, type Sketch } from "../inbox/likeness/index.js";
import type { Origin } from "../inbox/origin.js";
import { getRecord, putRecord, untilWritten } from "../platform/records.js";
import type { Files } from "../platform/seams.js";

export interface IndexEntry {
  text_sha256: string;
  sketch: Sketch;
  origin?: Origin;
  /** True if it was split or joined. */
  isReshaped?: boolean;
}

interface Stored {
  /** The latest is first. */
  sources: IndexEntry[];
}

const LANDMARKS = 4;
/** A letterhead's words are a landmark of every letter. One that drops out is still filed under its others. */
const MAX_SOURCES = 200;
/** How many look-alikes are worth reading, where there are several. */
const MAX_LOOK_ALIKES = 2;
const AT_ONCE = 16;

const keyOf = (landmark: string) => `evidence/sources/index/${landmark}.json`;
const keysFor = (sketch: Sketch) => landmarksOf(sketch).slice(0, LANDMARKS).map(keyOf);

function addTo(files: Files, key: string, added: IndexEntry[]): Promise<void> {
  const hashes = new Set(added.map(({ text_sha256 }) => text_sha256));
  return untilWritten(key, async () => {
    const stored = await getRecord<Stored>(files, key);
    const others = stored?.value.sources.filter(({ text_sha256 }) => !hashes.has(text_sha256)) ?? [];
    const sources = [...added, ...others].slice(0, MAX_SOURCES);
    return putRecord(files, key, { sources }, { ifVersion: stored?.version ?? null });
  });
}

/** It can be repeated. */
export async function addToIndex(files: Files, entries: IndexEntry[]): Promise<void> {
  const byKey = new Map<string, IndexEntry[]>();
  for (const entry of entries) {
    for (const key of keysFor(entry.sketch)) byKey.set(key, [entry, ...(byKey.get(key) ?? [])]);
  }
  await pMap(byKey, ([key, added]) => addTo(files, key, added), { concurrency: AT_ONCE });
}

/** The likeliest first. Finding them and then reading each takes five reads at most. */
export async function findLookAlikes(
  files: Files,
  sketch: Sketch,
  mayCount: (entry: IndexEntry) => boolean,
): Promise<IndexEntry[]> {
  const found = new Map<string, IndexEntry>();
  async function lookIn(key: string): Promise<void> {
    for (const entry of (await getRecord<Stored>(files, key))?.value.sources ?? []) {
      if (mayCount(entry) && mayBeAlike(sketch, entry.sketch)) found.set(entry.text_sha256, entry);
    }
  }
  function closest(count: number): IndexEntry[] {
    const ranked = [...found.values()].map((entry) => ({ entry, rank: closeness(sketch, entry.sketch) }));
    ranked.sort((a, b) => b.rank - a.rank);
    return ranked.slice(0, count).map(({ entry }) => entry);
  }

  const keys = keysFor(sketch);
  for (const key of keys.slice(0, LANDMARKS - 1)) await lookIn(key);
  // In a crowd, a second text tells more than the last landmark would.
  if (found.size >= MAX_LOOK_ALIKES) return closest(MAX_LOOK_ALIKES);
  for (const key of keys.slice(LANDMARKS - 1)) await lookIn(key);
  return closest(1);
}
