import type { Admissions } from "../actions/examine-source.js";
import { renew } from "../jobs/lock.js";
import { handlerFor, type Invocation } from "../platform/handler.js";
import type { Platform } from "../platform/seams.js";
import { claimDate } from "../records/claim.js";
import type { PassedStage, SavedDraft } from "../records/draft.js";
import { findDraft } from "../records/draft-store.js";
import { openTarget } from "../targets/open.js";
import type { Target } from "../targets/target.js";
import { fencedIn } from "./fence.js";
import { publishJob } from "./jobs.js";
import { nextStep, type StepName } from "./next-step.js";
import { NOTHING_IN_HAND, type RunState, type StepResult, withClaim } from "./state.js";

/** All that a step works with. */
export interface Run extends Invocation<Platform> {
  state: RunState;
  /** What this step has found of the sources that it has read. */
  admissions: Admissions;
  /** The site's target. Its code is loaded on the first call. */
  target(): Promise<Target>;
}

/** Extends the run's lock and gives its new end. Throws if the run has lost it. */
const renewLock = (platform: Platform, { run_id }: RunState) => renew(platform, publishJob(platform.settings), run_id);

/** The handler for one of the publisher's steps. */
export const step = (name: StepName, work: (run: Run) => Promise<StepResult>) =>
  handlerFor<Platform, RunState, RunState>(
    name,
    (state) => state,
    async (state, { log, signal, platform: unfenced }) => {
      // A dry run holds no lock.
      const platform = state.input.dryRun ? unfenced : fencedIn(unfenced, await renewLock(unfenced, state), signal);
      const targetNotes = { ...state.targetNotes };
      let opened: Promise<Target> | undefined;
      function target() {
        opened ??= openTarget(platform, targetNotes);
        return opened;
      }
      const result = await work({ state, platform, log, signal, target, admissions: new Map() });
      return { ...state, ...result, targetNotes, next: nextStep(result.inHand) };
    },
  );

/** The draft that the run has in hand, as it is stored now. Undefined if the owner has removed it. */
export async function draftInHand({ platform, state: { inHand } }: Run): Promise<SavedDraft | undefined> {
  return inHand?.kind === "draft" ? findDraft(platform.files, inHand.key) : undefined;
}

/** Claims a day for a draft. If another claim is in the way, the run starts over and finishes that one first. */
export async function claim(
  { platform, state }: Run,
  draft: SavedDraft<PassedStage>,
  place: { slug: string; date: string },
): Promise<StepResult> {
  const won = await claimDate(platform, draft, place, () => renewLock(platform, state));
  return won ? withClaim(won) : NOTHING_IN_HAND;
}
