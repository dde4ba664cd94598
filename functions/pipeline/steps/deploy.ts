import { ownUpToLateWrites } from "../../records/late-writes.js";
import { targetOf } from "../../targets/target.js";
import { step } from "../run.js";

export const deploy = step("Deploy", async ({ change, run_id }, { platform }) => {
  const post = change?.kind === "refresh" ? undefined : change;
  await (await targetOf(platform)).deploy(post).finally(() => ownUpToLateWrites(platform, run_id));
  return { next: post ? "Verify" : "Pick", refreshed: true, waitedSeconds: 0 };
});
