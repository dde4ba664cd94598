import { plural } from "../../platform/text.js";
import type { BuildOptions, FileCounts } from "../../targets/target.js";
import { buildOptionsOf, postChangeOf } from "../build-options.js";
import { recordIfLockWasLost } from "../late-writes.js";
import { changeInHand, withChange } from "../state.js";
import { step } from "../step.js";

function describeBuild(counts: FileCounts | undefined, { audit }: BuildOptions, flag: string): string {
  const done = counts && audit ? `${plural(counts.written, "file")} written, ${counts.removed} removed` : "the site";
  if (!counts?.missing) return done;
  const kept = `Kept ${plural(counts.missing, "page")} whose files are missing.`;
  return `${done}. ${kept} To remove them: dawnpost build --prune ${flag}`;
}

/** Makes the change public. */
export const deploy = step("Deploy", async (run) => {
  const { platform, state, log } = run;
  const { change } = changeInHand(state);
  const options = buildOptionsOf(state, change);
  const target = await run.target();
  const counts = await target
    .deploy(postChangeOf(change), options)
    .finally(() => recordIfLockWasLost(platform, state.run_id));
  for (const removal of counts?.removals ?? []) log.warn(`Removed ${removal}`);

  const deployed = { ...withChange(change, "deployed"), hasDeployed: true };
  return options.strict ? { ...deployed, buildResult: describeBuild(counts, options, platform.flag) } : deployed;
});
