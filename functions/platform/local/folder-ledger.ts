import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { messageOf } from "../errors.js";
import { encodeRecord } from "../records.js";
import type { Ledger, LedgerEntry } from "../seams.js";
import { type FolderOptions, succeeds, unless } from "./folder-files.js";
import { proposalName, readEntryFolder, type Stored, type Version } from "./ledger-entry.js";

// Colons are not allowed in file names on every system.
const fileName = (key: string) => encodeURIComponent(key).replace(/^\./, "%2E");

/** Undefined for a name that no key gives, such as `.DS_Store` or `100%`. */
function keyNamed(name: string): string | undefined {
  try {
    const key = decodeURIComponent(name);
    return fileName(key) === name ? key : undefined;
  } catch {
    return undefined;
  }
}

function keysIn(dir: string): string[] {
  const names = unless(["ENOENT", "ENOTDIR"], () => fs.readdirSync(dir)) ?? [];
  return names.flatMap((name) => keyNamed(name) ?? []);
}

/** Makes a proposal the entry's newest version, unless another has replaced `replacedId` first. */
function commit(dir: string, proposal: string, replacedId: string | undefined): boolean {
  // This look comes after the proposal is written, so whoever writes later sees the proposal and removes it.
  const { newest, nextName, proposals, versionFiles } = readEntryFolder(dir);
  if (newest?.id !== replacedId) return false;
  const isWon = succeeds(["EEXIST", "ENOENT"], () => fs.linkSync(proposal, join(dir, nextName)));
  if (!isWon) return false;
  // Proposals go first. Removing a version frees its name, which a stalled writer could otherwise still take.
  for (const name of [...proposals, ...versionFiles]) fs.rmSync(join(dir, name), { force: true });
  return true;
}

/**
 * A ledger in a folder. An entry is a folder with a `version-<n>.json`. A writer prepares its file and links it under
 * the next number, which only one process can do. No lock exists that a crash or a copy could leave behind.
 */
export class FolderLedger implements Ledger {
  constructor(
    private readonly root: string,
    private readonly now: () => number,
    private readonly options: Pick<FolderOptions, "mode" | "onNewFolder"> = {},
  ) {}

  private folderOf(group: string, key: string): string {
    return join(this.root, fileName(group), fileName(key));
  }

  /** To a reader, an expired entry is absent. So is a folder that is a renamed copy of another key's. */
  private visible<T>(version: Version<T> | undefined, key: string): LedgerEntry<T> | undefined {
    if (!version) return undefined;
    const { value, expires_at, key: storedKey = key } = version.stored;
    const isExpired = expires_at !== undefined && expires_at <= this.now();
    return isExpired || storedKey !== key ? undefined : { value, version: version.id };
  }

  async get<T>(group: string, key: string): Promise<LedgerEntry<T> | undefined> {
    return this.visible(readEntryFolder<T>(this.folderOf(group, key)).newest, key);
  }

  async put<T>(group: string, key: string, value: T, ifVersion: string | undefined, expiresAt?: number) {
    const dir = this.folderOf(group, key);
    const replaced = readEntryFolder(dir).newest;
    if (this.visible(replaced, key)?.version !== ifVersion) return false;

    // A time, and not a count, so that a site which was restored outranks the later backups that it gave up.
    const writtenAt = Math.max(this.now(), (replaced?.stored.written_at ?? 0) + 1);
    const stored: Stored<T> = { value, expires_at: expiresAt, key, written_at: writtenAt };
    const proposal = join(dir, proposalName(randomUUID()));
    if (fs.mkdirSync(dir, { recursive: true })) this.options.onNewFolder?.();
    try {
      fs.writeFileSync(proposal, encodeRecord(stored), { flush: true, mode: this.options.mode });
      return commit(dir, proposal, replaced?.id);
    } finally {
      fs.rmSync(proposal, { force: true });
    }
  }

  async query<T>(group: string, limit = Number.POSITIVE_INFINITY) {
    const keys = keysIn(join(this.root, fileName(group)));
    const entries: { key: string; value: T }[] = [];
    for (const key of keys.sort().reverse()) {
      if (entries.length >= limit) break;
      const entry = await this.get<T>(group, key);
      if (entry) entries.push({ key, value: entry.value });
    }
    return entries;
  }

  /** What is wrong with each entry that cannot be read. */
  async faults(): Promise<string[]> {
    const faults: string[] = [];
    for (const group of keysIn(this.root)) {
      for (const key of keysIn(join(this.root, fileName(group)))) {
        await this.get(group, key).catch((error) => faults.push(messageOf(error)));
      }
    }
    return faults;
  }
}
