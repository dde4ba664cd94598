import { UsageError } from "../platform/errors.js";
import type { JobPlatform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { iso, MINUTE, parseInstant } from "../platform/time.js";
import { lastSuccessBefore, noteResult } from "./due-history.js";
import { assess, noteStart } from "./incidents.js";
import { ALREADY_RUNNING, type Outcome, skipped } from "./outcome.js";
import { isPaused, PAUSED, unwatch } from "./pause.js";
import { advanceRange } from "./range.js";
import { changeJob, type Holder, type JobRecord, readJob, type Slot } from "./record.js";
import { evict, evictDead } from "./release.js";
import { manualDue, refusalToRepeat, takeSlotByHand } from "./reruns.js";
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
  return undefined;
}

/** Answers the holder's due time, or says why it may not run. */
function admit(spec: JobSpec, record: JobRecord, holder: Holder, input: Start): Outcome | undefined {
  const { run_id, due, started_at: now } = holder;
  if (!advanceRange(record, input, due, run_id)) return skipped("already tried");
  // A rerun of an older due time never replaces another run.
  const mustWait = spec.overlap === "forbid" || (spec.overlap === "replace" && holder.older);
  const isBlocked = mustWait && record.holders.length > 0;
  if (due !== undefined && !holder.manual) {
    // Nor does it cost the job its present due time. With the slot left open, the watchdog catches that up.
    if (isBlocked && record.holders.every(({ older }) => older)) return ALREADY_RUNNING;
    const attempt = Number(input.attempt) || 0;
    const refusal = takeSlot(spec, record, { due, attempt, run_id }, now);
    if (refusal) return refusal;
  }
  const refusal = refusalToRepeat(spec, record, holder, input) ?? (isBlocked ? ALREADY_RUNNING : undefined);
  if (refusal && record.slot?.run_id === run_id) Object.assign(record.slot, { outcome: refusal, ended_at: now });
  if (!refusal && holder.manual) takeSlotByHand(record, holder);
  return refusal;
}

async function take(platform: JobPlatform, spec: JobSpec, record: JobRecord, holder: Holder): Promise<void> {
  for (const old of spec.overlap === "replace" ? record.holders : []) {
    await platform.executions.stop(old.execution);
    await evict(platform, spec, record, old, "a newer run replaced it");
  }
  record.holders.push(holder);
  if (holder.due !== undefined) noteResult(spec, record, holder.due, "started");
  // An interval counts from this.
  if (!holder.errand && !holder.older) record.last_started_at = holder.started_at;
}

function runOf(spec: JobSpec, record: JobRecord, { run_id, due, started_at }: Holder, input: Start): JobRun {
  const answersDueTime = due !== undefined && !spec.rerunsFreely;
  const lastSuccess = answersDueTime ? lastSuccessBefore(spec, record, due) : record.last_success_due_at;
  return {
    job_name: spec.name,
    run_id,
    started_at: iso(started_at),
    due_at: iso(due ?? started_at),
    last_success_due_at: lastSuccess ? iso(lastSuccess) : null,
    input,
  };
}

/** Takes the job's lock for an execution. With an `outcome`, the work must not run. */
export async function acquire(
  platform: JobPlatform,
  spec: JobSpec,
  input: Start,
  execution: string,
): Promise<{ run: JobRun; outcome?: Outcome }> {
  const run_id = runIdOf(execution);
  const scheduledDue = dueOf(input, platform.now());
  const errand = Boolean(input.errand);

  function holderAt(record: JobRecord, now: number): Holder {
    const asked = manualDue(spec, record, input, now);
    const answers = scheduledDue === undefined ? { ...asked, manual: true } : { due: scheduledDue };
    return { run_id, execution, ...answers, errand, started_at: now, expires_at: now + spec.leaseSeconds * 1000 };
  }

  if (input.dryRun) {
    const record = await readJob(platform, spec);
    const run = runOf(spec, record, holderAt(record, platform.now()), input);
    return spec.dryRuns ? { run } : { run, outcome: skipped("this job has no dry run") };
  }

  const paused = !errand && (await isPaused(platform, spec));
  const { record, result } = await changeJob(platform, spec, async (record, now) => {
    // A retried Lock step finds its own holder.
    const own = record.holders.find((holder) => holder.run_id === run_id);
    if (paused) {
      unwatch(record, now);
      return { holder: own ?? holderAt(record, now), outcome: PAUSED };
    }
    if (own) return { holder: own };
    await evictDead(platform, spec, record, now);
    noteStart(spec, record, input, now);
    const holder = holderAt(record, now);
    const outcome = admit(spec, record, holder, input);
    if (!outcome) await take(platform, spec, record, holder);
    return { holder, outcome };
  });
  const run = runOf(spec, record, result.holder, input);
  return result.outcome ? { run, outcome: result.outcome } : { run };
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
