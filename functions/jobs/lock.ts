import { UsageError } from "../platform/errors.js";
import type { JobPlatform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { iso, MINUTE, parseInstant } from "../platform/time.js";
import { assess, resolve } from "./incidents.js";
import { ALREADY_RUNNING, type Outcome, skipped } from "./outcome.js";
import { isPaused, unwatch } from "./pause.js";
import { changeJob, type Holder, type JobRecord, readJob, type Slot } from "./record.js";
import { evict, evictDead } from "./release.js";
import type { JobRun, JobSpec, Start } from "./spec.js";
import { isTooLate } from "./timetable.js";

export class LockLostError extends Error {
  override name = "LockLostError";
  constructor() {
    super("This run lost its lock, so it stopped. The next run finishes its work.");
  }
}

/** A UUID (version 8) made from the execution's id, so that a retried Lock step is the same run. */
export const runIdOf = (execution: string): string =>
  sha256(execution).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-a$4-$5");

function dueOf({ scheduledTime }: Start, now: number): number | undefined {
  if (scheduledTime === undefined) return undefined;
  const due = parseInstant(String(scheduledTime));
  // A future due time would make every real one before it look answered.
  if (due !== undefined && due <= now + MINUTE) return due;
  throw new UsageError("scheduledTime must be a past time such as 2027-01-02T06:40:00Z. For a manual start, send {}.");
}

/** What a second delivery of an answered due time is told. */
function repeatOf(spec: JobSpec, { outcome }: Slot): Outcome {
  if (!outcome) return ALREADY_RUNNING;
  if (outcome.status === "skipped") return { ...skipped(""), line: outcome.line };
  return skipped(outcome.status === "succeeded" ? `already ${spec.verb}` : "already tried");
}

/** Answers a due time, or says why this start may not. */
function takeSlot(spec: JobSpec, record: JobRecord, slot: Slot, now: number): Outcome | undefined {
  const last = record.slot;
  if (last && slot.due < last.due) return skipped("too late");
  if (last?.due === slot.due && (slot.attempt <= last.attempt || !last.outcome || last.outcome.success)) {
    return repeatOf(spec, last);
  }
  assess(spec, record, now);
  if (isTooLate(spec, slot.due, now)) return skipped("too late");
  record.slot = slot;
  resolve(record, ["missed"], now);
  return undefined;
}

async function take(
  platform: JobPlatform,
  spec: JobSpec,
  record: JobRecord,
  holder: Holder,
  attempt: number,
): Promise<Outcome | undefined> {
  const { run_id, due, started_at: now } = holder;
  if (record.holders.some((other) => other.run_id === run_id)) return undefined;
  await evictDead(platform, spec, record, now);
  const refusal = due === undefined ? undefined : takeSlot(spec, record, { due, attempt, run_id }, now);
  if (refusal) return refusal;
  if (spec.overlap === "forbid" && record.holders.length > 0) {
    if (record.slot?.run_id === run_id) Object.assign(record.slot, { outcome: ALREADY_RUNNING, ended_at: now });
    return ALREADY_RUNNING;
  }
  for (const old of spec.overlap === "replace" ? record.holders : []) {
    await platform.executions.stop(old.execution);
    await evict(platform, spec, record, old, "a newer run replaced it");
  }
  record.holders.push(holder);
  if (!holder.errand) record.last_started_at = now;
  return undefined;
}

/** Takes the job's lock for an execution. With an `outcome`, the work must not run. */
export async function acquire(
  platform: JobPlatform,
  spec: JobSpec,
  input: Start,
  execution: string,
): Promise<{ run: JobRun; outcome?: Outcome }> {
  const run_id = runIdOf(execution);
  const due = dueOf(input, platform.now());
  const errand = Boolean(input.errand);
  const paused = !errand && !input.dryRun && (await isPaused(platform, spec));
  const { record, result: outcome } = input.dryRun
    ? { record: await readJob(platform, spec), result: spec.dryRuns ? undefined : skipped("this job has no dry run") }
    : await changeJob(platform, spec, (record, now) => {
        if (paused) {
          unwatch(record, now);
          return skipped("paused");
        }
        const holder = { run_id, execution, due, errand, started_at: now, expires_at: now + spec.leaseSeconds * 1000 };
        return take(platform, spec, record, holder, Number(input.attempt) || 0);
      });
  const started = record.holders.find((holder) => holder.run_id === run_id)?.started_at ?? platform.now();
  const run = {
    job_name: spec.name,
    run_id,
    started_at: iso(started),
    due_at: iso(due ?? started),
    last_success_due_at: record.last_success_due_at ? iso(record.last_success_due_at) : null,
    input,
  };
  return outcome ? { run, outcome } : { run };
}

/** Extends a run's lock and returns its new end. Throws if the run has lost it. */
export async function renew(platform: JobPlatform, spec: JobSpec, runId: string): Promise<number> {
  const { result } = await changeJob(platform, spec, (record, now) => {
    const holder = record.holders.find(({ run_id }) => run_id === runId);
    if (!holder) throw new LockLostError();
    holder.expires_at = now + spec.leaseSeconds * 1000;
    return holder.expires_at;
  });
  return result;
}
