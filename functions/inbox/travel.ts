// How pictures and a brief go with their source: they are copied, then the source moves, and then the originals are
// removed. So wherever a crash leaves the source, they are beside it.
import { isRefusedWrite } from "../platform/errors.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { readCompanion } from "./linked-pictures.js";
import { ownFolders } from "./own-folder.js";
import { folderOf, isPictureFile } from "./picture-files.js";
import {
  BRIEF_SUFFIX,
  isCompanion,
  isSource,
  listBelow,
  nameOf,
  REASON_SUFFIX,
  type Surroundings,
  surroundingsIn,
} from "./queue.js";
import { holdsBytes, type Source } from "./source-now.js";
import { withoutLinked } from "./unclaimed.js";

/** A source's files, by their paths in its new folder, where it is called `name`. */
function luggageOf({ key, companions }: Source, name: string, { brief, pictures }: Surroundings) {
  const luggage = new Map<string, FileEntry>(brief && [[name + BRIEF_SUFFIX, brief]]);
  for (const link of companions?.links ?? []) {
    const picture = pictures.find(key, link);
    if (picture) luggage.set(picture.key.slice(folderOf(key).length), picture);
  }
  return luggage;
}

const foldersFor = (source: Source, name: string) =>
  ownFolders(name, source.sha256 ?? sha256(source.key + source.version));

/** At the top of set-aside/, pictures came from anywhere, and so did a brief that has a reason of its own. */
export async function listAround(files: Files, sourceKey: string): Promise<FileEntry[]> {
  const entries = await listBelow(files, folderOf(sourceKey));
  if (folderOf(sourceKey) !== "set-aside/") return entries;
  const keys = new Set(entries.map(({ key }) => key));
  return entries.filter(({ key }) => !isPictureFile(key) && !keys.has(key + REASON_SUFFIX));
}

/** False if the folder holds other companions, as of an earlier time when the same source came this way. */
async function copyInto(files: Files, folder: string, luggage: Map<string, FileEntry>): Promise<boolean> {
  const present = (await listBelow(files, folder)).filter(({ key }) => isCompanion(key) && isSource(nameOf(key)));
  const carried = new Set([...luggage.keys()].map((path) => folder + path));
  if (present.some(({ key }) => !carried.has(key))) return false;
  const presentKeys = new Set(present.map(({ key }) => key));
  // Nothing is written before all that is there has been compared.
  const isPresent = ([path]: [string, FileEntry]) => presentKeys.has(folder + path);
  const presentFirst = [...luggage].sort((a, b) => Number(isPresent(b)) - Number(isPresent(a)));
  for (const [path, entry] of presentFirst) {
    const bytes = await readCompanion(files, entry);
    if (bytes && !(await files.put(folder + path, bytes, { ifVersion: null }))) return false;
  }
  return true;
}

/** Copies a source's companions to a folder of its own in `place`, and yields the key that it is to have there. */
export async function* sendCompanionsAhead(
  files: Files,
  source: Source,
  place: string,
  name: string,
): AsyncGenerator<string, never> {
  const luggage = luggageOf(source, name, surroundingsIn(await listAround(files, source.key))(source.key));
  const folders = foldersFor(source, name);
  for (;;) {
    const folder = place + folders.next().value;
    if (await copyInto(files, folder, luggage)) yield folder + name;
  }
}

/** The folders of its own in `place` that hold the source. */
async function foldersHolding(files: Files, source: Source, place: string, name: string): Promise<string[]> {
  const holding: string[] = [];
  for (const folder of foldersFor(source, name)) {
    const entries = await listBelow(files, place + folder);
    if (entries.length === 0) break;
    const key = place + folder + name;
    if (entries.some((entry) => entry.key === key && entry.size === source.size)) holding.push(place + folder);
  }
  return holding;
}

async function removeIfCopied(files: Files, original: FileEntry, copies: string[]): Promise<void> {
  const bytes = await readCompanion(files, original);
  for (const copy of copies) {
    if (!bytes || !(await holdsBytes(files, copy, bytes))) continue;
    return files.remove([original.key]).catch((error) => {
      // The source has moved all the same. What stays is reported as any file is that cannot be moved.
      if (!isRefusedWrite(error)) throw error;
    });
  }
}

/** Removes the originals that have a copy and that no other source links to. False if the source is not in `place`. */
export async function clearUpAfterMove(files: Files, source: Source, place: string, name: string): Promise<boolean> {
  const folders = await foldersHolding(files, source, place, name);
  if (folders.length === 0) return false;

  const isFromInbox = source.key.startsWith("inbox/");
  const entries = isFromInbox ? await listBelow(files, "inbox/") : await listAround(files, source.key);
  // As if it were still there, so that no note further up takes its pictures for its own.
  const around = surroundingsIn([...entries, { ...source, modified: 0 }])(source.key);
  const luggage = luggageOf(source, name, around);
  const others = entries.filter(({ key }) => isSource(key));
  const pictures = [...luggage.values()].filter(({ key }) => isPictureFile(key));
  const unshared = new Set(await withoutLinked(files, pictures, others, around.pictures));
  for (const [path, entry] of luggage) {
    const copies = folders.map((folder) => folder + path);
    if (entry === around.brief || unshared.has(entry)) await removeIfCopied(files, entry, copies);
  }
  return true;
}
