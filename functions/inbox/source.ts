import { extname } from "node:path";
import type { FileEntry, Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { nameOf, REASON_SUFFIX } from "./queue.js";

/** A file in the inbox, as it was when it was picked. */
export interface Source extends Pick<FileEntry, "key" | "version" | "size"> {
  /** Of its bytes. Unset until it has been read. */
  sha256?: string;
}

/** The source's version now, or undefined if it is gone or holds something else. Merely touching it changes nothing. */
export async function versionNow(files: Files, source: Source): Promise<string | undefined> {
  const entry = await files.stat(source.key);
  if (entry?.size !== source.size) return undefined;
  if (entry.version === source.version) return entry.version;
  const file = source.sha256 ? await files.get(source.key) : undefined;
  return file && sha256(file.body) === source.sha256 ? file.version : undefined;
}

/** With a number and the reason's suffix added, a name of this length still fits a file system's 255 bytes. */
const MAX_NAME_BYTES = 230;
/** Anything longer after the last dot is part of the name. */
const MAX_EXTENSION = 12;
const LAST_IN_ORDER = 5;

/**
 * `name.md`, `name (2).md` and so on. After the fifth the numbers go on from `jumpTo`, so that a name in daily use does
 * not take ever more tries.
 */
export function* freeNames(name: string, jumpTo = LAST_IN_ORDER + 1): Generator<string, never> {
  const extension = extname(name).length <= MAX_EXTENSION ? extname(name) : "";
  const characters = [...name.slice(0, name.length - extension.length)];
  while (Buffer.byteLength(characters.join("") + extension) > MAX_NAME_BYTES) characters.pop();
  const stem = characters.join("");

  yield stem + extension;
  for (let copy = 2; copy <= LAST_IN_ORDER; copy++) yield `${stem} (${copy})${extension}`;
  for (let copy = jumpTo; ; copy++) yield `${stem} (${copy})${extension}`;
}

/** The names are the same for each try at one move, so that a half-moved source meets its own copy. */
function namesFor({ key, version }: Source): Generator<string, never> {
  const scatter = Number.parseInt(sha256(key + version).slice(0, 6), 16);
  return freeNames(nameOf(key), LAST_IN_ORDER + 1 + scatter);
}

/** Moves a used source to `done/`. One that was replaced meanwhile stays in the inbox. */
export async function moveToDone(files: Files, source: Source): Promise<void> {
  const version = await versionNow(files, source);
  if (!version) return;
  for (const name of namesFor(source)) {
    if ((await files.move(source.key, `done/${name}`, version)) !== "taken") return;
  }
}

export async function writeReason(files: Files, key: string, reason: string): Promise<void> {
  await files.put(key + REASON_SUFFIX, `${reason}\n`, { contentType: "text/plain; charset=utf-8" });
}

/** Moves a source to `set-aside/`, beside its reason, and returns its new key. */
export async function setAside(files: Files, source: Source, reason: string): Promise<string | undefined> {
  const version = await versionNow(files, source);
  if (!version) return undefined;
  const explain = (key: string) => writeReason(files, key, reason);
  for (const name of namesFor(source)) {
    const key = `set-aside/${name}`;
    const taken = await files.stat(key);
    // The reason goes first, so that no crash leaves a source without one. A taken name may be our own, half moved.
    if (!taken) await explain(key);
    const result = await files.move(source.key, key, version);
    if (result === "taken") continue;
    if (result === "moved" && taken) await explain(key);
    // Someone else may have made the same move meanwhile, and then the reason is needed.
    if (result === "changed" && !(await files.stat(key))) await files.remove([key + REASON_SUFFIX]);
    return result === "moved" ? key : undefined;
  }
}

/** Why the source at this key was set aside. Empty if the reason is gone. */
export async function readReason(files: Files, key: string): Promise<string> {
  const reason = await files.get(key + REASON_SUFFIX);
  return new TextDecoder().decode(reason?.body);
}
