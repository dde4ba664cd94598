import { listQueue, waitsUntil } from "../inbox/queue.js";
import type { FileEntry } from "../platform/seams.js";
import type { SavedDraft } from "../records/draft.js";
import { DRAFTS_FOLDER, dryRunFolder, listDrafts, newDraft } from "../records/draft-store.js";
import { dateOf } from "./run-date.js";
import type { Run } from "./step.js";

/** How many sources one run may send to the writer. */
const MAX_TRIED = 3;
/** How many sources one dry run may look at. */
const MAX_IN_DRY_RUN = 10;

/** The sources that this run may begin a draft for, oldest first. */
async function dueSources(run: Run, passedOver: SavedDraft[]): Promise<FileEntry[]> {
  if ((run.state.sourcesTried ?? 0) >= MAX_TRIED) return [];
  const date = dateOf(run);
  const begun = new Set(passedOver.map(({ source }) => source.key));
  return (await listQueue(run.platform.files)).filter(({ key }) => !begun.has(key) && waitsUntil(key) <= date);
}

/** What a run may work on, in order: the drafts that it has, and then a new one for each source. */
export async function candidatesForRun(run: Run, drafts: SavedDraft[]): Promise<SavedDraft[]> {
  const sources = await dueSources(run, drafts);
  return [...drafts, ...sources.map((source) => newDraft(DRAFTS_FOLDER, source, run.state.run_id))];
}

/** A dry run shows the next new article, so it passes over sources that have one. It moves no source that it refuses. */
export async function candidatesForDryRun(run: Run): Promise<SavedDraft[]> {
  const { platform, state } = run;
  const folder = dryRunFolder(state.run_id);
  const [real, own] = await Promise.all([listDrafts(platform.files), listDrafts(platform.files, folder)]);
  const sources = await dueSources(run, [...real.filter((draft) => "article" in draft), ...own]);

  const fresh = sources.slice(0, MAX_IN_DRY_RUN - own.length).map((entry) => {
    const draft = newDraft(folder, entry, state.run_id);
    const released = real.find(({ source, overruled }) => source.key === entry.key && overruled);
    return released ? { ...draft, source: released.source, overruled: released.overruled } : draft;
  });
  return [...own.filter(({ stage }) => stage !== "refused"), ...fresh];
}
