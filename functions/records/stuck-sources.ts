import type { Source } from "../inbox/source.js";
import type { Obstacle } from "../platform/obstacles.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";

// Some obstacles show only when a file is read or moved. They are kept here, so that the notice, `queue` and `doctor`
// know of them too.

/** It keeps the ledger entry small. A source that drops out is tried again, and comes back. */
const MAX_STUCK = 100;

export interface StuckSource extends Pick<Source, "key" | "version"> {
  obstacle: Obstacle;
  /** The run that met the obstacle last. Each run tries once. */
  run_id: string;
}

interface Stored {
  sources: StuckSource[];
}

export const listStuck = async ({ ledger }: Platform): Promise<StuckSource[]> =>
  (await ledger.get<Stored>("publisher", "stuck-sources"))?.value.sources ?? [];

export async function markStuck(
  { ledger }: Platform,
  { key, version }: Source,
  obstacle: Obstacle,
  runId: string,
): Promise<void> {
  await update<Stored>(ledger, "publisher", "stuck-sources", (stored) => {
    const others = stored?.sources.filter((stuck) => stuck.key !== key) ?? [];
    return { sources: [...others, { key, version, obstacle, run_id: runId }].slice(-MAX_STUCK) };
  });
}

export async function clearStuck({ ledger }: Platform, key: string): Promise<void> {
  await update<Stored>(ledger, "publisher", "stuck-sources", (stored) => {
    return stored && { sources: stored.sources.filter((stuck) => stuck.key !== key) };
  });
}
