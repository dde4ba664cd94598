import { plural } from "../../platform/text.js";
import { buildOptionsOf, postChangeOf } from "../build-options.js";
import { recordIfLockWasLost } from "../late-writes.js";
import { changeInHand, withChange } from "../state.js";
import { step } from "../step.js";

/** Makes the change public. */
export const deploy = step("Deploy", async (run) => {
  const { platform, state } = run;
  const { change } = changeInHand(state);
  const options = buildOptionsOf(state, change);
  const target = await run.target();
  const counts = await target
    .deploy(postChangeOf(change), options)
    .finally(() => recordIfLockWasLost(platform, state.run_id));

  const deployed = { ...withChange(change, "deployed"), hasDeployed: true };
  if (!options.audit) return deployed;
  const auditResult = counts ? `${plural(counts.written, "file")} written, ${counts.removed} removed` : "the site";
  return { ...deployed, auditResult };
});
