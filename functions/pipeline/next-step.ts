import type { Stage } from "../records/draft.js";
import type { PostChange } from "../targets/target.js";

// A step does its work and says what the run then has in hand. Which step follows is decided here, and nowhere else.

export type StepName = "Pick" | "Write" | "Check" | "Build" | "Deploy" | "Verify" | "Consume";

/** A step, or one of the two states that the state machine handles by itself. */
export type Next = StepName | "Wait" | "Done";

/** What Build, Deploy, Verify and Consume make live. */
export type Change =
  | (PostChange & {
      kind: "post";
      /** True if an earlier run verified it. Amendments and today's own post are then still to do. */
      isLeftOver?: boolean;
      /** True if it can no longer be verified, because the owner has changed its file or retracted it. */
      isWithdrawn?: boolean;
    })
  | (PostChange & {
      kind: "correct" | "retract";
      /** The amendment's file. */
      request: string;
    })
  /** The owner's own posts, pages and settings. */
  | { kind: "refresh" };

export type Phase = "accepted" | "built" | "deployed" | "not live yet" | "live";

/** What a run is working on. It passes through the state machine's history, so it holds keys and never text. */
export type InHand =
  | { kind: "nothing" }
  | { kind: "draft"; key: string; stage: Stage }
  | { kind: "change"; change: Change; phase: Phase; waitedSeconds?: number }
  /** The run knows its outcome line. */
  | { kind: "outcome" };

const AFTER_STAGE: Record<Stage, Next> = {
  reading: "Pick",
  picked: "Write",
  offered: "Write",
  written: "Check",
  flawed: "Write",
  // Check also looks once more at a draft that has waited, and then claims its day.
  passed: "Check",
  decided: "Check",
  // Only Pick tells the owner and moves sources, so the steps that talk to a model need no such rights.
  held: "Pick",
  divided: "Pick",
  thin: "Pick",
  matched: "Pick",
  refused: "Pick",
};

const AFTER_PHASE: Record<Phase, Next> = {
  accepted: "Build",
  built: "Deploy",
  deployed: "Verify",
  "not live yet": "Wait",
  live: "Consume",
};

export function nextStep(inHand: InHand): Next {
  switch (inHand.kind) {
    case "nothing":
      return "Pick";
    case "draft":
      return AFTER_STAGE[inHand.stage];
    case "change": {
      // A refresh is about no one post, so there is no address to verify and no source to use up.
      const isFinishedRefresh = inHand.change.kind === "refresh" && inHand.phase === "deployed";
      return isFinishedRefresh ? "Pick" : AFTER_PHASE[inHand.phase];
    }
    case "outcome":
      return "Done";
  }
}

/** The arrows of the state machine. Wait always leads back to Verify. */
export const ROUTES: Record<StepName, [Next, ...Next[]]> = {
  Pick: ["Write", "Check", "Build", "Consume", "Pick", "Done"],
  Write: ["Check", "Pick"],
  Check: ["Build", "Write", "Check", "Pick", "Done"],
  Build: ["Deploy"],
  Deploy: ["Verify", "Pick"],
  Verify: ["Consume", "Wait"],
  Consume: ["Pick", "Done"],
};
