import type { JobPlatform } from "../platform/seams.js";
import { iso } from "../platform/time.js";
import { remedyLines } from "./alert-text.js";
import { assess, catchUpDue, openIncidents } from "./incidents.js";
import { currentPause } from "./pause.js";
import { describePause } from "./pause-text.js";
import { readJob } from "./record.js";
import { evictDead } from "./release.js";
import type { JobSpec } from "./spec.js";
import { timetableOf } from "./timetable.js";

const time = (instant?: number) => (instant === undefined ? null : iso(instant));

/** A job as the watchdog would judge it now. Nothing is written. */
export async function stateOfJob(platform: JobPlatform, spec: JobSpec) {
  const [record, pause] = await Promise.all([readJob(platform, spec), currentPause(platform, spec)]);
  const paused = pause !== undefined;
  const now = platform.now();
  const readOnly = { get: async () => undefined, put: async () => true, query: async () => [] };
  await evictDead({ ...platform, ledger: readOnly }, spec, record, now);
  assess(spec, record, now);
  return {
    job_name: spec.name,
    paused,
    pause: pause ? describePause(spec, pause) : null,
    paused_until: time(pause?.until),
    pause_reason: pause?.reason ?? null,
    running: record.holders.length > 0,
    last_status: record.last_status ?? null,
    last_line: record.last_line ?? null,
    last_started_at: time(record.last_started_at),
    last_finished_at: time(record.last_finished_at),
    last_duration_seconds: record.last_duration_seconds ?? null,
    last_items: record.last_items ?? null,
    last_success_at: time(record.last_success_at),
    last_success_due_at: time(record.last_success_due_at),
    failed_at: time(record.failed_at),
    consecutive_failures: record.consecutive_failures,
    next_due_at: paused ? null : time(timetableOf(spec, record).next(now)),
    time_zone: spec.timeZone,
    incidents: (paused ? [] : openIncidents(record)).map((incident) => ({
      kind: incident.kind,
      since: iso(incident.since),
      text: incident.text,
      remedy: remedyLines({ spec, record, catchingUp: catchUpDue(spec, record, now) }, incident, platform.flag),
    })),
  };
}

export type JobState = Awaited<ReturnType<typeof stateOfJob>>;
