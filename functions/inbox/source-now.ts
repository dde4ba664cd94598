import { UnreadableFileError } from "../platform/errors.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { type Companions, haveSameVersions } from "./companions.js";
import { listInbox, type QueuedSource } from "./queue.js";

/** A file in the inbox, as it was when it was picked. */
export interface Source extends Pick<FileEntry, "key" | "version" | "size"> {
  /** Of its bytes. Unset until it has been read. */
  sha256?: string;
  /** Unset if it has no brief, and links to no picture. */
  companions?: Companions;
}

/** What has become of a source. Merely touching it changes nothing. */
export type SourceNow =
  | { kind: "same"; version: string }
  | { kind: "changed"; entry: FileEntry }
  | { kind: "gone" }
  /** Nothing can be said of it, as when its drive is not mounted. */
  | { kind: "out of reach" };

/** The entry's version if it holds the source's bytes. */
export async function versionIfCopy(files: Files, entry: FileEntry, source: Source): Promise<string | undefined> {
  if (entry.size !== source.size || !source.sha256) return undefined;
  const file = await files.get(entry.key);
  return file && sha256(file.body) === source.sha256 ? file.version : undefined;
}

/** False too if the file cannot be read. */
export async function holdsBytes(files: Files, key: string, bytes: Uint8Array): Promise<boolean> {
  try {
    const file = (await files.stat(key))?.size === bytes.length ? await files.get(key) : undefined;
    return file !== undefined && Buffer.compare(file.body, bytes) === 0;
  } catch (error) {
    if (error instanceof UnreadableFileError) return false;
    throw error;
  }
}

/** Whether a placeholder stands for this file, or a folder above it cannot be opened. */
async function isBehindObstacle(files: Files, key: string): Promise<boolean> {
  const { passedOver } = await listInbox(files);
  return passedOver.some((entry) => (entry.key.endsWith("/") ? key.startsWith(entry.key) : key === entry.key));
}

async function compare(files: Files, source: Source): Promise<SourceNow> {
  const entry = await files.stat(source.key);
  if (!entry) return { kind: (await isBehindObstacle(files, source.key)) ? "out of reach" : "gone" };
  if (entry.obstacle) return { kind: "out of reach" };
  const isUntouched = entry.version === source.version && entry.size === source.size;
  const version = isUntouched ? entry.version : await versionIfCopy(files, entry, source);
  return version ? { kind: "same", version } : { kind: "changed", entry };
}

export async function lookAt(files: Files, source: Source): Promise<SourceNow> {
  try {
    return await compare(files, source);
  } catch (error) {
    if (error instanceof UnreadableFileError) return { kind: "out of reach" };
    throw error;
  }
}

/** The files in the queue that hold the source's bytes under another name. */
export async function findRenamed(files: Files, source: Source): Promise<Source[]> {
  const found: Source[] = [];
  for (const { key, size } of (await listInbox(files)).queue) {
    if (key === source.key || size !== source.size) continue;
    const now = await lookAt(files, { ...source, key, version: "" });
    if (now.kind === "same") found.push({ ...source, key, version: now.version });
  }
  return found;
}

/** The entry of this very version, whatever has become of its pictures and its brief. */
export const findInQueue = (queue: QueuedSource[], source: Source): QueuedSource | undefined =>
  queue.find(({ key, version }) => key === source.key && version === source.version);

/** Whether a listing shows the source, its pictures and its brief as they were read. That needs no right to read them. */
export function isInQueue(queue: QueuedSource[], source: Source): boolean {
  const entry = findInQueue(queue, source);
  return entry !== undefined && haveSameVersions(source, entry);
}
