import { closeness, isRevision, landmarksOf, mayBeAlike } from "../inbox/likeness/index.js";
import type { TextFacts } from "./inbox-cache.js";
import { mayBeVersions } from "./supersede.js";

/** Many texts of one template all look alike from afar. These keep the work for each new text small. */
const MAX_SKETCHES_COMPARED = 20;
const MAX_TEXTS_COMPARED = 5;

interface Filed {
  facts: TextFacts;
  /** Undefined if it can no longer be read. */
  readText(): Promise<string | undefined>;
}

/** Finds the other versions of a text among many, without holding it against each. */
export class VersionFinder {
  private readonly byLandmark = new Map<string, Filed[]>();
  private readonly hashes = new Set<string>();

  add(filed: Filed): void {
    if (this.hashes.has(filed.facts.sha256)) return;
    this.hashes.add(filed.facts.sha256);
    for (const landmark of landmarksOf(filed.facts.sketch)) {
      const others = this.byLandmark.get(landmark);
      if (others) others.push(filed);
      else this.byLandmark.set(landmark, [filed]);
    }
  }

  private likeliest(facts: TextFacts): Filed[] {
    const scores = new Map<Filed, number>();
    for (const landmark of landmarksOf(facts.sketch)) {
      const sharers = this.byLandmark.get(landmark) ?? [];
      // What few texts share says more than a letterhead does.
      for (const filed of sharers) scores.set(filed, (scores.get(filed) ?? 0) + 1 / sharers.length);
    }
    return [...scores]
      .filter(([other]) => other.facts.sha256 !== facts.sha256 && mayBeVersions(facts, other.facts))
      .sort(([, a], [, b]) => b - a)
      .slice(0, MAX_SKETCHES_COMPARED)
      .filter(([other]) => mayBeAlike(facts.sketch, other.facts.sketch))
      .map(([other]) => ({ other, score: closeness(facts.sketch, other.facts.sketch) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_TEXTS_COMPARED)
      .map(({ other }) => other);
  }

  /** The hashes of the nearest ones. A sketch only rules out: to be sure takes both texts. */
  async otherVersionsOf(text: string, facts: TextFacts): Promise<string[]> {
    const found: string[] = [];
    for (const other of this.likeliest(facts)) {
      const otherText = await other.readText();
      if (otherText !== undefined && isRevision(otherText, text)) found.push(other.facts.sha256);
    }
    return found;
  }
}
