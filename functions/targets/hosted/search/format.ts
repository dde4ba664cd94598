// A search file covers the posts of two years, so a new post changes one file. A browser fetches only the sections that
// it needs, by HTTP Range.
//
// The file opens with the offset of each section and of its own end, in four bytes each. Then come the contents, the
// buckets of words, and a card for each post. A post's number is its place among these cards, from the oldest.

import type { SearchScope } from "../../../platform/settings.js";

export const OFFSET_BYTES = 4;
/** A word this long also finds the words that start with it, since those are in its bucket. */
export const PREFIX_LENGTH = 3;
export const BUCKETS: Record<SearchScope, number> = { text: 1024, titles: 16 };

/** Deflated JSON that only the next build reads. */
export const CONTENTS_SECTION = 0;

/** A bucket is the deflated JSON of these, or no bytes if it has none. Each step leads to the next hit, which is `hitFor` a post. */
export type BucketLine = [word: string, ...steps: number[]];
/** Plain JSON. */
export type SearchCard = [slug: string, date: string, title: string, description: string];

export const hitFor = (post: number, isInTitle: boolean): number => 2 * post + Number(isInTitle);
export const postOfHit = (hit: number): number => hit >> 1;
export const isTitleHit = (hit: number): boolean => hit % 2 === 1;

export function hitsIn([, ...steps]: BucketLine): number[] {
  let hit = 0;
  return steps.map((step) => {
    hit += step;
    return hit;
  });
}

export function sectionOfWord(word: string, buckets: number): number {
  let hash = 0;
  for (const unit of word.slice(0, PREFIX_LENGTH).split("")) hash = (hash * 131 + unit.charCodeAt(0)) % 65_521;
  return 1 + (hash % buckets);
}

export const sectionOfCard = (post: number, buckets: number): number => 1 + buckets + post;

/** The first of the two years that a date's file covers. */
export const periodOf = (date: string): number => 2 * Math.floor(Number(date.slice(0, 4)) / 2);

export const searchFilePath = (period: number | string): string => `search/${period}.bin`;
