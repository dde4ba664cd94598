// The documents attached to one mail share the limits of one file. The readers need not know: each of their budgets
// starts at what the documents before have used.
import { AsyncLocalStorage } from "node:async_hooks";

export interface Meter {
  used: number;
}

interface Usage {
  /** By limit, what the documents before this one have used. */
  before: Map<string, number>;
  meters: { limit: string; meter: Meter }[];
}

const usageOfMail = new AsyncLocalStorage<Usage>();

/** Counts against the limit of this name. Outside a mail it starts at 0. */
export function meterFor(limit: string): Meter {
  const usage = usageOfMail.getStore();
  const meter = { used: usage?.before.get(limit) ?? 0 };
  usage?.meters.push({ limit, meter });
  return meter;
}

/** Gives a function through which to read a mail's documents, one after the other. */
export function sharedLimits(): <T>(read: () => Promise<T>) => Promise<T> {
  const before = new Map<string, number>();
  return async function withinLimits(read) {
    const usage: Usage = { before, meters: [] };
    const result = await usageOfMail.run(usage, read);
    // A reader may count the same thing more than once, so the highest count stands for the document.
    for (const { limit, meter } of usage.meters) before.set(limit, Math.max(meter.used, before.get(limit) ?? 0));
    return result;
  };
}
