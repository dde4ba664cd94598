import { postKey } from "../content/post.js";
import type { JobResult, JobRun } from "../jobs/spec.js";
import type { Claim } from "../records/claim.js";
import type { SavedDraft } from "../records/draft.js";
import type { TargetNotes } from "../targets/target.js";
import type { Change, InHand, Next, Phase } from "./next-step.js";

/** What a step adds to the run's state. The fields of JobResult become the outcome line when the run ends. */
export interface StepResult extends JobResult {
  inHand: InHand;
  /** How many sources this run has sent to the writer. */
  sourcesTried?: number;
  /** True once this run has deployed, and so has put the owner's own changes live. */
  hasDeployed?: boolean;
  /** What the owner's `build` did, in words. */
  buildResult?: string;
  /** How long the state machine's Wait lasts. */
  waitSeconds?: number;
}

/** What the state machine passes from step to step. The first Pick gets only the JobRun. */
export interface RunState extends JobRun, Partial<StepResult> {
  /** The state machine's Choice reads it. */
  next?: Next;
  targetNotes?: TargetNotes;
}

export const NOTHING_IN_HAND: StepResult = { inHand: { kind: "nothing" } };

export const withDraft = ({ key, stage }: SavedDraft): StepResult => ({ inHand: { kind: "draft", key, stage } });

export const withChange = (change: Change, phase: Phase, waitedSeconds?: number): StepResult => ({
  inHand: { kind: "change", change, phase, waitedSeconds },
});

export const withOutcome = (result: JobResult = {}): StepResult => ({ ...result, inHand: { kind: "outcome" } });

/** The way on for an open claim, from wherever it has got to. */
export function withClaim(claim: Claim): StepResult {
  const change = { kind: "post", slug: claim.slug, key: postKey(claim) } as const;
  return claim.stage === "verified"
    ? withChange({ ...change, isLeftOver: true }, "live")
    : withChange(change, "accepted");
}

export function changeInHand({ inHand }: RunState): Extract<InHand, { kind: "change" }> {
  // A deployment can replace the functions under a run of another release.
  if (inHand?.kind !== "change")
    throw new Error("This run cannot go on after an upgrade. The next one finishes its work.");
  return inHand;
}
