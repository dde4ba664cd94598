import { messageOf } from "../platform/errors.js";
import { sendKept } from "../platform/kept-messages.js";
import type { RunLogger } from "../platform/log.js";
import type { JobPlatform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { iso, MINUTE } from "../platform/time.js";
import { deliverNews } from "./alerts.js";
import { assess, catchUpDue, openIncidents } from "./incidents.js";
import { reportJob } from "./metrics.js";
import { type JobView, newsOfPass } from "./news.js";
import { ALREADY_RUNNING } from "./outcome.js";
import { isPaused, unwatch } from "./pause.js";
import { tellOfEndedPause } from "./pause-text.js";
import { changeJob, type Incident, type JobRecord } from "./record.js";
import { evictDead } from "./release.js";
import type { JobSpec, Start } from "./spec.js";
import { graceOf, isTooLate, timetableOf, WATCHDOG_PERIOD } from "./timetable.js";

const LATER_TRY_AFTER = 30 * MINUTE;

export const WATCHDOG_METRIC = "watchdog_passes";

/** Scheduler cannot count from a job's last run, so the watchdog starts those a little early, and they wait. */
export function intervalStart(spec: JobSpec, record: JobRecord, now: number): Start | undefined {
  const due = timetableOf(spec, record).next(now - graceOf(spec));
  if (due === undefined) return undefined;
  // Derived, not drawn, so that every pass agrees on it.
  const delay = Number.parseInt(sha256(`${spec.name}${due}`).slice(0, 8), 16) % (spec.randomDelaySeconds * 1000 + 1);
  return due + delay <= now + WATCHDOG_PERIOD ? { scheduledTime: iso(due), waitUntil: iso(due + delay) } : undefined;
}

function laterTry(spec: JobSpec, { slot, holders, last_success_at = 0 }: JobRecord, now: number): Start | undefined {
  if (!slot?.outcome || slot.attempt >= spec.laterTries || holders.length > 0) return undefined;
  const ended = slot.ended_at ?? now;
  const wanted =
    slot.outcome.status === "failed" ? last_success_at < ended : slot.outcome.line === ALREADY_RUNNING.line;
  if (!wanted || now < ended + LATER_TRY_AFTER * (slot.attempt + 1) || isTooLate(spec, slot.due, now)) return undefined;
  return { scheduledTime: iso(slot.due), attempt: slot.attempt + 1 };
}

interface Watched extends JobView {
  start?: Start;
}

/** Brings a job's incidents up to date, and says which start it needs. Gives nothing for a paused job. */
async function watch(platform: JobPlatform, spec: JobSpec, log: RunLogger): Promise<Watched | undefined> {
  const paused = await isPaused(platform, spec);
  const { record, result } = await changeJob(platform, spec, async (record, now) => {
    const holders = record.holders.length;
    await evictDead(platform, spec, record, now);
    if (paused) unwatch(record, now);
    else assess(spec, record, now);
    const catchingUp = catchUpDue(spec, record, now);
    record.caught_up_due = catchingUp ?? record.caught_up_due;
    return { catchingUp, hasEvicted: record.holders.length < holders };
  });
  if (paused) return undefined;
  const now = platform.now();
  const { catchingUp, hasEvicted } = result;
  reportJob(log, spec, record, now, hasEvicted ? "run" : "state");
  const start =
    (catchingUp === undefined ? undefined : { scheduledTime: iso(catchingUp) }) ??
    laterTry(spec, record, now) ??
    ("cron" in spec.schedule ? undefined : intervalStart(spec, record, now));
  return { spec, record, start, catchingUp };
}

export interface Finding {
  job: string;
  incidents: Incident[];
  /** Set if the job could not be checked, or an alert could not be sent. */
  error?: string;
}

/** One pass over all jobs, whose news makes one message. Trouble with one job does not hide the others. */
export async function watchAll(platform: JobPlatform, specs: JobSpec[], log: RunLogger): Promise<Finding[]> {
  const errors = new Map<string, string>();
  const noteError = (spec: JobSpec, error: unknown) => void errors.set(spec.name, messageOf(error));
  const jobs: Watched[] = [];
  for (const spec of specs) {
    const job = await watch(platform, spec, log).catch((error) => noteError(spec, error));
    if (job) jobs.push(job);
  }
  // Before the starts, so that a quick run does not send part of this pass's news by itself.
  for (const { spec, error } of await deliverNews(platform, newsOfPass(jobs, platform.now()))) noteError(spec, error);
  for (const { spec, record, start } of jobs) {
    await tellOfEndedPause(platform, spec, record).catch((error) => noteError(spec, error));
    if (start) await platform.executions.start(spec.name, start).catch((error) => noteError(spec, error));
  }
  await sendKept(platform).catch((error) => log.error(`A notice was not sent: ${messageOf(error)}`));
  return specs.map(({ name }) => {
    const record = jobs.find(({ spec }) => spec.name === name)?.record;
    const error = errors.get(name);
    return { job: name, incidents: record ? openIncidents(record) : [], ...(error !== undefined && { error }) };
  });
}
