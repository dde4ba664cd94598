import { isDeepStrictEqual } from "node:util";
import { update } from "../platform/records.js";
import type { FileEntry, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";

/** It keeps the ledger entry small. Any further ones get their turn when these are gone. */
const MAX_STRAYS = 2000;

/** When a run first saw each picture or brief without a source. A file's own date may be years older. */
type FirstSeen = Record<string, number>;

type Stray = Pick<FileEntry, "key" | "version">;

const idOf = ({ key, version }: Stray) => sha256(key + version).slice(0, 12);

function change({ ledger }: Platform, changed: (firstSeen: FirstSeen) => FirstSeen) {
  return update<{ first_seen: FirstSeen }>(ledger, "publisher", "strays", (stored) => {
    const before = stored?.first_seen ?? {};
    const after = changed(before);
    return isDeepStrictEqual(before, after) ? undefined : { first_seen: after };
  });
}

/** Records that these are all the strays there are, and gives those that have been so for `milliseconds`. */
export async function strayFor(platform: Platform, strays: FileEntry[], milliseconds: number): Promise<FileEntry[]> {
  const now = platform.now();
  const ids = strays.slice(0, MAX_STRAYS).map(idOf);
  let firstSeen: FirstSeen = {};
  await change(platform, (before) => {
    firstSeen = Object.fromEntries(ids.map((id) => [id, before[id] ?? now]));
    return firstSeen;
  });
  return strays.filter((stray) => now - (firstSeen[idOf(stray)] ?? now) >= milliseconds);
}

/** One that is put back gets its full time again. */
export async function forgetStray(platform: Platform, stray: Stray): Promise<void> {
  await change(platform, ({ [idOf(stray)]: _forgotten, ...others }) => others);
}
