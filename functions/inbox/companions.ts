// What a source's pictures and brief were when it was read, and whether they still are.
import { UnreadableFileError } from "../platform/errors.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { MAX_LINKS, readCompanion } from "./linked-pictures.js";
import { folderOf } from "./picture-files.js";
import { BRIEF_SUFFIX, listBelow, type Surroundings, surroundingsIn } from "./queue.js";

export interface Companions {
  /** The paths by which the source links to pictures, found or not. */
  links: string[];
  /** A hash of the files' versions, which a listing can confirm. Unset until they have been read. */
  versions?: string;
  /** A hash of their bytes. It stays the same when they are touched or moved. */
  sha256?: string;
}

interface Accompanied {
  key: string;
  companions?: Companions;
}

export type CompanionsNow = { kind: "same"; companions?: Companions } | { kind: "changed" };

const filesOf = (sourceKey: string, links: string[], { brief, pictures }: Surroundings) => [
  brief,
  ...links.map((link) => pictures.find(sourceKey, link)),
];

const versionsOf = (entries: (FileEntry | undefined)[]) =>
  sha256(JSON.stringify(entries.map((entry) => entry && [entry.version, entry.obstacle])));

export const lookAround = async (files: Files, sourceKey: string): Promise<Surroundings> =>
  surroundingsIn(await listBelow(files, folderOf(sourceKey)))(sourceKey);

/** Undefined for a source that has no brief and no links. */
export async function readCompanions(
  files: Files,
  sourceKey: string,
  allLinks: string[],
  around: Surroundings,
): Promise<Companions | undefined> {
  if (allLinks.length === 0 && !around.brief) return undefined;
  const links = allLinks.slice(0, MAX_LINKS);
  const entries = filesOf(sourceKey, links, around);
  const hashes: (string | undefined)[] = [];
  for (const entry of entries) {
    const bytes = await readCompanion(files, entry);
    hashes.push(bytes && sha256(bytes));
  }
  return { links, versions: versionsOf(entries), sha256: sha256(JSON.stringify(hashes)) };
}

export function haveSameVersions({ key, companions }: Accompanied, around: Surroundings): boolean {
  if (!companions) return !around.brief;
  // A source that could not be read was refused whatever is beside it.
  if (!companions.versions) return true;
  return companions.versions === versionsOf(filesOf(key, companions.links, around));
}

/** Merely touching them changes nothing but their versions. */
export async function companionsNow(files: Files, source: Accompanied): Promise<CompanionsNow> {
  const { key, companions } = source;
  if (!companions) return { kind: (await hasBrief(files, key)) ? "changed" : "same" };
  const entries = await listBelow(files, folderOf(key));
  const around = surroundingsIn(entries)(key);
  const isOutOfReach = entries.some((entry) => entry.obstacle && key.startsWith(entry.key));
  if (isOutOfReach || haveSameVersions(source, around)) return { kind: "same", companions };
  const now = await readCompanions(files, key, companions.links, around);
  return now?.sha256 === companions.sha256 ? { kind: "same", companions: now } : { kind: "changed" };
}

async function hasBrief(files: Files, sourceKey: string): Promise<boolean> {
  try {
    return (await files.stat(sourceKey + BRIEF_SUFFIX)) !== undefined;
  } catch (error) {
    // Its folder cannot be opened, so nothing can be said.
    if (error instanceof UnreadableFileError) return false;
    throw error;
  }
}
