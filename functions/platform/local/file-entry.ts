import fs from "node:fs";
import { basename, dirname } from "node:path";
import { codeOf, UnreadableFileError } from "../errors.js";
import type { Obstacle } from "../obstacles.js";
import type { FileEntry } from "../seams.js";

/** The errors that are about one file or folder. Others, such as too many open files, are about the process. */
const OBSTACLE_BY_CODE: Record<string, Obstacle> = {
  EACCES: "no permission",
  EPERM: "no permission",
  ELOOP: "broken link",
  EIO: "disk error",
  ESTALE: "disk error",
  ENOTCONN: "disk error",
  EHOSTDOWN: "disk error",
};

/** What Node shows in place of bytes that are not UTF-8. No file answers to such a name. */
const REPLACEMENT_CHARACTER = "\uFFFD";

export const versionOf = (stat: fs.Stats): string => `${stat.ino}-${stat.size}-${stat.mtimeMs}`;

export function isAt(path: string, version: string): boolean {
  const stat = fs.statSync(path, { throwIfNoEntry: false });
  return stat !== undefined && versionOf(stat) === version;
}

/** An UnreadableFileError if the error is about this key, and otherwise the error itself. */
export function asUnreadable(error: unknown, key: string): unknown {
  const obstacle = OBSTACLE_BY_CODE[codeOf(error) ?? ""];
  return obstacle ? new UnreadableFileError(key, obstacle, { cause: error }) : error;
}

export function obstacleEntry(key: string, obstacle: Obstacle): FileEntry {
  return { key, version: obstacle, modified: 0, size: 0, obstacle };
}

/** Why a name that its folder shows leads to nothing. Undefined if it is simply absent. */
export function obstacleOfMissing(path: string): Obstacle | undefined {
  if (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return "broken link";
  const mayBeMisread = basename(path).includes(REPLACEMENT_CHARACTER) && fs.existsSync(dirname(path));
  return mayBeMisread && fs.readdirSync(dirname(path)).includes(basename(path)) ? "name not UTF-8" : undefined;
}

/** A write sets both times alike. Tools that finish a copy by renaming it or by setting its date leave them apart. */
const isWrittenInPlace = ({ mtimeMs, ctimeMs }: fs.Stats) => mtimeMs === ctimeMs;

/** Dates a new file back by a millisecond, so that nobody waits for more of it. */
export function markAsWhole(path: string): void {
  const justBefore = new Date(fs.statSync(path).mtimeMs - 1);
  fs.utimesSync(path, justBefore, justBefore);
}

/** Undefined for a folder, and where there is nothing. */
export function entryAt(path: string, key: string): FileEntry | undefined {
  try {
    const stat = fs.statSync(path, { throwIfNoEntry: false });
    if (!stat) {
      const obstacle = obstacleOfMissing(path);
      return obstacle && obstacleEntry(key, obstacle);
    }
    if (stat.isDirectory()) return undefined;
    if (!stat.isFile()) return obstacleEntry(key, "not a file");
    const { mtimeMs: modified, size } = stat;
    return { key, version: versionOf(stat), modified, size, isWrittenInPlace: isWrittenInPlace(stat) };
  } catch (error) {
    if (codeOf(error) === "ENOTDIR") return undefined;
    if (codeOf(error) === "ELOOP") return obstacleEntry(key, "broken link");
    throw asUnreadable(error, key);
  }
}
