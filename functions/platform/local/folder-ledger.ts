import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { decodeRecord, encodeRecord } from "../records.js";
import type { Ledger, LedgerEntry } from "../seams.js";
import { succeeds, unless } from "./folder-files.js";

interface Stored<T> {
  value: T;
  expires_at?: number;
}

// Colons are not allowed in file names on every system.
const fileName = (key: string) => encodeURIComponent(key).replace(/^\./, "%2E");

const renamed = (from: string, to: string) =>
  succeeds(["ENOENT", "ENOTEMPTY", "EEXIST"], () => fs.renameSync(from, to));

/**
 * A ledger in a folder. An entry is a folder with `<version>.json` and an empty `<version>.head`. A writer adds its
 * JSON and renames the head that it read, which only one process can do. No lock exists that a crash could leave behind.
 */
export class FolderLedger implements Ledger {
  constructor(
    private readonly root: string,
    private readonly now: () => number,
    private readonly onNewFolder?: () => void,
  ) {}

  private read<T>(dir: string): { stored: Stored<T>; version: string } | undefined {
    // A writer may move on between our two reads.
    for (let attempt = 0; attempt < 100; attempt++) {
      const names = unless(["ENOENT"], () => fs.readdirSync(dir));
      if (!names?.length) return undefined;
      const version = names.find((name) => name.endsWith(".head"))?.slice(0, -".head".length);
      const path = join(dir, `${version}.json`);
      const text = unless(["ENOENT"], () => fs.readFileSync(path, "utf8"));
      if (version && text !== undefined) return { stored: decodeRecord(text, path), version };
    }
    throw new Error(`The ledger entry ${dir} is damaged. Remove that folder.`);
  }

  private isExpired = ({ expires_at }: Stored<unknown>) => expires_at !== undefined && expires_at <= this.now();

  async get<T>(group: string, key: string): Promise<LedgerEntry<T> | undefined> {
    const entry = this.read<T>(join(this.root, fileName(group), fileName(key)));
    return entry && !this.isExpired(entry.stored) ? { value: entry.stored.value, version: entry.version } : undefined;
  }

  async put<T>(group: string, key: string, value: T, ifVersion: string | undefined, expiresAt?: number) {
    const dir = join(this.root, fileName(group), fileName(key));
    const existing = this.read(dir);
    const old = existing?.version;
    // To a reader an expired entry is absent, though its head still has to be replaced.
    const visibleVersion = existing && !this.isExpired(existing.stored) ? old : undefined;
    if (visibleVersion !== ifVersion) return false;

    const version = randomUUID();
    const home = old ? dir : join(this.root, fileName(group), `.${version}`);
    const data = join(home, `${version}.json`);
    let won = false;
    try {
      if (fs.mkdirSync(home, { recursive: true })) this.onNewFolder?.();
      fs.writeFileSync(data, encodeRecord({ value, expires_at: expiresAt }), { flush: true });
      if (!old) fs.writeFileSync(join(home, `${version}.head`), "");
      won = old ? renamed(join(dir, `${old}.head`), join(dir, `${version}.head`)) : renamed(home, dir);
      return won;
    } finally {
      if (old) fs.rmSync(won ? join(dir, `${old}.json`) : data, { force: true });
      else fs.rmSync(home, { recursive: true, force: true });
    }
  }

  async query<T>(group: string, limit = Number.POSITIVE_INFINITY) {
    const names = unless(["ENOENT"], () => fs.readdirSync(join(this.root, fileName(group)))) ?? [];
    const keys = names.filter((name) => !name.startsWith(".")).map(decodeURIComponent);
    const entries: { key: string; value: T }[] = [];
    for (const key of keys.sort().reverse()) {
      if (entries.length >= limit) break;
      const entry = await this.get<T>(group, key);
      if (entry) entries.push({ key, value: entry.value });
    }
    return entries;
  }
}
