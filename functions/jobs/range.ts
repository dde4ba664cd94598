import type { JobPlatform } from "../platform/seams.js";
import { iso } from "../platform/time.js";
import { dueTimesAskedFor } from "./due-times.js";
import type { Outcome } from "./outcome.js";
import { type JobRecord, readJob } from "./record.js";
import { ALREADY_DONE } from "./reruns.js";
import type { JobRun, JobSpec, Start } from "./spec.js";

/**
 * Starts the next due time of a run's range, if this one is done. Each due time has an execution of its own, and so its
 * own run id and timeout.
 */
export async function continueRange(platform: JobPlatform, spec: JobSpec, run: JobRun, outcome: Outcome) {
  const { input } = run;
  const isDone = outcome.success || outcome.line === ALREADY_DONE.line;
  if (input.until === undefined || input.dryRun || !isDone) return;
  const times = dueTimesAskedFor(spec, await readJob(platform, spec), input, platform.now());
  const [next, ...rest] = times.filter((due) => due > Date.parse(run.due_at));
  if (next === undefined) return;
  const until = iso(rest.at(-1) ?? next);
  await platform.executions.start(spec.name, { ...input, due: iso(next), until, range: input.range ?? run.run_id });
}

/** Notes how far a range has come. False for a second start of one step, which a retried Log step can send. */
export function advanceRange(
  record: JobRecord,
  { range: id }: Start,
  due: number | undefined,
  run_id: string,
): boolean {
  if (id === undefined || due === undefined) return true;
  const last = record.range;
  if (last?.id === id && due <= last.due && last.run_id !== run_id) return false;
  record.range = { id, due, run_id };
  return true;
}
