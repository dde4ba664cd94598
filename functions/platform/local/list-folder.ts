import fs from "node:fs";
import { codeOf, UnreadableFileError } from "../errors.js";
import type { Obstacle } from "../obstacles.js";
import type { FileEntry, ListOptions } from "../seams.js";
import { asUnreadable, entryAt, obstacleEntry, obstacleOfMissing } from "./file-entry.js";

function isAllowed(path: string, mode: number): boolean {
  try {
    fs.accessSync(path, mode);
    return true;
  } catch (error) {
    // A file that has just gone is no obstacle.
    return codeOf(error) === "ENOENT";
  }
}

/** Empty if there is no such folder. */
function namesIn(dir: string, key: string): fs.Dirent[] {
  try {
    return fs.readdirSync(dir, { withFileTypes: true });
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw asUnreadable(error, key);
    const obstacle = obstacleOfMissing(dir.replace(/\/+$/, ""));
    if (obstacle) throw new UnreadableFileError(key, obstacle);
    return [];
  }
}

function obstacleEntryFor(error: unknown): FileEntry {
  if (error instanceof UnreadableFileError) return obstacleEntry(error.key, error.obstacle);
  throw error;
}

function listedEntry(path: string, key: string, name: fs.Dirent): FileEntry | undefined {
  try {
    const entry = entryAt(path, key);
    // A link to a folder can lead anywhere, and in circles.
    const isLinkToFolder = !entry && name.isSymbolicLink() && fs.existsSync(path);
    return isLinkToFolder ? obstacleEntry(`${key}/`, "link") : entry;
  } catch (error) {
    return obstacleEntryFor(error);
  }
}

function accessObstacle(dir: string, name: fs.Dirent): Obstacle | undefined {
  // Moving a link would leave its file behind, and a link hides a folder such as Private that its file is in.
  if (name.isSymbolicLink()) return "link";
  if (!isAllowed(dir + name.name, fs.constants.R_OK)) return "no permission";
  return isAllowed(dir, fs.constants.W_OK) ? undefined : "read-only folder";
}

/** All that is below a folder, whose path and key both end in `/`. */
export function listFolder(path: string, key: string, { withClosedFolders, checkAccess }: ListOptions): FileEntry[] {
  const entries: FileEntry[] = [];

  function addFile(dir: string, prefix: string, name: fs.Dirent): void {
    const entry = listedEntry(dir + name.name, prefix + name.name, name);
    if (!entry) return;
    if (checkAccess) entry.obstacle ??= accessObstacle(dir, name);
    entries.push(entry);
  }

  function addFolder(dir: string, prefix: string): void {
    try {
      for (const name of namesIn(dir, prefix)) {
        if (name.isDirectory()) addFolder(`${dir}${name.name}/`, `${prefix}${name.name}/`);
        // It belongs to this folder on this machine, and is nobody's content.
        else if (name.name !== ".gitignore") addFile(dir, prefix, name);
      }
    } catch (error) {
      if (!withClosedFolders) throw error;
      entries.push(obstacleEntryFor(error));
    }
  }

  addFolder(path, key);
  return entries;
}
