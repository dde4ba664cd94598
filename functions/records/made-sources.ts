import { getRecord, putRecord } from "../platform/records.js";
import type { Files } from "../platform/seams.js";
import type { HiddenName } from "../writing/privacy/names.js";

/** What the parts of a source, or joined notes, inherit. Storing it is the point from which the split or join is finished. */
export interface MadeSources {
  /** Where they were put. */
  folder: string;
  /** Of each file's bytes. */
  hashes: string[];
  /** A part may name someone whom only another part shows to be a client. */
  withheld: HiddenName[];
  /** What the owner overruled by releasing the original. It holds for these very files. */
  overruled: string[];
}

const keyOf = (id: string) => `evidence/made/${id}.json`;

export const findMade = async (files: Files, id: string): Promise<MadeSources | undefined> =>
  (await getRecord<MadeSources>(files, keyOf(id)))?.value;

export const saveMade = (files: Files, id: string, made: MadeSources): Promise<boolean> =>
  putRecord(files, keyOf(id), made);
