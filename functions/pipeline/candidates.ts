import type { Superseded } from "../actions/assess-inbox.js";
import { surveyInbox } from "../actions/survey-inbox.js";
import { type Inbox, nameOf, type QueuedSource, waitsUntil } from "../inbox/queue.js";
import { findInQueue, isInQueue } from "../inbox/source-now.js";
import type { Files } from "../platform/seams.js";
import type { Settings } from "../platform/settings.js";
import { isWaitingRelease, type SavedDraft } from "../records/draft.js";
import { DRAFTS_FOLDER, dryRunFolder, listDrafts, newDraft, saveDraft } from "../records/draft-store.js";
import { type FailureStreak, readStreak } from "../records/failure-streak.js";
import { isRefusedAsSuperseded, lookThroughInbox, refuseSuperseded } from "./refuse-superseded.js";
import { dateOf } from "./run-date.js";
import { isSourceUnchanged, voidDraft } from "./settle-drafts.js";
import { overdueStrays } from "./settle-strays.js";
import type { Run } from "./step.js";

/** How many sources one run may send to the writer. `verbatim` costs nothing, but a run's history has a limit. */
const MAX_TRIED = { model: 3, suspectModel: 1, verbatim: 100 };
/** How many sources one dry run may look at. */
const MAX_IN_DRY_RUN = 10;
/** How many superseded sources one Pick refuses, and how long it may take over that. */
const MAX_SUPERSEDED = { inRun: 100, inDryRun: 5, ms: 30_000 };

function triesAllowed({ writer }: Settings, { stoppedBy }: FailureStreak): number {
  if (writer.model === "verbatim") return MAX_TRIED.verbatim;
  return stoppedBy ? MAX_TRIED.suspectModel : MAX_TRIED.model;
}

/** Sources that failed and were kept go last, the latest failure last of all. A run tries none of them twice. */
function withKeptLast(queue: QueuedSource[], { failures }: FailureStreak, runId: string): QueuedSource[] {
  const kept = failures.filter(({ isKept }) => isKept);
  const failureOf = (entry: QueuedSource) => kept.findLastIndex(({ key }) => key === entry.key);
  return queue.filter((entry) => kept[failureOf(entry)]?.run_id !== runId).sort((a, b) => failureOf(a) - failureOf(b));
}

/** The sources that can be used on the run's day, oldest first. */
function dueSources(run: Run, { queue }: Inbox): QueuedSource[] {
  const date = dateOf(run);
  return queue.filter(({ key }) => waitsUntil(key) <= date);
}

/** Tells the reader of a brief that the listing shows, so that no source without one costs a request for it. */
function withBriefNoted(draft: SavedDraft, due: QueuedSource[]): SavedDraft {
  const hasBrief = draft.stage === "reading" && findInQueue(due, draft.source)?.brief;
  return hasBrief ? { ...draft, source: { ...draft.source, companions: { links: [] } } } : draft;
}

const draftFor = (folder: string, source: QueuedSource, runId: string) =>
  withBriefNoted(newDraft(folder, source, runId), [source]);

function hasOtherCompanions({ stage, source }: SavedDraft, queue: QueuedSource[]): boolean {
  return stage !== "reading" && findInQueue(queue, source) !== undefined && !isInQueue(queue, source);
}

/** Those of the due sources that this run may begin a draft for. */
async function sourcesToBegin(run: Run, due: QueuedSource[], drafts: SavedDraft[]): Promise<QueuedSource[]> {
  const { platform, state } = run;
  const streak = await readStreak(platform);
  if ((state.sourcesTried ?? 0) >= triesAllowed(platform.settings, streak)) return [];
  const begun = new Set(drafts.map(({ source }) => source.key));
  const withoutDraft = due.filter(({ key }) => !begun.has(key));
  return withKeptLast(withoutDraft, streak, state.run_id);
}

/** Refuses the first `most`. `isOut` is true for their keys, and for those that are left for a later Pick. */
async function refuseOlderVersions(
  run: Run,
  all: Superseded[],
  most: number,
  draftOf: (older: Superseded["older"]) => SavedDraft,
) {
  const until = run.platform.now() + MAX_SUPERSEDED.ms;
  const keys = new Set(all.map(({ older }) => older.key));
  const refused: SavedDraft[] = [];
  for (const superseded of all.slice(0, most)) {
    if (run.platform.now() > until) break;
    const draft = await refuseSuperseded(run, draftOf(superseded.older), superseded);
    if (draft) refused.push(draft);
    else keys.delete(superseded.older.key);
  }
  return { refused, isOut: (key: string) => keys.has(key) };
}

/** What a run may work on, in order: the drafts that it has, and then a new one for each source. */
export async function candidatesForRun(run: Run, stored: SavedDraft[]): Promise<SavedDraft[]> {
  const { platform, state } = run;
  const inbox = await surveyInbox(platform, state.run_id);
  const outdated = stored.filter((draft) => hasOtherCompanions(draft, inbox.queue));
  for (const draft of outdated) await voidDraft(run, draft);
  const drafts = stored.filter((draft) => !outdated.includes(draft));

  // A renamed source's draft keeps its key, which a copy under the old name would get too.
  const takenKeys = new Set(drafts.map(({ key }) => key));
  const draftOf = (older: Superseded["older"]) =>
    older.draft ? withBriefNoted(older.draft, [older]) : draftFor(DRAFTS_FOLDER, older, state.run_id);
  const found = await lookThroughInbox(run, inbox, drafts);
  const superseded = found.superseded.filter(({ older }) => older.draft || !takenKeys.has(draftOf(older).key));
  const { refused, isOut } = await refuseOlderVersions(run, superseded, MAX_SUPERSEDED.inRun, draftOf);
  // Wherever they are in the queue, they leave it before the version that is used does.
  const leftOver = drafts.filter((draft) => isRefusedAsSuperseded(draft) && findInQueue(inbox.queue, draft.source));
  const olderVersions = [...leftOver, ...refused];

  const due = dueSources(run, inbox).filter(
    ({ key }) => !isOut(key) && !leftOver.some(({ source }) => source.key === key),
  );
  // They go first, or they would wait for as long as there is material.
  const strays = (await overdueStrays(platform, inbox)).map((stray) => {
    const draft = newDraft(DRAFTS_FOLDER, stray, state.run_id);
    return drafts.find(({ source }) => source.key === stray.key) ?? draft;
  });
  // A draft waits while its source is passed over, or has been given a later day.
  const begun = drafts.filter(({ source }) => findInQueue(due, source)).map((draft) => withBriefNoted(draft, due));
  // The crashes so far count, or one file could use up all the tries that a run's Pick has.
  const fresh = (await sourcesToBegin(run, due, drafts)).map((source) => ({
    ...draftFor(DRAFTS_FOLDER, source, state.run_id),
    strikes: found.crashesOf(source.key),
  }));
  return [...strays, ...olderVersions, ...begun, ...fresh.filter(({ key }) => !takenKeys.has(key))];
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
  const [real, stored] = await Promise.all([listDrafts(files), listDrafts(files, folder)]);
  const inbox = await surveyInbox(run.platform, run_id);
  const draftOf = (older: Superseded["older"]) => {
    const draft = draftFor(folder, older, run_id);
    return { ...draft, source: { ...draft.source, sha256: older.sha256 }, overruled: older.draft?.overruled };
  };
  const { superseded } = await lookThroughInbox(run, inbox, real);
  // The first Pick has shown them.
  const most = stored.length === 0 ? MAX_SUPERSEDED.inDryRun : 0;
  const { refused, isOut } = await refuseOlderVersions(run, superseded, most, draftOf);

  const earlier = [...stored, ...refused];
  const unfinished = earlier.filter(({ stage }) => stage !== "refused");
  const released =
    unfinished.length > 0
      ? undefined
      : await copyOfNextRelease(
          files,
          real.filter(({ source }) => !isOut(source.key)),
          earlier,
          folder,
        );

  const due = dueSources(run, inbox).filter(({ key }) => !isOut(key));
  const begun = (released ? [released] : unfinished).map((draft) => withBriefNoted(draft, due));
  const written = real.filter((draft) => "article" in draft);
  const sources = await sourcesToBegin(run, due, [...written, ...earlier, ...begun]);
  const fresh = sources.slice(0, MAX_IN_DRY_RUN - earlier.length).map((source) => draftFor(folder, source, run_id));
  return [...begun, ...fresh];
}
