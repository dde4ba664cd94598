import type { LogContext } from "../platform/seams.js";

export type ScheduleSpec = { cron: string } | { everySeconds: number; from: "start" | "finish" };

/** A job, as the lock, the watchdog and the CLI see it. */
export interface JobSpec {
  name: string;
  /** What it is for, in its owner's words. */
  description?: string;
  schedule: ScheduleSpec;
  timeZone: string;
  randomDelaySeconds: number;
  overlap: "forbid" | "replace" | "allow";
  missed: "catch-up" | "none";
  /** How long after its due time a scheduled run may still start. It never starts once the next one is due. */
  startWithin?: number | "same-day";
  /** The local `HH:MM` by which there must be valid output. */
  deadline?: string;
  expectedSeconds: number;
  /** The limit for one attempt at the work. */
  timeoutSeconds: number;
  /** The limit for the whole execution. */
  runSeconds: number;
  /** How long the lock lasts unless it is renewed. */
  leaseSeconds: number;
  retries: number;
  /** How often the watchdog starts a failed due time again. */
  laterTries: number;
  idempotent: boolean;
  /** How many failures in a row it takes to alert. One unless set. */
  alertAfter?: number;
  /** True for the publisher, whose manual runs are about the day and answer no due time. */
  rerunsFreely?: boolean;
  /** Whether the work knows to change nothing in a dry run. */
  dryRuns?: boolean;
  heartbeat?: "healthchecks" | "cronitor";
  /** The word in a successful run's line, such as `posted`. */
  verb: string;
}

/** An execution's input. `{}` is a manual start. */
export interface Start {
  /** The due time, which makes this a scheduled start. */
  scheduledTime?: string;
  /** A past due time that a manual start is to answer. */
  due?: string;
  /** With `due`: the last of the due times to answer, one after another. */
  until?: string;
  /** Does the work even if its due time has succeeded. */
  force?: boolean;
  /** Set by a range on its later executions: the id of its first run. */
  range?: string;
  /** 1 or more when the watchdog tries a failed due time again. */
  attempt?: number;
  /** Takes no lock and is not recorded. Only for a job with `dryRuns`. */
  dryRun?: boolean;
  /** Side work that needs the lock. It runs while paused, and is no success for the watchdog. */
  errand?: string;
  [option: string]: unknown;
}

/** What a job's own code is given. Times are UTC, in ISO 8601. */
export interface JobRun extends LogContext {
  /** The due time, or for a manual run that answers none the time at which it began. */
  due_at: string;
  /** The latest due time before this one that succeeded, or null if none is known. */
  last_success_due_at: string | null;
  input: Start;
}

/** What a job's own code may return. */
export interface JobResult {
  /** The word in the outcome line's brackets, instead of the job's usual one. */
  verb?: string;
  /** Follows the verb in the outcome line. */
  detail?: string;
  /** How many items were processed. */
  items?: number;
  /** Why nothing was done. */
  skipped?: string;
  /** `false` if a skip should not count as a success for the watchdog. */
  success?: boolean;
  /** Whether valid output exists. By default it does unless the run was skipped. `false` without a skip fails the run. */
  valid?: boolean;
  /** Opens an incident although the run succeeded. The next success without one closes it. */
  concern?: string;
}

export const BACKOFF = { intervalSeconds: 3, rate: 3, maxSeconds: 300 };

/** The longest that a step can take with its retries and the waits between them. */
function worstCaseSeconds(timeoutSeconds: number, retries: number): number {
  let total = timeoutSeconds * (retries + 1);
  for (let retry = 0; retry < retries; retry++) {
    total += Math.min(BACKOFF.maxSeconds, BACKOFF.intervalSeconds * BACKOFF.rate ** retry);
  }
  return total;
}

export type JobOptions = Pick<JobSpec, "name" | "schedule" | "timeZone" | "expectedSeconds" | "idempotent"> &
  Partial<Omit<JobSpec, "leaseSeconds">>;

/**
 * Fills in the defaults. `stages` is how many retried steps follow each other with no renewal of the lock, and
 * `stopSeconds` how long it may take to stop an attempt.
 */
export function defineJob(options: JobOptions, stages = 1, stopSeconds = 0): JobSpec {
  const { expectedSeconds, timeoutSeconds = 3 * expectedSeconds, retries = options.idempotent ? 3 : 0 } = options;
  const longestStretch = stages * worstCaseSeconds(timeoutSeconds + stopSeconds, retries);
  return {
    ...options,
    timeoutSeconds,
    retries,
    randomDelaySeconds: options.randomDelaySeconds ?? 0,
    overlap: options.overlap ?? "forbid",
    missed: options.missed ?? "catch-up",
    laterTries: options.laterTries ?? 0,
    verb: options.verb ?? "done",
    // The extra time is for Lock and Log.
    runSeconds: options.runSeconds ?? longestStretch + 120,
    leaseSeconds: Math.max(2 * expectedSeconds, longestStretch + 120),
  };
}
