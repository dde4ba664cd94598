import { setTimeout as sleep } from "node:timers/promises";
import { UnreadableFileError } from "../platform/errors.js";
import type { Files, PutOptions } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { ownFolders } from "./own-folder.js";
import { isPictureFile } from "./picture-files.js";
import { BRIEF_SUFFIX } from "./queue.js";
import { MAX_BYTES } from "./read/limits.js";
import { freeNames, setAside } from "./source.js";
import { holdsBytes } from "./source-now.js";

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
  /** The keys that were tried, by the hash of their files. */
  keys: Map<string, string>;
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

/** A file for the inbox, with what belongs to it. */
export interface Delivery {
  name: string;
  bytes: Uint8Array;
  brief?: string;
  /** Set if it needs a folder of its own. Each path is as seen from the file. */
  pictures?: { path: string; read(): Uint8Array }[];
}

export const storeBrief = (files: Files, sourceKey: string, brief: string, options?: PutOptions): Promise<boolean> =>
  files.put(sourceKey + BRIEF_SUFFIX, `${brief}\n`, { contentType: "text/plain; charset=utf-8", ...options });

/** The owner has changed or removed these since the file was first added. Ours may be the last copy. */
async function setOutdatedPicturesAside(files: Files, folder: string, { name, pictures = [] }: Delivery) {
  for (const entry of await files.list(folder)) {
    const path = entry.key.slice(folder.length);
    if (!isPictureFile(path) || isPictureFile(name)) continue;
    const present = pictures.find((picture) => picture.path === path);
    if (present && (await holdsBytes(files, entry.key, present.read()))) continue;
    await setAside(files, entry, `${name} was added again, with another picture in this one's place or with none.`);
  }
}

/**
 * Gives a function that stores files in the order of its calls, each under the first free form of its name, and gives
 * its key. No name is tried twice. A file that a namesake already holds is not stored again, so an interrupted `add` can be repeated.
 * Pictures and briefs are stored first, so that no run sees a source without them.
 */
export function startStoring(files: Files, onS3: boolean) {
  const waitForTurn = keepingOrder(onS3);
  const namesakesByKey = new Map<string, Namesakes>();

  /** The hash of what has the key afterwards. */
  async function storeIfFree(key: string, bytes: Uint8Array): Promise<string | undefined> {
    await waitForTurn(key);
    return (await files.put(key, bytes, { ifVersion: null })) ? sha256(bytes) : hashAt(files, key);
  }

  async function storeWithBrief(key: string, bytes: Uint8Array, brief: string): Promise<string | undefined> {
    if (await files.stat(key)) return hashAt(files, key);
    // A brief that is there already waits for another source.
    if (!(await storeBrief(files, key, brief, { ifVersion: null }))) return undefined;
    const hashThere = await storeIfFree(key, bytes);
    if (hashThere !== sha256(bytes)) await files.remove([key + BRIEF_SUFFIX]);
    return hashThere;
  }

  async function storeAmongOthers(folder: string, { name, bytes, brief }: Delivery): Promise<string> {
    const namesakes = namesakesByKey.get(folder + name) ?? { untriedNames: freeNames(name), keys: new Map() };
    namesakesByKey.set(folder + name, namesakes);
    const hash = sha256(bytes);
    for (;;) {
      const storedAt = namesakes.keys.get(hash);
      if (storedAt) return storedAt;
      const key = folder + namesakes.untriedNames.next().value;
      const hashThere = await (brief ? storeWithBrief(key, bytes, brief) : storeIfFree(key, bytes));
      if (hashThere) namesakes.keys.set(hashThere, key);
    }
  }

  /** The same file again goes to the same folder, and its pictures and its brief replace those that are there. */
  async function storeInOwnFolder(parent: string, delivery: Delivery): Promise<string> {
    const { name, bytes, brief, pictures = [] } = delivery;
    const hash = sha256(bytes);
    const storedName = freeNames(name).next().value;
    const folders = ownFolders(storedName, hash);
    for (;;) {
      const folder = folders.next().value;
      const key = parent + folder + storedName;
      const wasEdited = (await files.stat(key)) && (await hashAt(files, key)) !== hash;
      if (wasEdited) continue;
      await setOutdatedPicturesAside(files, parent + folder, delivery);
      for (const { path, read } of pictures) await files.put(parent + folder + path, read(), { ifVersion: null });
      if (brief) await storeBrief(files, key, brief);
      if ((await storeIfFree(key, bytes)) === hash) return key;
    }
  }

  return (folder: string, delivery: Delivery): Promise<string> =>
    delivery.pictures ? storeInOwnFolder(folder, delivery) : storeAmongOthers(folder, delivery);
}
