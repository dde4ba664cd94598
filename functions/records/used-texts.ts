// What has become of each text that was used. It is filed by the text's hash, so that finding a duplicate takes one
// read however large the archive is.
import pMap from "p-map";
import { areKin, isRevision, sketchOf } from "../inbox/likeness/index.js";
import type { Origin } from "../inbox/origin.js";
import { getRecord, putRecord } from "../platform/records.js";
import type { Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { addToIndex, findLookAlikes, type IndexEntry } from "./source-index.js";

export interface Reshaping {
  how: "split" | "joined";
  /** The new files' names. */
  into: string[];
}

/** A post, or other sources. */
export type Use = { slug: string; reshaped?: undefined } | { slug?: undefined; reshaped: Reshaping };

export type UsedText = Use & { text: string; origin?: Origin };

/** Earlier releases kept no text. */
export type UseRecord = Use & { text?: string };

const AT_ONCE = 16;

export const useRecordKey = (textHash: string): string => `evidence/sources/${textHash}.json`;

export const findUse = async (files: Files, textHash: string): Promise<UseRecord | undefined> =>
  (await getRecord<UseRecord>(files, useRecordKey(textHash)))?.value;

/** It can be repeated. */
export async function recordUses(files: Files, uses: UsedText[]): Promise<void> {
  const entries = uses.map(({ text, origin, reshaped }) => ({
    text_sha256: sha256(text),
    sketch: sketchOf(text),
    origin,
    isReshaped: reshaped && true,
  }));
  // The index goes first, since a text that has its record is not looked at again.
  await addToIndex(files, entries);
  await pMap(uses, (use) => putRecord(files, useRecordKey(sha256(use.text)), use), { concurrency: AT_ONCE });
}

/** For an original that goes to `done/` because other files have taken its place. It can be repeated. */
export const markReshaped = (files: Files, text: string, reshaped: Reshaping): Promise<void> =>
  recordUses(files, [{ text, reshaped }]);

/** The used text that this one is a revision of. Parts and joined notes are none of what they were made from. */
export async function findEarlierVersion(files: Files, text: string, origin?: Origin): Promise<UsedText | undefined> {
  const mayCount = (entry: IndexEntry) => !(origin && entry.isReshaped) && !areKin(origin, entry.origin);
  for (const { text_sha256 } of await findLookAlikes(files, sketchOf(text), mayCount)) {
    const use = await findUse(files, text_sha256);
    if (use?.text && isRevision(use.text, text)) return { ...use, text: use.text };
  }
  return undefined;
}
