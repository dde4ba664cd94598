import { extname } from "node:path";
import { isRefusedWrite, UnmovableFileError, UnreadableFileError } from "../platform/errors.js";
import type { Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { companionsNow } from "./companions.js";
import { isInOwnFolder } from "./own-folder.js";
import { nameOf, REASON_SUFFIX } from "./queue.js";
import { findRenamed, lookAt, type Source, versionIfCopy } from "./source-now.js";
import { clearUpAfterMove, sendCompanionsAhead } from "./travel.js";

export type { Source };

/** The source's version now, or undefined if it is gone or holds something else. One that is out of reach keeps its own. */
export async function versionOfFile(files: Files, source: Source): Promise<string | undefined> {
  const now = await lookAt(files, source);
  if (now.kind === "out of reach") return source.version;
  return now.kind === "same" ? now.version : undefined;
}

/** The same, but also undefined if its brief or one of its pictures was changed, added or removed. */
export async function versionNow(files: Files, source: Source): Promise<string | undefined> {
  const version = await versionOfFile(files, source);
  return version && (await companionsNow(files, source)).kind !== "changed" ? version : undefined;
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

/** The keys to try for a source that moves to `place`. Its pictures and its brief are there before it. */
export async function* keysIn(
  files: Files,
  place: string,
  source: Source,
  names = namesFor(source),
): AsyncGenerator<string, never> {
  if (source.companions) return yield* sendCompanionsAhead(files, source, place, names.next().value);
  for (;;) yield place + names.next().value;
}

/** Takes from a moved source's old place what has gone with it. False if it has no folder of its own in `place`. */
export async function finishMove(files: Files, source: Source, place: string): Promise<boolean> {
  if (!source.companions) return false;
  return clearUpAfterMove(files, source, place, namesFor(source).next().value);
}

const isRefusedMove = (error: unknown) =>
  error instanceof UnmovableFileError || error instanceof UnreadableFileError || isRefusedWrite(error);

/** Whether an earlier try has made this move. */
async function isInDone(files: Files, source: Source): Promise<boolean> {
  if (source.companions) return finishMove(files, source, "done/");
  const names = namesFor(source);
  for (;;) {
    const entry = await files.stat(`done/${names.next().value}`);
    if (!entry) return false;
    if (await versionIfCopy(files, entry, source)) return true;
  }
}

/** False if the file changed at the last moment. */
async function moveUnderFreeName(files: Files, source: Source, version: string): Promise<boolean> {
  const keys = keysIn(files, "done/", source);
  for (;;) {
    const result = await files.move(source.key, (await keys.next()).value, version);
    if (result === "moved") await finishMove(files, source, "done/");
    if (result !== "taken") return result === "moved";
  }
}

async function leavesInbox(files: Files, source: Source): Promise<boolean> {
  const now = await lookAt(files, source);
  if (now.kind === "same") return moveUnderFreeName(files, source, now.version);
  if (now.kind === "out of reach") return false;
  // Whatever has its name then is new material.
  if (await isInDone(files, source)) return true;
  if (now.kind === "changed") return false;
  const [renamed] = await findRenamed(files, source);
  if (renamed) await moveUnderFreeName(files, renamed, renamed.version);
  return true;
}

/** Moves a used source to `done/`, also if it was renamed. It is left in the inbox if it was edited or cannot be moved. */
export async function moveToDone(files: Files, source: Source): Promise<"done" | "left in inbox"> {
  try {
    return (await leavesInbox(files, source)) ? "done" : "left in inbox";
  } catch (error) {
    if (isRefusedMove(error)) return "left in inbox";
    throw error;
  }
}

const MOVE_WHOLE_FOLDER =
  "\nAny pictures and brief of its own are in this folder. To put it back by hand, move the whole folder into inbox/.\n";

export async function writeReason(files: Files, key: string, reason: string): Promise<void> {
  const text = `${reason}\n${isInOwnFolder(key) ? MOVE_WHOLE_FOLDER : ""}`;
  await files.put(key + REASON_SUFFIX, text, { contentType: "text/plain; charset=utf-8" });
}

async function moveBesideReason(files: Files, source: Source, key: string, reason: string) {
  const taken = await files.stat(key);
  // The reason goes first, so that no crash leaves a source without one. A taken name may be our own, half moved.
  if (!taken) await writeReason(files, key, reason);
  // Someone else may have made the same move meanwhile, and then the reason is needed.
  async function removeLoneReason() {
    if (!(await files.stat(key))) await files.remove([key + REASON_SUFFIX]);
  }
  try {
    const result = await files.move(source.key, key, source.version);
    if (result === "moved" && taken) await writeReason(files, key, reason);
    if (result === "changed") await removeLoneReason();
    return result;
  } catch (error) {
    if (error instanceof UnmovableFileError) await removeLoneReason();
    throw error;
  }
}

/** Moves a source to `set-aside/`, beside its reason, and returns its new key. Throws UnmovableFileError. */
export async function setAside(files: Files, source: Source, reason: string): Promise<string | undefined> {
  const now = await lookAt(files, source);
  if (now.kind === "out of reach") throw new UnmovableFileError(source.key, "set-aside/");
  try {
    if (now.kind !== "same") {
      // An earlier try may have died after it had moved the source.
      await finishMove(files, source, "set-aside/");
      return undefined;
    }
    for await (const key of keysIn(files, "set-aside/", source)) {
      const result = await moveBesideReason(files, { ...source, version: now.version }, key, reason);
      if (result === "moved") await finishMove(files, source, "set-aside/");
      if (result !== "taken") return result === "moved" ? key : undefined;
    }
  } catch (cause) {
    throw isRefusedMove(cause) ? new UnmovableFileError(source.key, "set-aside/", { cause }) : cause;
  }
}

/** Why the source at this key was set aside. Empty if the reason is gone. */
export async function readReason(files: Files, key: string): Promise<string> {
  const reason = await files.get(key + REASON_SUFFIX);
  return new TextDecoder().decode(reason?.body).replace(MOVE_WHOLE_FOLDER, "");
}
