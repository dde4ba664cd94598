import { randomUUID } from "node:crypto";
import { handlerFor } from "../platform/handler.js";
import type { JobPlatform, LogContext } from "../platform/seams.js";
import { iso } from "../platform/time.js";
import { finish } from "./finish.js";
import { ping } from "./heartbeat.js";
import { acquire, runIdOf } from "./lock.js";
import { markRecentFailure, markReported } from "./metrics.js";
import { failed, type Outcome, outcomeOf, outcomeOfError } from "./outcome.js";
import { continueRange } from "./range.js";
import type { JobResult, JobRun, JobSpec, Start } from "./spec.js";
import { WATCHDOG_METRIC, watchAll } from "./watchdog.js";

export interface LockEvent {
  job: JobSpec;
  input: Start;
  execution: string;
}

export interface LogEvent {
  job: JobSpec;
  run: JobRun;
  /** Set if the lock was refused. */
  outcome?: Outcome;
  error?: { Error?: string; Cause?: string };
  results?: unknown[];
  verification?: JobResult | boolean | null;
}

/** The log context of an invocation that belongs to no run. */
export const contextFor = (job_name: string, run_id: string = randomUUID()): LogContext => ({
  job_name,
  run_id,
  started_at: iso(Date.now()),
});

export const lock = handlerFor<JobPlatform, LockEvent, LogEvent>(
  "Lock",
  ({ job, execution }) => contextFor(job.name, runIdOf(execution)),
  async ({ job, input, execution }, { platform, log }) => {
    const taken = await acquire(platform, job, input ?? {}, execution);
    const { dryRun, errand } = taken.run.input;
    if (!taken.outcome && !dryRun && !errand) await ping(platform, job, "start", taken.run.run_id, log);
    return { job, ...taken };
  },
);

function outcomeIn({ job, outcome, error, results, verification }: LogEvent): Outcome {
  if (outcome) return outcome;
  if (error) return outcomeOfError(error);
  const done = outcomeOf(job, results?.[0]);
  if (verification === undefined || done.status === "failed") return done;
  // Only a plain yes counts: a verification that forgot to answer has verified nothing.
  const { valid, detail } =
    typeof verification === "object" ? (verification ?? {}) : { valid: verification, detail: "" };
  return valid === true ? { ...done, valid } : failed(`The verification did not pass${detail ? `: ${detail}` : "."}`);
}

export const log = handlerFor<JobPlatform, LogEvent, Outcome>(
  "Log",
  (event) => event.run,
  async (event, { platform, log }) => {
    const outcome = outcomeIn(event);
    const isTold = await finish(platform, event.job, event.run, outcome, log);
    if (isTold && outcome.status === "failed") markReported(log, event.job.name, platform.now());
    log.info(outcome.line, { status: outcome.status, outcome: true, items: outcome.items });
    await continueRange(platform, event.job, event.run, outcome);
    return outcome;
  },
);

export const watchdog = handlerFor<JobPlatform & { jobs(): Promise<JobSpec[]> }, unknown, void>(
  "Watchdog",
  () => contextFor("watchdog"),
  async (_event, { platform, log }) => {
    const specs = await platform.jobs();
    const errors = (await watchAll(platform, specs, log)).filter((finding) => finding.error);
    const watched = specs.filter(({ name }) => !errors.some(({ job }) => job === name));
    await Promise.all(watched.map((spec) => markRecentFailure(platform, spec, log)));
    // Without the metric, the watchdog's own alarm goes off.
    if (errors.length > 0) throw new Error(errors.map(({ job, error }) => `${job}: ${error}`).join("; "));
    log.metrics({ [WATCHDOG_METRIC]: 1 });
  },
);
