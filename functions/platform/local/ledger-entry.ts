import fs from "node:fs";
import { join } from "node:path";
import { decodeRecord } from "../records.js";
import { unless } from "./folder-files.js";

// An entry's folder normally holds one version. A copy that was laid over another holds several, and any folder may
// hold files that are not ours. Nothing here relies on empty files, which some tools do not copy.

export interface Stored<T> {
  value: T;
  expires_at?: number;
  /** The first release stored neither the key nor the time. */
  key?: string;
  /** Later than that of every version before it, even if the clock was set back. */
  written_at?: number;
}

export interface Version<T> {
  id: string;
  stored: Stored<T>;
}

export interface EntryFolder<T> {
  newest?: Version<T>;
  /** The name that the next version must take. */
  nextName: string;
  /** The files of writes that have begun and not taken effect. */
  proposals: string[];
  versionFiles: string[];
}

interface VersionFile {
  name: string;
  text: string;
  modified: number;
}

const VERSION = /^version-(\d+)\.json$/;
const PROPOSAL = /^proposal-[\da-f-]{36}\.tmp$/;
/** The first release kept `<uuid>.json`, and marked it as current with an empty `<uuid>.head`. */
const FIRST_RELEASE = /^[\da-f-]{36}\.(json|head)$/;

export const proposalName = (uuid: string): string => `proposal-${uuid}.tmp`;

function nextNameAfter(names: string[]): string {
  const numbers = names.map((name) => Number(VERSION.exec(name)?.[1] ?? 0));
  return `version-${Math.max(0, ...numbers) + 1}.json`;
}

/** A file with no head is a write that never took effect, unless the copy has lost all the heads. */
function firstReleaseVersions(names: string[]): string[] {
  const written = names.filter((name) => FIRST_RELEASE.test(name) && name.endsWith(".json"));
  const headed = written.filter((name) => names.includes(name.replace(/json$/, "head")));
  return headed.length > 0 ? headed : written;
}

function readVersionFile(dir: string, name: string): VersionFile {
  const path = join(dir, name);
  return { name, text: fs.readFileSync(path, "utf8"), modified: fs.statSync(path).mtimeMs };
}

function isWhole({ text }: VersionFile): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A copy that was interrupted leaves a file empty or cut off. That is an error only if nothing else is left. */
function usable(files: VersionFile[]): VersionFile[] {
  const whole = files.filter(isWhole);
  return whole.length > 0 ? whole : files.filter(({ text }) => text !== "");
}

function newestOf<T>(dir: string, files: VersionFile[]): Version<T> | undefined {
  const versions = usable(files).map(({ name, text, modified }) => {
    const stored = decodeRecord<Stored<T>>(text, join(dir, name));
    return { name, stored, modified, written: stored.written_at ?? 0 };
  });
  // The files' own times decide only between versions of the first release, since a copy may not keep them.
  versions.sort((a, b) => a.written - b.written || a.modified - b.modified || (a.name < b.name ? -1 : 1));
  const newest = versions.at(-1);
  return newest && { id: `${newest.name}@${newest.written}`, stored: newest.stored };
}

/** What an entry's folder holds now. Every process that sees the same files takes the same one for the newest. */
export function readEntryFolder<T>(dir: string): EntryFolder<T> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const names = unless(["ENOENT", "ENOTDIR"], () => fs.readdirSync(dir)) ?? [];
    const candidates = [...names.filter((name) => VERSION.test(name)), ...firstReleaseVersions(names)];
    const files = unless(["ENOENT"], () => candidates.map((name) => readVersionFile(dir, name)));
    // A writer has moved on since the listing.
    if (!files) continue;
    return {
      newest: newestOf<T>(dir, files),
      nextName: nextNameAfter(names),
      proposals: names.filter((name) => PROPOSAL.test(name)),
      versionFiles: names.filter((name) => VERSION.test(name) || FIRST_RELEASE.test(name)),
    };
  }
  throw new Error(`The ledger entry ${dir} is damaged. Remove that folder.`);
}
