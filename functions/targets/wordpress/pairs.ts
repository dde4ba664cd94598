// Tells which block of one version of a post is which block of another.

import { blocksOf } from "../page-text.js";
import { pictureIn } from "./tokens.js";

/** The share of three-letter runs that two blocks must have in common to be versions of one. */
const MIN_LIKENESS = 0.5;
/** Past this many comparisons, a post counts as rewritten. */
const MAX_COMPARISONS = 250_000;

const PICTURE_BLOCK = /^(?:<!--.*?-->\s*)?<figure[^<>]*>(?:<a[^<>]*>)?(<img[^<>]*>)/s;

export const textIn = (html: string): string =>
  blocksOf(html)
    .map(({ text }) => text)
    .join("");

/** A picture stays the same block whatever its caption says. */
function identityOf(html: string): { identity: string; isText: boolean } {
  const [, image] = PICTURE_BLOCK.exec(html) ?? [];
  if (image) return { identity: `<img ${pictureIn(image)}>`, isText: false };
  const text = textIn(html);
  return text ? { identity: text, isText: true } : { identity: /<\w+/.exec(html)?.[0] ?? "", isText: false };
}

function runsIn(text: string): Set<string> {
  return new Set(Array.from({ length: Math.max(1, text.length - 2) }, (_, start) => text.slice(start, start + 3)));
}

function likenessOf(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((run) => b.has(run)).length;
  return (2 * shared) / (a.size + b.size);
}

/** By the index of a block in `from`, that of its version in `to`. Equal blocks pair first, and then the most alike. */
export function pairUp(from: string[], to: string[]): Map<number, number> {
  const described = (blocks: string[]) => blocks.map((html, index) => ({ index, ...identityOf(html) }));
  const pairs = new Map<number, number>();
  const unpairedTo = described(to);
  const unpairedFrom = described(from).filter(({ index, identity }) => {
    const position = unpairedTo.findIndex((other) => other.identity === identity);
    const [same] = position < 0 ? [] : unpairedTo.splice(position, 1);
    if (same) pairs.set(index, same.index);
    return !same;
  });
  if (unpairedFrom.length * unpairedTo.length > MAX_COMPARISONS) return pairs;

  const withRuns = (blocks: typeof unpairedTo) =>
    blocks.filter(({ isText }) => isText).map(({ index, identity }) => ({ index, runs: runsIn(identity) }));
  const others = withRuns(unpairedTo);
  const candidates = withRuns(unpairedFrom)
    .flatMap((one) =>
      others.map((other) => ({ from: one.index, to: other.index, likeness: likenessOf(one.runs, other.runs) })),
    )
    .filter(({ likeness }) => likeness >= MIN_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness);
  const taken = new Set<number>();
  for (const candidate of candidates) {
    if (pairs.has(candidate.from) || taken.has(candidate.to)) continue;
    pairs.set(candidate.from, candidate.to);
    taken.add(candidate.to);
  }
  return pairs;
}

/** Blocks of one version that stand where blocks of another stood, with no pair among them. */
export interface Gap {
  from: number[];
  to: number[];
}

/** `pairs` are those of `pairUp`. A gap is known by the pair before it. */
export function gapsBetween(pairs: Map<number, number>, fromCount: number, toCount: number): Gap[] {
  const pairedTo = new Set(pairs.values());
  const gaps: Gap[] = [];
  for (let index = 0; index < fromCount; index++) {
    if (pairs.has(index)) continue;
    const isFirstOfGap = index === 0 || pairs.has(index - 1);
    if (isFirstOfGap) {
      const to: number[] = [];
      for (let next = (pairs.get(index - 1) ?? -1) + 1; next < toCount && !pairedTo.has(next); next++) to.push(next);
      gaps.push({ from: [], to });
    }
    gaps.at(-1)?.from.push(index);
  }
  return gaps;
}
