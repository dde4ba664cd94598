import { UsageError } from "../platform/errors.js";
import { NAME, NAME_RULE } from "../platform/names.js";
import { DAY, isTimeZone, localDate, localTime, span } from "../platform/time.js";
import type { JobSpec } from "./spec.js";
import { cronOf, deadlineOn, WATCHDOG_PERIOD } from "./timetable.js";

/** It goes into alerts, and with the schedule's words into Scheduler's 512 characters. */
const MAX_DESCRIPTION = 300;

/** A cron job's next due times: enough to meet every time of day it names, or a year's worth. */
export function upcoming({ schedule, timeZone }: JobSpec, now: number, limit = 1500): number[] {
  if (!("cron" in schedule)) return [];
  const cron = cronOf(schedule.cron, timeZone);
  const times: number[] = [];
  for (let due = cron.next(now); due !== undefined && times.length < limit; due = cron.next(due)) {
    times.push(due);
    if (due > now + 366 * DAY) break;
  }
  return times;
}

function* deadlineProblems(spec: JobSpec, times: number[]): Generator<string> {
  const { deadline, timeZone } = spec;
  if (!deadline) return;
  if (!/^([01]?\d|2[0-3]):[0-5]\d$/.test(deadline)) yield `The deadline must be a local time such as "09:00".`;
  if (!("cron" in spec.schedule)) yield "A deadline needs a cron schedule: an interval drifts across the day.";
  const needed = spec.randomDelaySeconds * 1000 + spec.expectedSeconds * 1000;
  // Only the first run after one deadline has to meet the next.
  let covered = 0;
  for (const [index, due] of times.entries()) {
    if (due <= covered) continue;
    const today = deadlineOn(deadline, timeZone, due);
    covered = today >= due ? today : deadlineOn(deadline, timeZone, due, 1);
    if (index > 0 && due + needed > covered) {
      yield `The run due at ${localTime(due, timeZone).slice(11)} may need ${span(needed)} with its random delay, which is past the deadline of ${deadline}. Shorten the delay, start earlier or move the deadline.`;
    }
  }
}

function* problems(spec: JobSpec, now: number): Generator<string> {
  const { schedule, timeZone, startWithin, alertAfter = 1, description = "" } = spec;
  const delay = spec.randomDelaySeconds * 1000;
  if (!NAME.test(spec.name)) yield `The name must be ${NAME_RULE}.`;
  if (!timeZone) yield 'A cron schedule needs a timeZone, such as "Europe/Berlin" or "UTC".';
  if (!isTimeZone(timeZone)) yield `"${timeZone}" is no time zone. Use a name such as Europe/Berlin.`;
  // Commands are validated at every start, and a year of due times is slow to list.
  const dependsOnTimes = delay > 0 || startWithin !== undefined || spec.deadline !== undefined;
  const times = upcoming(spec, now, dependsOnTimes ? undefined : 1);
  if ("cron" in schedule && times.length === 0) yield `"${schedule.cron}" never fires. Check its day, month and year.`;
  if ("everySeconds" in schedule && schedule.everySeconds * 1000 < WATCHDOG_PERIOD) {
    yield "An interval must be at least 5 minutes. For a shorter one, use a cron schedule.";
  }
  if (spec.timeoutSeconds > 10 * spec.expectedSeconds) {
    yield `The timeout (${span(spec.timeoutSeconds * 1000)}) is over 10 times the expected duration (${span(spec.expectedSeconds * 1000)}), so a hang would go unnoticed. Lower the timeout, or raise the expected duration.`;
  }
  if (spec.timeoutSeconds < spec.expectedSeconds) yield "The timeout is shorter than the expected duration. Raise it.";
  if (!Number.isInteger(spec.retries) || spec.retries < 0) yield "Retries must be a whole number, 0 or more.";
  if (!Number.isInteger(alertAfter) || alertAfter < 1) yield "alertAfter must be a whole number, 1 or more.";
  if (description.length > MAX_DESCRIPTION) yield `The description must have ${MAX_DESCRIPTION} characters at most.`;
  if (spec.retries + spec.laterTries > 0 && !spec.idempotent) {
    yield "Retries may do the work twice. Set idempotent: true if that is safe, or else retries: 0.";
  }
  const gaps =
    "cron" in schedule ? times.slice(1).map((due, index) => due - (times[index] ?? 0)) : [schedule.everySeconds * 1000];
  if (delay >= Math.min(DAY, ...gaps))
    yield "The random delay must be shorter than a day and than the gap between two runs.";
  const lastStart = (due: number) => due + delay + 60_000;
  const overruns = (due: number) =>
    startWithin === "same-day"
      ? delay > 0 && localDate(lastStart(due), timeZone) !== localDate(due, timeZone)
      : startWithin !== undefined && lastStart(due) > due + startWithin * 1000;
  if ([...times, ...("cron" in schedule ? [] : [now])].some(overruns)) {
    yield "With its random delay and Scheduler's minute, a run could start past its starting deadline. Shorten the delay, or start earlier.";
  }
  yield* deadlineProblems(spec, times);
}

/** Refuses a job that would hurt later, with the remedy. `label` says where it is defined. */
export function validateJob(spec: JobSpec, now: number, label = `Job "${spec.name}"`): void {
  let problem: string | undefined;
  try {
    [problem] = problems(spec, now);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    problem = error.message;
  }
  if (problem) throw new UsageError(`${label}: ${problem}`);
}
