import { isDeepStrictEqual } from "node:util";
import { update } from "../platform/records.js";
import type { FileEntry, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";

/** It keeps the ledger entry small. Any further ones get their turn when these are gone. */
const MAX_STRAYS = 2000;

/** When a run first saw each picture or brief without a source. A file's own date may be years older. */
type FirstSeen = Record<string, number>;

const idOf = ({ key, version }: FileEntry) => sha256(key + version).slice(0, 12);

/** Records that these are all the strays there are, and gives those that have been so for `milliseconds`. */
export async function strayFor(platform: Platform, strays: FileEntry[], milliseconds: number): Promise<FileEntry[]> {
  const now = platform.now();
  const ids = strays.slice(0, MAX_STRAYS).map(idOf);
  let firstSeen: FirstSeen = {};
  await update<{ first_seen: FirstSeen }>(platform.ledger, "publisher", "strays", (stored) => {
    const before = stored?.first_seen ?? {};
    firstSeen = Object.fromEntries(ids.map((id) => [id, before[id] ?? now]));
    return isDeepStrictEqual(before, firstSeen) ? undefined : { first_seen: firstSeen };
  });
  return strays.filter((stray) => now - (firstSeen[idOf(stray)] ?? now) >= milliseconds);
}
