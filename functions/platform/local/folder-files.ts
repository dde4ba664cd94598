import fs from "node:fs";
import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { codeOf, isRefusedWrite, UnmovableFileError, UnreadableFileError } from "../errors.js";
import type { FileEntry, Files, ListOptions, PutOptions, StoredFile } from "../seams.js";
import { asUnreadable, entryAt, isAt, markAsWhole, versionOf } from "./file-entry.js";
import { listFolder } from "./list-folder.js";
import { moveFile, partialBeside } from "./move-file.js";
import { writeThread } from "./write-thread.js";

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

/** A film may be too much for the other file system, which still has room for the day's work. */
const lacksRoom = (error: unknown) =>
  (error as NodeJS.ErrnoException).syscall === "copyfile" &&
  ["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? "");

/** The caller closes the descriptor. Undefined if there is no such file. */
function openFile(path: string, key: string): { descriptor: number; stat: fs.Stats } | undefined {
  // Without O_NONBLOCK, opening a pipe waits for a writer for ever.
  const flags = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;
  const descriptor = unless(["ENOENT", "ENOTDIR", "ENXIO"], () => fs.openSync(path, flags));
  if (descriptor !== undefined) {
    const stat = fs.fstatSync(descriptor);
    if (stat.isFile()) return { descriptor, stat };
    fs.closeSync(descriptor);
  }
  const obstacle = entryAt(path, key)?.obstacle;
  if (obstacle) throw new UnreadableFileError(key, obstacle);
  return undefined;
}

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

  async list(folder: string, options: ListOptions = {}): Promise<FileEntry[]> {
    return listFolder(this.path(folder), folder, options);
  }

  async stat(key: string): Promise<FileEntry | undefined> {
    return entryAt(this.path(key), key);
  }

  async get(key: string): Promise<StoredFile | undefined> {
    writeThread.count();
    return this.read(key);
  }

  private read(key: string): StoredFile | undefined {
    let file: ReturnType<typeof openFile>;
    try {
      file = openFile(this.path(key), key);
      return file && { version: versionOf(file.stat), body: fs.readFileSync(file.descriptor) };
    } catch (error) {
      throw asUnreadable(error, key);
    } finally {
      if (file) fs.closeSync(file.descriptor);
    }
  }

  async getStream(key: string): Promise<Readable | undefined> {
    const path = this.path(key);
    try {
      const file = openFile(path, key);
      return file && fs.createReadStream(path, { fd: file.descriptor, highWaterMark: 2 ** 20 });
    } catch (error) {
      throw asUnreadable(error, key);
    }
  }

  private holds(key: string, body: Uint8Array | string): boolean {
    try {
      const isSameSize = entryAt(this.path(key), key)?.size === Buffer.byteLength(body);
      const file = isSameSize ? this.read(key) : undefined;
      return file !== undefined && Buffer.from(body).equals(file.body);
    } catch (error) {
      if (error instanceof UnreadableFileError) return false;
      throw error;
    }
  }

  async put(key: string, body: Uint8Array | string, { ifVersion, isCache }: PutOptions = {}): Promise<boolean> {
    const path = this.path(key);
    const folder = dirname(path);
    const partial = partialBeside(path);
    const isBulk = !this.options.flush && !this.options.mode && ifVersion === undefined && typeof body === "string";
    if (isBulk && (await writeThread.write({ folder, partial, path, text: body }))) return true;
    this.makeFolder(folder);
    let renamed = false;
    try {
      // Naming the encoding lets Node write a string in one native call.
      fs.writeFileSync(partial, body, { encoding: "utf8", ...this.options, ...(isCache && { flush: false }) });
      if (this.options.flush) markAsWhole(partial);
      if (ifVersion === null) return linked(partial, path) || this.holds(key, body);
      if (ifVersion !== undefined && !isAt(path, ifVersion)) return this.holds(key, body);
      fs.renameSync(partial, path);
      renamed = true;
      return true;
    } finally {
      if (!renamed) fs.rmSync(partial, { force: true });
    }
  }

  async putStream(key: string, body: Readable): Promise<boolean> {
    const path = this.path(key);
    const partial = partialBeside(path);
    this.makeFolder(dirname(path));
    try {
      await pipeline(body, fs.createWriteStream(partial, this.options));
      markAsWhole(partial);
      return linked(partial, path);
    } finally {
      fs.rmSync(partial, { force: true });
    }
  }

  async move(from: string, to: string, version: string): Promise<"moved" | "taken" | "changed"> {
    const [source, target] = [this.path(from), this.path(to)];
    try {
      if (!isAt(source, version)) return "changed";
      this.makeFolder(dirname(target));
      return moveFile(source, target, version);
    } catch (cause) {
      // Someone else may have moved it first.
      if (codeOf(cause) === "ENOENT" && !fs.existsSync(source)) return "changed";
      throw isRefusedWrite(cause) || lacksRoom(cause) ? new UnmovableFileError(from, to, { cause }) : cause;
    }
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
