import { messageOf } from "../platform/errors.js";
import type { RunLogger } from "../platform/log.js";
import type { JobPlatform } from "../platform/seams.js";
import { deliverNews } from "./alerts.js";
import { noteOutcome } from "./due-history.js";
import { ping } from "./heartbeat.js";
import { reportJob } from "./metrics.js";
import { newsOfRun } from "./news.js";
import type { Outcome } from "./outcome.js";
import { changeJob } from "./record.js";
import { release } from "./release.js";
import { logRun } from "./run-log.js";
import type { JobRun, JobSpec } from "./spec.js";

/** Records a run's outcome, frees its lock, and tells whoever needs to know. Safe to repeat. False if that failed. */
export async function finish(platform: JobPlatform, spec: JobSpec, run: JobRun, outcome: Outcome, log: RunLogger) {
  if (run.input.dryRun) return true;
  await logRun(platform, run, outcome, "itself");
  const { record, result: held } = await changeJob(platform, spec, (record, now) => {
    noteOutcome(spec, record, run, outcome);
    const holder = record.holders.find(({ run_id }) => run_id === run.run_id);
    if (holder) release(spec, record, holder, outcome, now);
    return holder !== undefined && !holder.errand;
  });
  if (held) {
    reportJob(log, spec, record, platform.now(), "run");
    await ping(platform, spec, outcome.success ? "success" : "failure", run.run_id, log);
  }
  // An unsent alert stays in the record, and the watchdog sends it.
  const [unsent] = await deliverNews(platform, newsOfRun({ spec, record }, platform.now()));
  if (unsent) log.error(`An alert was not sent: ${messageOf(unsent.error)}`);
  return unsent === undefined;
}
