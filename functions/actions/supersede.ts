// Of several queued versions of one text, which is used.

import { areKin } from "../inbox/likeness/index.js";
import { nameOf } from "../inbox/queue.js";
import type { TextFacts, Waiting } from "./inbox-cache.js";

/** The ground that a release overrules. */
export const SUPERSEDED = "superseded";

/** A source that is usable, or that is marked as not for publication. */
export type Version = Waiting & { sha256?: string; text: TextFacts; isClaimed: boolean };

/** "notes (Ann's conflicted copy).md" or "notes.sync-conflict-20270104.md". */
const isConflictCopy = ({ key }: Version) => /conflict/i.test(nameOf(key));

const isReleased = ({ draft }: Version) => draft?.overruled?.includes(SUPERSEDED) === true;

/** An original can wait beside what was made of it, as after a crash. Neither is a version of the other. */
export function mayBeVersions(a: TextFacts, b: TextFacts): boolean {
  if (a.origin && b.origin) return !areKin(a.origin, b.origin);
  return !a.origin && !b.origin;
}

function preferredFirst(a: Version, b: Version): number {
  const byClaim = Number(b.isClaimed) - Number(a.isClaimed);
  const byTime = b.modified - a.modified;
  const byConflict = Number(isConflictCopy(a)) - Number(isConflictCopy(b));
  // Of files of the same time, `add` stores the later one under the later name.
  return byClaim || byTime || byConflict || (a.key < b.key ? 1 : -1);
}

/** A mere copy must not cost an article or its approval. So a file that has one takes the place of its newest copy. */
function withArticlesKept(ranked: Version[]): Version[] {
  const order = [...ranked];
  for (const written of ranked.filter(({ draft }) => draft && "article" in draft)) {
    const isMereCopy = (other: Version) => other.sha256 === written.sha256 && !other.brief && !other.isClaimed;
    const place = order.findIndex((other) => other === written || isMereCopy(other));
    order.splice(order.indexOf(written), 1);
    order.splice(place, 0, written);
  }
  return order;
}

/** For each text's hash, those of all its versions. A version of a version is one too. */
function familiesOf(versions: Version[]): Map<string, Set<string>> {
  const families = new Map(versions.map(({ text }) => [text.sha256, new Set([text.sha256])]));
  for (const { text } of versions) {
    for (const otherHash of text.otherVersions) {
      const own = families.get(text.sha256);
      const other = families.get(otherHash);
      if (!own || !other || own === other) continue;
      for (const hash of own) families.set(hash, other.add(hash));
    }
  }
  return families;
}

/**
 * Each source that gives way, with the one that it gives way to, the oldest first. That one is always kept.
 * A source that was released from this neither gives way nor makes another do so.
 */
export function findSuperseded(usable: Version[]): { older: Version; newer: Version }[] {
  const rivals = usable.filter((version) => !isReleased(version));
  const ranked = withArticlesKept(rivals.sort(preferredFirst));
  const families = familiesOf(ranked);
  const kept = new Map([...families.values()].map((family): [unknown, Version[]] => [family, []]));
  const pairs: { older: Version; newer: Version }[] = [];
  for (const version of ranked) {
    const keptOfFamily = kept.get(families.get(version.text.sha256)) ?? [];
    const newer = keptOfFamily.find(({ text }) => mayBeVersions(text, version.text));
    if (newer) pairs.push({ older: version, newer });
    else keptOfFamily.push(version);
  }
  return pairs.reverse();
}

/** The sources that will repeat a post by their turn, since another version was released and goes first. */
export function findOvertaken(usable: Version[]): { overtaken: Version; released: Version }[] {
  const allReleased = usable.filter(isReleased);
  if (allReleased.length === 0) return [];
  const families = familiesOf(usable);
  const areVersions = (a: TextFacts, b: TextFacts) => families.get(a.sha256)?.has(b.sha256) && mayBeVersions(a, b);
  return usable.flatMap((overtaken) => {
    // One that has a draft may be ahead of it.
    const released = !overtaken.draft && allReleased.find(({ text }) => areVersions(text, overtaken.text));
    return released ? [{ overtaken, released }] : [];
  });
}

/** It quotes nothing of either. */
export function supersededSummary(older: Version, newer: Version): string {
  if (older.text.sha256 === newer.text.sha256) return `It is a duplicate of ${newer.key}, which is used instead.`;
  if (newer.isClaimed) return `It is mostly the same as ${newer.key}, which is being published already.`;
  return `It is superseded by ${newer.key}, a newer version of the same text.`;
}
