import { step } from "../run.js";
import { targetOf } from "../target.js";

export const deploy = step("Deploy", async ({ change }, { platform }) => {
  const post = change?.kind === "refresh" ? undefined : change;
  await (await targetOf(platform)).deploy(post);
  return { next: post ? "Verify" : "Pick", refreshed: true, waitedSeconds: 0 };
});
