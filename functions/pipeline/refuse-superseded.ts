import { assessInbox, type Superseded, toBeSetAside } from "../actions/assess-inbox.js";
import { examineSource } from "../actions/examine-source.js";
import { CRASHED, MAX_ATTEMPTS } from "../actions/inbox-cache.js";
import { describeDifferences } from "../actions/refuse-revision.js";
import { SUPERSEDED } from "../actions/supersede.js";
import { mayBeGrowing, waitUntilWhole } from "../inbox/growing.js";
import type { Inbox } from "../inbox/queue.js";
import { UnreadableFileError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { MINUTE } from "../platform/time.js";
import { hasPassed, type SavedDraft } from "../records/draft.js";
import { advanceDraft } from "../records/draft-store.js";
import { REPEATS, type Refusal } from "../records/refusal.js";
import { tellOfLostApproval } from "./lost-approval.js";
import { readOrPassOver } from "./read-source.js";
import type { Run } from "./step.js";

/** How long one Pick goes on reading new files, and until how long after its start a run does. */
const READING = { step: MINUTE, run: 10 * MINUTE };
/** Just over the time for which a file must have been left alone to count as whole. */
const WAIT_FOR_SAVED = 11_000;

export const isRefusedAsSuperseded = (draft: SavedDraft): boolean =>
  draft.stage === "refused" && draft.refusal.grounds?.includes(SUPERSEDED) === true;

/** The queued sources that give way to another version, the oldest first, and how often each has killed its reader. */
export async function lookThroughInbox({ platform, state, log, admissions }: Run, inbox: Inbox, drafts: SavedDraft[]) {
  const runBegan = Date.parse(state.started_at);
  // A file that was saved just before the run may be the mended version of the one that is next.
  const lastSaved = inbox.queue.filter((entry) => entry.isWrittenInPlace).sort((a, b) => b.modified - a.modified)[0];
  if (lastSaved && inbox.queue.length > 1 && (await mayBeGrowing(platform, lastSaved.key))) {
    log.info("Waiting for a source that may still be growing");
    await waitUntilWhole(platform, lastSaved.key, runBegan + WAIT_FOR_SAVED);
  }

  const until = Math.min(platform.now() + READING.step, runBegan + READING.run);
  const assessment = await assessInbox(platform, inbox, { drafts, until, admissions });
  const crashed = new Set(toBeSetAside(assessment).flatMap(({ key, reason }) => (reason === CRASHED ? key : [])));
  return {
    superseded: [...assessment.values()].filter((verdict) => verdict.kind === "superseded"),
    crashesOf: (key: string) => (crashed.has(key) ? MAX_ATTEMPTS : 0),
  };
}

/** Undefined if it has changed, or cannot be used after all. */
async function usableText(platform: Platform, version: Superseded["older"]): Promise<string | undefined> {
  try {
    const examined = await examineSource(platform, version);
    return examined?.facts.refusal && !examined.facts.isMarked ? undefined : examined?.text;
  } catch (error) {
    if (error instanceof UnreadableFileError) return undefined;
    throw error;
  }
}

async function refusalOf(platform: Platform, { older, newer, reason }: Superseded): Promise<Refusal | undefined> {
  const olderText = await usableText(platform, older);
  const newerText = await usableText(platform, newer);
  if (olderText === undefined || newerText === undefined) return undefined;
  if (olderText === newerText) return { summary: reason, grounds: [SUPERSEDED], isOverrulable: true };
  const details = [
    await describeDifferences(olderText, newerText, platform.settings),
    "A release makes it the next post, even if the other version has been published by then.",
  ];
  return { summary: reason, details, grounds: [SUPERSEDED, REPEATS.revision], isOverrulable: true };
}

/** Refuses the older version's draft, at whichever stage it is. Undefined if the files no longer bear that out. */
export async function refuseSuperseded(run: Run, begun: SavedDraft, superseded: Superseded) {
  const { platform } = run;
  const refusal = await refusalOf(platform, superseded);
  if (!refusal) return undefined;
  // Reading it finds the pictures and the brief that go where it goes.
  const draft = begun.stage === "reading" ? await readOrPassOver(run, begun, []) : begun;
  if (!draft || draft.stage === "refused") return draft;
  await tellOfLostApproval(platform, draft, `has been set aside since. ${refusal.summary}`);
  if (hasPassed(draft) && draft.slug) await (await run.target()).staging?.unstage(draft.slug);
  return advanceDraft(platform.files, draft, { stage: "refused", refusal });
}
