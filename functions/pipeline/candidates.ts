import { listQueue, nameOf, waitsUntil } from "../inbox/queue.js";
import type { FileEntry, Files } from "../platform/seams.js";
import type { Settings } from "../platform/settings.js";
import { isWaitingRelease, type SavedDraft } from "../records/draft.js";
import { DRAFTS_FOLDER, dryRunFolder, listDrafts, newDraft, saveDraft } from "../records/draft-store.js";
import { type FailureStreak, readStreak } from "../records/failure-streak.js";
import { dateOf } from "./run-date.js";
import { isSourceUnchanged } from "./settle-drafts.js";
import type { Run } from "./step.js";

/** How many sources one run may send to the writer. `verbatim` costs nothing, but a run's history has a limit. */
const MAX_TRIED = { model: 3, suspectModel: 1, verbatim: 100 };
/** How many sources one dry run may look at. */
const MAX_IN_DRY_RUN = 10;

function triesAllowed({ writer }: Settings, { stoppedBy }: FailureStreak): number {
  if (writer.model === "verbatim") return MAX_TRIED.verbatim;
  return stoppedBy ? MAX_TRIED.suspectModel : MAX_TRIED.model;
}

/** Sources that failed and were kept go last, the latest failure last of all. A run tries none of them twice. */
function withKeptLast(queue: FileEntry[], { failures }: FailureStreak, runId: string): FileEntry[] {
  const kept = failures.filter(({ isKept }) => isKept);
  const failureOf = (entry: FileEntry) => kept.findLastIndex(({ key }) => key === entry.key);
  return queue.filter((entry) => kept[failureOf(entry)]?.run_id !== runId).sort((a, b) => failureOf(a) - failureOf(b));
}

/** The sources that this run may begin a draft for, oldest first. */
async function dueSources(run: Run, passedOver: SavedDraft[]): Promise<FileEntry[]> {
  const { platform, state } = run;
  const streak = await readStreak(platform);
  if ((state.sourcesTried ?? 0) >= triesAllowed(platform.settings, streak)) return [];
  const date = dateOf(run);
  const begun = new Set(passedOver.map(({ source }) => source.key));
  const due = (await listQueue(platform.files)).filter(({ key }) => !begun.has(key) && waitsUntil(key) <= date);
  return withKeptLast(due, streak, state.run_id);
}

/** What a run may work on, in order: the drafts that it has, and then a new one for each source. */
export async function candidatesForRun(run: Run, drafts: SavedDraft[]): Promise<SavedDraft[]> {
  const sources = await dueSources(run, drafts);
  return [...drafts, ...sources.map((source) => newDraft(DRAFTS_FOLDER, source, run.state.run_id))];
}

/** A released source is next in line, so a dry run works on a copy of its draft. */
async function copyOfNextRelease(files: Files, real: SavedDraft[], own: SavedDraft[], folder: string) {
  for (const draft of real.filter(isWaitingRelease)) {
    const isCopied = own.some(({ source }) => source.key === draft.source.key);
    if (isCopied || !(await isSourceUnchanged(files, draft))) continue;
    return saveDraft(files, { ...draft, key: folder + nameOf(draft.key), version: null });
  }
  return undefined;
}

/** A dry run shows the next new article, so it passes over one that waits for review. It moves no source. */
export async function candidatesForDryRun(run: Run): Promise<SavedDraft[]> {
  const { files } = run.platform;
  const { run_id } = run.state;
  const folder = dryRunFolder(run_id);
  const [real, earlier] = await Promise.all([listDrafts(files), listDrafts(files, folder)]);
  const unfinished = earlier.filter(({ stage }) => stage !== "refused");
  const released = unfinished.length > 0 ? undefined : await copyOfNextRelease(files, real, earlier, folder);

  const begun = released ? [released] : unfinished;
  const sources = await dueSources(run, [...real.filter((draft) => "article" in draft), ...earlier, ...begun]);
  const fresh = sources.slice(0, MAX_IN_DRY_RUN - earlier.length).map((source) => newDraft(folder, source, run_id));
  return [...begun, ...fresh];
}
