// Reading and rendering is most of a large build, so on one machine a second thread takes its share of the files.

import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { setImmediate as letEventsIn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import pMap from "p-map";
import { packagePath } from "../../platform/package.js";
import type { Settings } from "../../platform/settings.js";
import { EVIDENCE_FOLDER } from "../../records/evidence-folder.js";
import type { Entry } from "./entry.js";
import { BrokenFileError } from "./errors.js";
import { type Reader, readEntry } from "./read-entry.js";
import { CONCURRENCY, type Site } from "./site.js";

/** With fewer files, starting the thread takes longer than it saves. */
const FILES_FOR_A_THREAD = 600;
/** A thread keeps prose in memory until it has this much. The rest is read again when its page is written. */
const MAX_CHARACTERS_KEPT = 60_000_000;

/** What came of one file. Neither field is set for one that has gone. */
export interface Reading {
  key: string;
  entry?: Entry;
  broken?: { text: string; looksPrivate: boolean };
}

/** What both threads work on. */
export interface Share {
  keys: string[];
  /** The index of the next key that nobody has taken, in memory that the threads share. */
  next: Int32Array;
}

export interface ThreadTask extends Share {
  dir: string;
  settings: Settings;
  slugsOfRuns: Set<string>;
}

/** The keys that this thread gets to before the other one does. */
export function* untakenIn({ keys, next }: Share): Generator<string> {
  for (let key = keys[Atomics.add(next, 0, 1)]; key !== undefined; key = keys[Atomics.add(next, 0, 1)]) yield key;
}

/** Gives a function that reads one file after another, for one thread. */
export function readingWith(reader: Reader): (key: string) => Promise<Reading> {
  let charactersKept = 0;
  return async (key) => {
    try {
      const entry: Entry | undefined = (await readEntry(reader, key))?.entry;
      charactersKept += entry?.prose?.length ?? 0;
      // A title that was cut from the file's text keeps all of that text in memory, unless it is copied.
      return {
        key,
        entry: entry && charactersKept > MAX_CHARACTERS_KEPT ? structuredClone({ ...entry, prose: undefined }) : entry,
      };
    } catch (error) {
      if (!(error instanceof BrokenFileError)) throw error;
      return { key, broken: { text: error.message, looksPrivate: error.looksPrivate } };
    }
  };
}

async function listSlugsOfRuns({ files }: Site): Promise<Set<string>> {
  const records = await files.list(EVIDENCE_FOLDER);
  return new Set(records.map(({ key }) => key.slice(EVIDENCE_FOLDER.length, -".json".length).normalize()));
}

/** The second thread hands over each file as it goes. All at once at the end, it would leave one core waiting. */
async function readInTwoThreads(reader: Reader, task: ThreadTask): Promise<Reading[]> {
  const readings: Reading[] = [];
  const thread = new Worker(packagePath("dist/cli/reading-thread.js"), { workerData: task, execArgv: [] });
  const threadIsDone = new Promise<void>((resolve, reject) => {
    thread.on("message", (reading?: Reading) => (reading ? readings.push(reading) : resolve())).on("error", reject);
  });
  async function readOwnShare() {
    const read = readingWith(reader);
    for (const key of untakenIn(task)) {
      readings.push(await read(key));
      await letEventsIn();
    }
  }
  await Promise.all([threadIsDone, readOwnShare()]);
  return readings;
}

/** In no particular order. */
export async function readMany(site: Site, keys: string[]): Promise<Reading[]> {
  const { files, settings, publicDir } = site;
  // A day's new post is known by its own format, so a daily run does not list these.
  let listed: Promise<Set<string>> | undefined;
  function slugsOfRuns() {
    listed ??= listSlugsOfRuns(site);
    return listed;
  }
  async function isFromRun(slugs: string[]) {
    const known = await slugsOfRuns();
    return slugs.some((slug) => known.has(slug));
  }

  const reader = { files, settings, isFromRun };
  const isWorthAThread = publicDir && keys.length >= FILES_FOR_A_THREAD && availableParallelism() > 1;
  if (!isWorthAThread) return pMap(keys, readingWith(reader), { concurrency: CONCURRENCY });
  const share = { keys, next: new Int32Array(new SharedArrayBuffer(4)) };
  const task = { ...share, dir: dirname(publicDir), settings, slugsOfRuns: await slugsOfRuns() };
  return readInTwoThreads(reader, task);
}
