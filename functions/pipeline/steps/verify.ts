import { span } from "../../platform/time.js";
import { today } from "../../platform/today.js";
import { findAmendment } from "../../records/amendment.js";
import type { Change } from "../next-step.js";
import { publishablePostIn } from "../post-file.js";
import { changeInHand, withChange } from "../state.js";
import { type Run, step } from "../step.js";

const LONGEST_WAIT_SECONDS = 30;

/** What readers get instead of the change, or undefined once it is live. */
async function whyNotLive(run: Run, change: Exclude<Change, { kind: "refresh" }>): Promise<string | undefined> {
  const { files } = run.platform;
  const { key } = change;
  const target = await run.target();
  if (change.kind === "retract") {
    const { date = "", text = "" } = (await findAmendment(files, change.request)) ?? {};
    return target.whyNotLive({ slug: change.slug, date, key, text, isRetracted: true });
  }
  const file = await files.get(key);
  const post = file && publishablePostIn(run.platform, key, file);
  // A correction that readers are not meant to see now has nothing to show.
  const isHidden = !post || post.date > today(run.platform);
  if (change.kind === "correct" && isHidden) return undefined;
  if (!post) return `${key} was removed, broken or marked as not to be published`;
  // The site may have given the post another slug than its file asks for. A correction keeps that.
  const slug = change.kind === "correct" && change.slug.includes(post.slug) ? change.slug : post.slug;
  return target.whyNotLive({ slug, date: post.date, key, text: post.text, isRetracted: false });
}

/** Looks once at the post's address. The state machine does the waiting between looks. */
export const verify = step("Verify", async (run) => {
  const { change, waitedSeconds = 0 } = changeInHand(run.state);
  if (change.kind === "refresh") return withChange(change, "live");
  const problem = await whyNotLive(run, change);
  if (!problem) return withChange(change, "live");

  const target = await run.target();
  const secondsLeft = (run.platform.settings.verify.timeoutSeconds ?? target.patienceSeconds) - waitedSeconds;
  if (secondsLeft > 0) {
    // The waits start short, and grow with the time waited so far.
    const waitSeconds = Math.ceil(Math.min(1 + waitedSeconds / 2, LONGEST_WAIT_SECONDS, secondsLeft));
    return { ...withChange(change, "not live yet", waitedSeconds + waitSeconds), waitSeconds };
  }
  const remedy =
    change.kind === "post" ? "The source stays in the inbox, and a rerun finishes the post." : "A rerun finishes it.";
  throw new Error(`${target.describeNotLive(change.slug)} After ${span(waitedSeconds * 1000)}, ${problem}. ${remedy}`);
});
