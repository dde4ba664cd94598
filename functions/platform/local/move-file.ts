import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "../errors.js";
import { isAt } from "./file-entry.js";

const CHUNK_BYTES = 2 ** 20;
/** Larger files are not read to see whether they are the same. A film may land in the inbox twice. */
const MAX_COMPARED = 32 * 2 ** 20;

/** A hidden name under which a file is written, until it is whole. */
export const partialBeside = (path: string): string => `${dirname(path)}/.${randomUUID()}.tmp`;

function withOpen<T>(path: string, use: (descriptor: number) => T): T {
  const descriptor = fs.openSync(path, "r");
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function nextChunk(descriptor: number): Buffer {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  return chunk.subarray(0, fs.readSync(descriptor, chunk));
}

function readAlike(first: number, second: number): boolean {
  for (;;) {
    const chunk = nextChunk(first);
    if (!chunk.equals(nextChunk(second))) return false;
    if (chunk.length === 0) return true;
  }
}

function isCopy(source: string, target: string, targetStat: fs.Stats): boolean {
  const { size, dev } = fs.statSync(source);
  if (!targetStat.isFile() || targetStat.size !== size) return false;
  // Only a move between file systems can have been left half done, and must know its own copy at any size.
  if (size > MAX_COMPARED && targetStat.dev === dev) return false;
  return withOpen(source, (first) => withOpen(target, (second) => readAlike(first, second)));
}

/** Gives `target` a whole copy that outlasts a power cut. False if the source changed meanwhile. */
function copyWhole(source: string, target: string, version: string): boolean {
  const partial = partialBeside(target);
  try {
    const { atime, mtime } = fs.statSync(source);
    fs.copyFileSync(source, partial);
    fs.utimesSync(partial, atime, mtime);
    withOpen(partial, fs.fsyncSync);
    if (!isAt(source, version)) return false;
    fs.renameSync(partial, target);
    withOpen(dirname(target), fs.fsyncSync);
    return true;
  } finally {
    fs.rmSync(partial, { force: true });
  }
}

/** A crash leaves the file in one place or in both, and the next try then meets its own copy. */
function copyAndDelete(source: string, target: string, version: string): "moved" | "changed" {
  if (!fs.existsSync(target) && !copyWhole(source, target, version)) return "changed";
  if (!isAt(source, version)) return "changed";
  fs.unlinkSync(source);
  return "moved";
}

/** `Files.move`, into a folder that exists. It may be on another file system. */
export function moveFile(source: string, target: string, version: string): "moved" | "taken" | "changed" {
  const existing = fs.lstatSync(target, { throwIfNoEntry: false });
  if (existing && !isCopy(source, target, existing)) return "taken";
  // Renaming does nothing at all if the copy is a hard link to the source.
  if (existing) return copyAndDelete(source, target, version);
  try {
    fs.renameSync(source, target);
    return "moved";
  } catch (error) {
    if (codeOf(error) === "EXDEV") return copyAndDelete(source, target, version);
    throw error;
  }
}
