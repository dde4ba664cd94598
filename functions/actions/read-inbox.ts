import { mayBeGrowing } from "../inbox/growing.js";
import { UnreadableFileError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { type Admissions, type Examined, examineSource } from "./examine-source.js";
import { VersionFinder } from "./find-versions.js";
import {
  CACHE_FOLDER,
  CRASHED,
  type KnownSources,
  MAX_ATTEMPTS,
  readCacheFile,
  recallKnown,
  saveKnown,
  stampOf,
  unlessReadOnly,
  type Waiting,
  writeCacheFile,
} from "./inbox-cache.js";

/** Names the file that is being read, because a reader that kills its process cannot say so afterwards. */
const ATTEMPT_KEY = `${CACHE_FOLDER}attempt.json`;

const STALLED_AFTER_MS = 90_000;
const SAVE_EVERY_MS = 5000;

interface Attempt {
  id: string;
  count: number;
}

export interface ReadOptions {
  /** No file is begun after this time, in epoch milliseconds. */
  until: number;
  admissions?: Admissions;
  onProgress?(done: number, total: number): void;
}

const idOf = (source: Waiting) => sha256(source.key + source.version);

async function unlessStalled<T>(work: Promise<T>): Promise<T | Examined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stalled = new Promise<Examined>((resolve) => {
    timer = setTimeout(() => resolve({ facts: { refusal: CRASHED } }), STALLED_AFTER_MS);
  });
  return Promise.race([work, stalled]).finally(() => clearTimeout(timer));
}

/**
 * Undefined if nothing can be said of the file now. A fault that passes gets a second try. One that stays is left for
 * the run that takes this file, so that it does not hold up the files before it.
 */
async function tryToExamine(platform: Platform, source: Waiting, admissions?: Admissions) {
  const examine = () => unlessStalled(examineSource(platform, source, admissions));
  return examine()
    .catch((error) => (error instanceof UnreadableFileError ? undefined : examine()))
    .catch(() => undefined);
}

/** A known file is opened again only if a new one closely resembles it, and then once. */
function finderFor(platform: Platform, waiting: Waiting[], known: KnownSources): VersionFinder {
  const finder = new VersionFinder();
  for (const source of waiting) {
    const facts = known.get(source.key)?.text;
    if (!facts) continue;
    let examined: Promise<Examined | undefined> | undefined;
    async function readText() {
      examined ??= tryToExamine(platform, source);
      return (await examined)?.text;
    }
    finder.add({ facts, readText });
  }
  return finder;
}

async function readUnknown(platform: Platform, waiting: Waiting[], known: KnownSources, options: ReadOptions) {
  const { files, now } = platform;
  const unknown = waiting.filter(({ key }) => !known.has(key));
  const unfinished = await readCacheFile<Attempt>(files, ATTEMPT_KEY);
  const attemptsAt = (source: Waiting) => (unfinished?.id === idOf(source) ? unfinished.count : 0);
  // The suspect goes first, before another attempt takes the place of its count.
  unknown.sort((a, b) => attemptsAt(b) - attemptsAt(a));
  const finder = finderFor(platform, waiting, known);
  let savedAt = now();

  for (const [index, source] of unknown.entries()) {
    if (now() >= options.until) break;
    options.onProgress?.(index, unknown.length);
    if (source.isWrittenInPlace && (await mayBeGrowing(platform, source.key))) continue;
    const stamp = stampOf(source);
    const attempts = attemptsAt(source);
    if (attempts >= MAX_ATTEMPTS) {
      known.set(source.key, { stamp, refusal: CRASHED });
    } else {
      await writeCacheFile(files, ATTEMPT_KEY, { id: idOf(source), count: attempts + 1 });
      const { facts, text } = (await tryToExamine(platform, source, options.admissions)) ?? {};
      if (facts?.text && text !== undefined) {
        facts.text.otherVersions = await finder.otherVersionsOf(text, facts.text);
        finder.add({ facts: facts.text, readText: async () => text });
      }
      if (facts) known.set(source.key, { ...facts, stamp });
    }
    if (attempts > 0 || now() - savedAt > SAVE_EVERY_MS) {
      await saveKnown(platform, known);
      savedAt = now();
    }
  }
  await unlessReadOnly(files.remove([ATTEMPT_KEY]));
}

/** Reads the files of which nothing is known yet, for as long as there is time, and gives all that is known then. */
export async function readInbox(platform: Platform, waiting: Waiting[], options: ReadOptions): Promise<KnownSources> {
  const { known, isOutdated } = await recallKnown(platform, waiting);
  const recalled = known.size;
  if (recalled < waiting.length && platform.now() < options.until) await readUnknown(platform, waiting, known, options);
  if (isOutdated || known.size > recalled) await saveKnown(platform, known);
  return known;
}
