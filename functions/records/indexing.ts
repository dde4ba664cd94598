// How far the sources in done/ have been indexed. The file is the record, and travels with the index. The ledger only
// spares each later run from reading it.
import { getRecord, putRecord, update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";

export interface Indexing {
  isComplete?: boolean;
  /** The last key that was dealt with. Keys are taken in order. */
  after: string;
  /** The keys that are being read. If a run finds any here, an earlier one died over them. */
  reading?: string[];
  /** Up to this key they are read one at a time, to find the file that a run died over. */
  singlyUntil?: string;
}

export const NOT_BEGUN: Indexing = { after: "" };

const RECORD = "evidence/sources/indexing.json";

async function noteInLedger({ ledger }: Platform, isComplete: boolean): Promise<void> {
  await update(ledger, "publisher", "indexing", () => ({ isComplete }));
}

/** Undefined once all is indexed. */
export async function unfinishedIndexing(platform: Platform): Promise<Indexing | undefined> {
  const noted = await platform.ledger.get<{ isComplete: boolean }>("publisher", "indexing");
  if (noted?.value.isComplete) return undefined;
  const indexing = (await getRecord<Indexing>(platform.files, RECORD))?.value ?? NOT_BEGUN;
  if (!indexing.isComplete) return indexing;
  await noteInLedger(platform, true);
  return undefined;
}

export async function saveIndexing(platform: Platform, indexing: Indexing): Promise<void> {
  await putRecord(platform.files, RECORD, indexing);
  await noteInLedger(platform, indexing.isComplete ?? false);
}
