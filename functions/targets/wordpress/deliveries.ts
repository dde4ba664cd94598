// WordPress numbers its posts and may change their slugs, so each post that dawnpost has touched there has a record.

import { getRecord, putRecord, untilWritten } from "../../platform/records.js";
import type { Files } from "../../platform/seams.js";

export const DELIVERIES_FOLDER = "evidence/wordpress/";

/** Another WordPress has the same numbers for other posts, so the post's permanent name goes with its number. */
export interface PostId {
  id: number;
  guid: string;
}

/** A picture's file, and the mark that it has in the media library. */
export interface MarkedPicture {
  /** As the Markdown has it. */
  address: string;
  mark: string;
  sha256: string;
}

export interface Delivery {
  slug: string;
  date: string;
  /** Unset until a draft is known to exist. */
  post?: PostId;
  /** True for a post that the owner wrote in WordPress. */
  isOwners?: boolean;
  /** The post's file as it was last delivered. */
  text: string;
  /** The address that WordPress gave it when it was last public. Unset if it never was. */
  link?: string;
  /** The marks of the pictures that may have been uploaded for it. */
  pictures?: string[];
  /** Its pictures' files as they were last delivered. */
  pictureFiles?: MarkedPicture[];
  /** The addresses of pictures that the latest correction or retraction has removed. */
  removedPictures?: string[];
  isRetracted?: boolean;
}

const keyOf = (slug: string) => `${DELIVERIES_FOLDER}${slug}.json`;

export const findDelivery = async (files: Files, slug: string): Promise<Delivery | undefined> =>
  (await getRecord<Delivery>(files, keyOf(slug)))?.value;

/** Like every write of a run, this throws once the run has lost its lock. So it also guards the request that follows. */
export async function updateDelivery(
  files: Files,
  initial: Delivery,
  change: (current: Delivery) => Partial<Delivery>,
): Promise<Delivery> {
  const key = keyOf(initial.slug);
  let updated = initial;
  await untilWritten(key, async () => {
    const stored = await getRecord<Delivery>(files, key);
    const current = stored?.value ?? initial;
    updated = { ...current, ...change(current) };
    return putRecord(files, key, updated, { ifVersion: stored?.version ?? null });
  });
  return updated;
}

export const withAdded = (items: string[] | undefined, added: string[]): string[] => [
  ...new Set([...(items ?? []), ...added]),
];
