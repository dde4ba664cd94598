import pMap from "p-map";
import { messageOf } from "../platform/errors.js";
import { update } from "../platform/records.js";
import type { Ledger } from "../platform/seams.js";
import { oneLine, sha256 } from "../platform/text.js";
import type { JobRun } from "./spec.js";

export interface Batch<T> {
  items: Iterable<T>;
  /** Names an item, the same in every run. */
  id(item: T): string;
  process(item: T): unknown;
  /** How many items at once. The default is 1. */
  concurrency?: number;
}

interface Mark {
  id: string;
  status: "processed" | "failed";
  run_id: string;
  error?: string;
}

export const batchGroup = (job: string): string => `items/${job}`;

export async function processBatchIn<T>(ledger: Ledger, run: JobRun, batch: Batch<T>): Promise<{ items: number }> {
  const group = batchGroup(run.job_name);
  const items = new Map(Array.from(batch.items, (item) => [batch.id(item), item]));
  const marks = await pMap(
    items,
    async ([id, item]) => {
      const key = sha256(id);
      const earlier = (await ledger.get<Mark>(group, key))?.value;
      if (earlier?.status === "processed") return earlier;
      const mark: Mark = { id, status: "processed", run_id: run.run_id };
      try {
        await batch.process(item);
      } catch (error) {
        Object.assign(mark, { status: "failed", error: oneLine(messageOf(error)) });
      }
      await update(ledger, group, key, () => mark);
      return mark;
    },
    { concurrency: batch.concurrency ?? 1 },
  );
  const mine = marks.filter((mark) => mark.run_id === run.run_id);
  const failures = mine.filter((mark) => mark.status === "failed");
  const [first] = failures;
  if (first) throw new Error(`${failures.length} of ${mine.length} items failed. ${first.id}: ${first.error}`);
  return { items: mine.length };
}
