import { setTimeout as sleep } from "node:timers/promises";
import { UnreadableFileError } from "../platform/errors.js";
import type { Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { MAX_BYTES } from "./read/limits.js";
import { freeNames } from "./source.js";

/**
 * Gives a function to call before each inbox file is stored, so that they queue in the order of the calls. Files of the
 * same time queue by name, so before a name that would jump ahead it waits for the clock: a second on S3, a tick on a disk.
 */
export function keepingOrder(onS3: boolean): (key: string) => Promise<void> {
  const clockTickMs = onS3 ? 1050 : 12;
  let previousKey: string | undefined;
  return async function waitForTurn(key) {
    // Before the first file, the inbox may hold any name.
    const wouldJumpAhead = previousKey === undefined || key < previousKey;
    if (wouldJumpAhead) await sleep(clockTickMs);
    previousKey = key;
  };
}

/** The files of one name in one folder: `index.md`, `index (2).md` and so on. */
interface Namesakes {
  untriedNames: Generator<string, never>;
  /** Of the files under the names that were tried. */
  hashes: Set<string>;
}

/** Undefined for a file that cannot be read, or is too large to be a source. */
async function hashAt(files: Files, key: string): Promise<string | undefined> {
  try {
    const entry = await files.stat(key);
    const file = entry && entry.size <= MAX_BYTES ? await files.get(key) : undefined;
    return file && sha256(file.body);
  } catch (error) {
    if (error instanceof UnreadableFileError) return undefined;
    throw error;
  }
}

/**
 * Gives a function that stores files in the order of its calls, each under the first free form of its name. No name is
 * tried twice. A file that a namesake already holds is not stored again, so an interrupted `add` can be repeated.
 */
export function startStoring(files: Files, onS3: boolean) {
  const waitForTurn = keepingOrder(onS3);
  const namesakesByKey = new Map<string, Namesakes>();

  return async function store(folder: string, name: string, bytes: Uint8Array): Promise<void> {
    const namesakes = namesakesByKey.get(folder + name) ?? { untriedNames: freeNames(name), hashes: new Set() };
    namesakesByKey.set(folder + name, namesakes);
    const hash = sha256(bytes);
    while (!namesakes.hashes.has(hash)) {
      const key = folder + namesakes.untriedNames.next().value;
      await waitForTurn(key);
      const isStored = await files.put(key, bytes, { ifVersion: null });
      const hashThere = isStored ? hash : await hashAt(files, key);
      if (hashThere) namesakes.hashes.add(hashThere);
    }
  };
}
