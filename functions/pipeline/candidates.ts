import { surveyInbox } from "../actions/survey-inbox.js";
import { nameOf, waitsUntil } from "../inbox/queue.js";
import { isInQueue } from "../inbox/source-now.js";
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

/** The files in the inbox that can be used on the run's day, oldest first. */
async function dueSources(run: Run): Promise<FileEntry[]> {
  const date = dateOf(run);
  const { queue } = await surveyInbox(run.platform, run.state.run_id);
  return queue.filter(({ key }) => waitsUntil(key) <= date);
}

/** Those of the due sources that this run may begin a draft for. */
async function sourcesToBegin(run: Run, due: FileEntry[], drafts: SavedDraft[]): Promise<FileEntry[]> {
  const { platform, state } = run;
  const streak = await readStreak(platform);
  if ((state.sourcesTried ?? 0) >= triesAllowed(platform.settings, streak)) return [];
  const begun = new Set(drafts.map(({ source }) => source.key));
  const withoutDraft = due.filter(({ key }) => !begun.has(key));
  return withKeptLast(withoutDraft, streak, state.run_id);
}

/** What a run may work on, in order: the drafts that it has, and then a new one for each source. */
export async function candidatesForRun(run: Run, drafts: SavedDraft[]): Promise<SavedDraft[]> {
  const due = await dueSources(run);
  // A draft waits while its source is passed over, or has been given a later day.
  const begun = drafts.filter(({ source }) => isInQueue(due, source));
  const fresh = (await sourcesToBegin(run, due, drafts)).map((source) =>
    newDraft(DRAFTS_FOLDER, source, run.state.run_id),
  );
  // A renamed source's draft keeps its key, which a copy under the old name would get too.
  const takenKeys = new Set(drafts.map(({ key }) => key));
  return [...begun, ...fresh.filter(({ key }) => !takenKeys.has(key))];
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
  const written = real.filter((draft) => "article" in draft);
  const sources = await sourcesToBegin(run, await dueSources(run), [...written, ...earlier, ...begun]);
  const fresh = sources.slice(0, MAX_IN_DRY_RUN - earlier.length).map((source) => newDraft(folder, source, run_id));
  return [...begun, ...fresh];
}
