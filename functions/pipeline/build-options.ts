import type { BuildOptions, PostChange } from "../targets/target.js";
import type { Change } from "./next-step.js";
import type { RunState } from "./state.js";

export const postChangeOf = (change: Change): PostChange | undefined =>
  change.kind === "refresh" ? undefined : change;

/** What the owner's `build` asked for. Every other run leaves it to the target to see what has changed. */
export function buildOptionsOf({ input }: RunState, change: Change): BuildOptions {
  // An amendment that the build carries out on the way must not be stopped by a broken file.
  if (input.errand !== "build" || change.kind !== "refresh") return {};
  return { strict: true, full: input.full === true, audit: input.audit === true, prune: input.prune === true };
}
