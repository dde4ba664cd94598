import { resultOf } from "./due-history.js";
import { dueTimesAskedFor, latestDue } from "./due-times.js";
import { ALREADY_RUNNING, type Outcome, skipped } from "./outcome.js";
import type { Holder, JobRecord } from "./record.js";
import type { JobSpec, Start } from "./spec.js";
import { graceOf } from "./timetable.js";

export const ALREADY_DONE = skipped("already done");

const mayBeDone = (why: string) => skipped(`may have been done: ${why}. Check its work, and add --force to run it`);

const isRunning = (record: JobRecord, due: number) => record.holders.some((holder) => holder.due === due);

function isOwed(record: JobRecord, due: number): boolean {
  const result = resultOf(record, due);
  const wasMissed = result === "not run" && due >= record.history.since;
  const neverFinished = result === "started" && !isRunning(record, due);
  return wasMissed || neverFinished || result === "failed";
}

/** The due time that a manual start answers. An idempotent job that owes nothing gets an extra run, which answers none. */
export function manualDue(spec: JobSpec, record: JobRecord, input: Start, now: number): Pick<Holder, "due" | "older"> {
  const [asked] = dueTimesAskedFor(spec, record, input, now);
  if (spec.rerunsFreely || input.errand) return {};
  const latest = latestDue(spec, record, now);
  if (latest === undefined) return {};
  if (asked !== undefined) return { due: asked, older: asked < latest };
  const isExtraRun = spec.idempotent && input.force !== true && !isOwed(record, latest);
  return isExtraRun ? {} : { due: latest };
}

/** Why a run may not do its due time's work, given what became of earlier runs. */
export function refusalToRepeat(
  spec: JobSpec,
  record: JobRecord,
  { due, manual, started_at }: Holder,
  input: Start,
): Outcome | undefined {
  const isForced = manual && input.force === true;
  if (due === undefined || spec.rerunsFreely || isForced) return undefined;
  const result = resultOf(record, due);
  if (result === "succeeded") return ALREADY_DONE;
  if (isRunning(record, due)) return ALREADY_RUNNING;
  if (spec.idempotent) return undefined;
  if (result === "started") return mayBeDone("its run never finished");
  // A changed schedule may first be seen by its own start, which the slot keeps from running twice. A late start, as
  // a systemd timer makes after a change, is for a time that the old schedule covered.
  const isOnTime = !manual && started_at <= due + graceOf(spec);
  if (result === "unknown" && !isOnTime) return mayBeDone("the record does not go back to it");
  return undefined;
}

/** Takes the place of the scheduled start, so that this due time is neither missed nor caught up. */
export function takeSlotByHand(record: JobRecord, { due, older, run_id }: Holder): void {
  if (due === undefined || older || resultOf(record, due) === "succeeded") return;
  if (record.slot?.due === due) record.slot = { due, attempt: record.slot.attempt, run_id, manual: record.slot.manual };
  else if (due >= record.watched_since) record.slot = { due, attempt: 0, run_id, manual: true };
}
