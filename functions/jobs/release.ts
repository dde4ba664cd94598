import type { JobPlatform } from "../platform/seams.js";
import { iso, span } from "../platform/time.js";
import { noteFailure, noteSuccess } from "./failures.js";
import { assessDeadline, open, resolve } from "./incidents.js";
import { failed, type Outcome } from "./outcome.js";
import type { Holder, JobRecord } from "./record.js";
import { logRun } from "./run-log.js";
import type { JobSpec } from "./spec.js";
import { foldSymptoms } from "./symptoms.js";

/** Frees a holder's lock and records how its run ended. */
export function release(
  spec: JobSpec,
  record: JobRecord,
  holder: Holder,
  outcome: Outcome,
  now: number,
  failure: "failed" | "unfinished" = "failed",
): void {
  record.holders = record.holders.filter(({ run_id }) => run_id !== holder.run_id);
  if (record.slot?.run_id === holder.run_id) Object.assign(record.slot, { outcome, ended_at: now });
  // Whoever asked for an errand has just read why it was refused.
  const isKnown = holder.errand && outcome.isRefusal;
  if (outcome.status === "failed" && holder.errand && !isKnown) open(record, "errand", outcome.line, now);
  if (outcome.success) resolve(record, ["errand"], now);
  if (holder.errand) return;

  // What went wrong until now is judged before this run's outcome changes it.
  assessDeadline(spec, record, now);
  foldSymptoms(record, now, [holder, ...record.holders]);
  if (outcome.status === "failed") noteFailure(spec, record, holder, { kind: failure, text: outcome.line }, now);
  if (outcome.success) noteSuccess(spec, record, holder, now);
  // An older due time's run says nothing of how the job is now, and an interval must not count from it.
  if (holder.older) return;

  record.last_finished_at = now;
  record.last_duration_seconds = (now - holder.started_at) / 1000;
  record.last_status = outcome.status;
  record.last_line = outcome.line;
  record.last_items = outcome.items;
  if (outcome.status === "failed") {
    record.consecutive_failures++;
    record.failed_at = now;
  }
  if (outcome.success) {
    record.consecutive_failures = 0;
    record.last_success_at = now;
    record.last_success_due_at = Math.max(record.last_success_due_at ?? 0, holder.due ?? holder.started_at);
    resolve(record, ["stale"], now);
    if (outcome.concern) open(record, "concern", outcome.concern, now);
    else resolve(record, ["concern"], now);
  }
  if (outcome.valid) {
    record.last_valid_at = now;
    resolve(record, ["deadline"], now);
  }
  foldSymptoms(record, now, []);
}

/** Records a run that will not report back itself. */
export async function evict(
  platform: JobPlatform,
  spec: JobSpec,
  record: JobRecord,
  holder: Holder,
  how: string,
): Promise<void> {
  const outcome = failed(`The run never finished: ${how}.`);
  const due_at = holder.due === undefined ? undefined : iso(holder.due);
  const run = { job_name: spec.name, run_id: holder.run_id, started_at: iso(holder.started_at), due_at };
  await logRun(platform, run, outcome, "bystander");
  release(spec, record, holder, outcome, platform.now(), "unfinished");
}

/** Evicts holders that are dead or past their lease. No Catch runs when an execution times out or is stopped. */
export async function evictDead(platform: JobPlatform, spec: JobSpec, record: JobRecord, now: number): Promise<void> {
  for (const holder of record.holders) {
    const { status, how } = await platform.executions.state(holder.execution);
    if (status === "ended") await evict(platform, spec, record, holder, `it ${how ?? "ended"}`);
    else if (holder.expires_at <= now) {
      await evict(platform, spec, record, holder, `its lock ran out ${span(now - holder.started_at)} after it started`);
    }
  }
}
