import { createHash } from "node:crypto";
import type { FileEntry, Files } from "../platform/seams.js";

/** A larger file is streamed, since it may not fit into memory. */
const MAX_IN_MEMORY = 8 * 2 ** 20;

export const isStreamed = ({ size }: FileEntry): boolean => size > MAX_IN_MEMORY;

/** `taken`: the key holds other content, which stays. `gone`: the file was removed meanwhile. */
type CopyResult = "copied" | "taken" | "gone";

async function hashOf(files: Files, key: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of (await files.getStream(key)) ?? []) hash.update(chunk);
  return hash.digest("hex");
}

async function holdsTheSame(from: Files, to: Files, { key, size }: FileEntry): Promise<boolean> {
  if ((await to.stat(key))?.size !== size) return false;
  return (await hashOf(from, key)) === (await hashOf(to, key));
}

async function copyAsStream(from: Files, to: Files, entry: FileEntry): Promise<CopyResult> {
  const { key, size } = entry;
  if (!(await to.stat(key))) {
    const body = await from.getStream(key);
    if (!body) return "gone";
    if (await to.putStream(key, body, size).finally(() => body.destroy())) return "copied";
  }
  return (await holdsTheSame(from, to, entry)) ? "copied" : "taken";
}

/** Copies a file of any size and overwrites nothing. One that is there already with this content counts as copied. */
export async function copyFile(from: Files, to: Files, entry: FileEntry): Promise<CopyResult> {
  if (isStreamed(entry)) return copyAsStream(from, to, entry);
  const file = await from.get(entry.key);
  if (!file) return "gone";
  return (await to.put(entry.key, file.body, { ifVersion: null })) ? "copied" : "taken";
}
