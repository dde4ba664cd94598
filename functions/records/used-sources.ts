import type { Source } from "../inbox/source.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";

/** It keeps the ledger entry small. An unchanged source that drops out is still known as a duplicate. */
const MAX_USED = 100;

/** A source that became a post, and whose name is still in the inbox: it was edited since, or could not be moved. */
export interface UsedSource {
  source: Source;
  slug: string;
}

interface Stored {
  sources: UsedSource[];
}

export const listUsedInInbox = async ({ ledger }: Platform): Promise<UsedSource[]> =>
  (await ledger.get<Stored>("publisher", "used-in-inbox"))?.value.sources ?? [];

export async function markUsedInInbox({ ledger }: Platform, { source, slug }: UsedSource): Promise<void> {
  await update<Stored>(ledger, "publisher", "used-in-inbox", (stored) => {
    const others = stored?.sources.filter((used) => used.source.key !== source.key) ?? [];
    return { sources: [...others, { source, slug }].slice(-MAX_USED) };
  });
}

export async function clearUsedInInbox({ ledger }: Platform, key: string): Promise<void> {
  await update<Stored>(ledger, "publisher", "used-in-inbox", (stored) => {
    return stored && { sources: stored.sources.filter((used) => used.source.key !== key) };
  });
}
