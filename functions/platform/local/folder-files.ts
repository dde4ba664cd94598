import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "../errors.js";
import type { FileEntry, Files, PutOptions, StoredFile } from "../seams.js";
import { writeThread } from "./write-thread.js";

/** Larger files are not read to see whether they are the same. A film may land in the inbox twice. */
const MAX_COMPARED = 32 * 2 ** 20;

const versionOf = (stat: fs.Stats) => `${stat.ino}-${stat.size}-${stat.mtimeMs}`;

function entryAt(path: string, key: string): FileEntry | undefined {
  const stat = fs.statSync(path, { throwIfNoEntry: false });
  return stat?.isFile() ? { key, version: versionOf(stat), modified: stat.mtimeMs, size: stat.size } : undefined;
}

/** Runs `action`, and gives undefined if it fails with one of the codes. */
export function unless<T>(codes: string[], action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (codes.includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/** Runs `action`, and gives false if it fails with one of the codes. */
export const succeeds = (codes: string[], action: () => void): boolean =>
  unless(codes, () => {
    action();
    return true;
  }) ?? false;

/** A hard link is the one portable way to give a file a name only if that name is free. */
const linked = (from: string, to: string) => succeeds(["EEXIST"], () => fs.linkSync(from, to));

export interface FolderOptions {
  /** Wait for the disk, for data that cannot be rebuilt after a power cut. */
  flush?: boolean;
  mode?: number;
  /** Called when a write has made a folder, before anything is put in it. */
  onNewFolder?(): void;
}

/** Files in a folder. Calls are synchronous: for many small files that is several times faster than the thread pool. */
export class FolderFiles implements Files {
  constructor(
    private readonly root: string,
    private readonly options: FolderOptions = { flush: true },
  ) {}

  private makeFolder(path: string): void {
    if (fs.mkdirSync(path, { recursive: true })) this.options.onNewFolder?.();
  }

  private path(key: string): string {
    if (/(^|\/)\.\.(\/|$)/.test(key)) throw new Error(`${key} is outside the site folder.`);
    return `${this.root}/${key}`;
  }

  async list(folder: string): Promise<FileEntry[]> {
    const entries: FileEntry[] = [];
    const walk = (prefix: string) => {
      const dir = this.path(prefix);
      for (const entry of unless(["ENOENT"], () => fs.readdirSync(dir, { withFileTypes: true })) ?? []) {
        const key = prefix + entry.name;
        if (entry.isDirectory()) walk(`${key}/`);
        // It belongs to this folder on this machine, and is nobody's content.
        else if (entry.name !== ".gitignore") {
          const file = entryAt(dir + entry.name, key);
          if (file) entries.push(file);
        }
      }
    };
    walk(folder);
    return entries;
  }

  async stat(key: string): Promise<FileEntry | undefined> {
    return unless(["ENOTDIR"], () => entryAt(this.path(key), key));
  }

  async get(key: string): Promise<StoredFile | undefined> {
    writeThread.count();
    return this.read(this.path(key));
  }

  private read(path: string): StoredFile | undefined {
    const file = unless(["ENOENT", "ENOTDIR"], () => fs.openSync(path, "r"));
    if (file === undefined) return undefined;
    try {
      const stat = fs.fstatSync(file);
      return stat.isFile() ? { version: versionOf(stat), body: fs.readFileSync(file) } : undefined;
    } finally {
      fs.closeSync(file);
    }
  }

  private holds(path: string, body: Uint8Array | string): boolean {
    const file = this.read(path);
    return file !== undefined && Buffer.from(body).equals(file.body);
  }

  private isAt(path: string, version: string): boolean {
    const stat = fs.statSync(path, { throwIfNoEntry: false });
    return stat !== undefined && versionOf(stat) === version;
  }

  async put(key: string, body: Uint8Array | string, { ifVersion, isCache }: PutOptions = {}): Promise<boolean> {
    const path = this.path(key);
    const folder = dirname(path);
    const partial = `${folder}/.${randomUUID()}.tmp`;
    const isBulk = !this.options.flush && !this.options.mode && ifVersion === undefined && typeof body === "string";
    if (isBulk && (await writeThread.write({ folder, partial, path, text: body }))) return true;
    this.makeFolder(folder);
    let renamed = false;
    try {
      // Naming the encoding lets Node write a string in one native call.
      fs.writeFileSync(partial, body, { encoding: "utf8", ...this.options, ...(isCache && { flush: false }) });
      if (ifVersion === null) return linked(partial, path) || this.holds(path, body);
      if (ifVersion !== undefined && !this.isAt(path, ifVersion)) return this.holds(path, body);
      fs.renameSync(partial, path);
      renamed = true;
      return true;
    } finally {
      if (!renamed) fs.rmSync(partial, { force: true });
    }
  }

  async move(from: string, to: string, version: string): Promise<"moved" | "taken" | "changed"> {
    const [source, target] = [this.path(from), this.path(to)];
    if (!this.isAt(source, version)) return "changed";
    this.makeFolder(dirname(target));
    const isSmall = (path: string) => fs.statSync(path).size <= MAX_COMPARED;
    const isCopy = () => isSmall(source) && isSmall(target) && this.holds(target, fs.readFileSync(source));
    if (fs.existsSync(target) && !isCopy()) return "taken";
    fs.renameSync(source, target);
    return "moved";
  }

  async remove(keys: string[]): Promise<void> {
    for (const key of keys) {
      fs.rmSync(this.path(key), { force: true });
      // S3 has no empty folders. Top-level ones stay, since people put things in them.
      for (let folder = dirname(key); folder.includes("/"); folder = dirname(folder)) {
        unless(["ENOTEMPTY", "EEXIST", "ENOENT"], () => fs.rmdirSync(this.path(folder)));
      }
    }
  }
}
