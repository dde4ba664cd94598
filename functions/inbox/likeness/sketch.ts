// Sketches are stored. One that is made in another way no longer meets the stored ones.
import { sha256 } from "../../platform/text.js";
import { headOf } from "./head.js";
import { MIN_LENGTH_RATIO } from "./revision.js";
import { isFigure, pairsIn, wordsOf } from "./words.js";

/** A few hundred bytes that stand for a text, and quote nothing of it. */
export interface Sketch {
  words: number;
  /** A hash of its title and period, if it has any. */
  head?: string;
  /** A hash of all its figures, if it has any. */
  figures?: string;
  /** The lowest hashes of its word pairs, in order and with spaces between. Like texts draw much the same sample. */
  sample: string;
}

const SAMPLE_SIZE = 40;
const HASH_LENGTH = 8;
/** Well below what any revision shares, since a sample may be unlucky. */
const MIN_SHARED = 0.15;

const shortHash = (text: string) => sha256(text).slice(0, HASH_LENGTH);
const hashOfAll = (words: string[]) => (words.length > 0 ? shortHash(words.join("\n")) : undefined);
const lowest = (hashes: string[]) => [...new Set(hashes)].sort().slice(0, SAMPLE_SIZE);

export function sketchOf(text: string): Sketch {
  const words = wordsOf(text);
  const { title, period } = headOf(text);
  const pairs = words.length === 1 ? words : [...new Set(pairsIn(words))];
  return {
    words: words.length,
    head: hashOfAll([...title, ...period]),
    figures: hashOfAll(words.filter(isFigure).sort()),
    sample: lowest(pairs.map(shortHash)).join(" "),
  };
}

const sampleOf = ({ sample }: Sketch) => (sample ? sample.split(" ") : []);

/** About what share of the two texts' word pairs is in both. */
function sharedBy(a: Sketch, b: Sketch): number {
  const inA = new Set(sampleOf(a));
  const inB = new Set(sampleOf(b));
  const sample = lowest([...inA, ...inB]);
  return sample.filter((hash) => inA.has(hash) && inB.has(hash)).length / Math.max(sample.length, 1);
}

/** False if the texts need not be read to know that neither is a revision of the other. */
export function mayBeAlike(a: Sketch, b: Sketch): boolean {
  const areOfOneSize = Math.min(a.words, b.words) >= MIN_LENGTH_RATIO * Math.max(a.words, b.words);
  return areOfOneSize && sharedBy(a, b) >= MIN_SHARED;
}

/** Higher for the likelier revision. Among the texts of one template, the head and the figures tell the most. */
export function closeness(a: Sketch, b: Sketch): number {
  const sameFields = (["head", "figures"] as const).filter((field) => a[field] && a[field] === b[field]);
  return sharedBy(a, b) + sameFields.length / 2;
}

/** Names to file a text under, best first. A revision is very likely to have one of the first few too. */
export const landmarksOf = (sketch: Sketch): string[] => [...(sketch.head ? [sketch.head] : []), ...sampleOf(sketch)];
