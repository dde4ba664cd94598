import type { BuildOptions, PostChange } from "../targets/target.js";
import type { Change } from "./next-step.js";
import type { RunState } from "./state.js";

export const postChangeOf = (change: Change): PostChange | undefined =>
  change.kind === "refresh" ? undefined : change;

/** What the owner's `build` asked for. Every other run leaves it to the target to see what has changed. */
export function buildOptionsOf({ input }: RunState, change: Change): BuildOptions {
  if (input.errand !== "build") return {};
  return { full: input.full === true, audit: input.audit === true && change.kind === "refresh" };
}
