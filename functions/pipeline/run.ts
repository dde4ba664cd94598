import { LockLostError, renew } from "../jobs/lock.js";
import type { JobResult, JobRun } from "../jobs/spec.js";
import { UsageError } from "../platform/errors.js";
import { handlerFor, type Invocation } from "../platform/handler.js";
import type { Files, Platform } from "../platform/seams.js";
import { isDate, localDate } from "../platform/time.js";
import { publishJob, type StepName } from "./jobs.js";

/** What Build, Deploy, Verify and Consume are making live. `key` is the post's file; a refresh has none. */
export type Change =
  | { kind: "post"; slug: string; key: string }
  | { kind: "correct" | "retract"; slug: string; key: string; request: string }
  | { kind: "refresh" };

/** What the states pass on: keys and counts, never text. */
export interface Progress extends JobResult {
  next: StepName | "Wait" | "Done";
  /** The key of the draft in hand. */
  draft?: string;
  change?: Change;
  /** How many sources have gone to the writer. */
  tried?: number;
  /** Set once Consume has been reached out of turn, so that Pick still has to look at the rest. */
  resumed?: boolean;
  refreshed?: boolean;
  /** Pick found the catalog current, so Check and Build need not list the posts again. */
  isCached?: boolean;
  /** How long Verify has waited for this change, and how long it waits next. */
  waitedSeconds?: number;
  waitSeconds?: number;
}

export type RunState = JobRun & Partial<Progress>;
export type StepContext = Invocation<Platform>;

export const today = ({ settings, now }: Pick<Platform, "settings" | "now">): string =>
  localDate(now(), settings.schedule.timeZone);

export function checkDate(platform: Platform, date: unknown): string {
  if (typeof date !== "string" || !isDate(date)) throw new UsageError("The date must be a real day, as YYYY-MM-DD.");
  if (date > today(platform)) {
    const zone = platform.settings.schedule.timeZone;
    throw new UsageError(`${date} is in the future: in ${zone} it is ${today(platform)}. Give today or a past day.`);
  }
  return date;
}

/** The day that a run publishes for: that of its due time, so that a late or retried run keeps it. */
export const dateOf = (platform: Platform, { input, due_at }: JobRun): string =>
  input.date === undefined
    ? localDate(Date.parse(due_at), platform.settings.schedule.timeZone)
    : checkDate(platform, input.date);

/** A process can stall inside a step, as a laptop does when it sleeps. Once its lease is over it writes nothing more. */
function fenced(files: Files, isHeld: () => boolean): Files {
  const held = () => {
    if (!isHeld()) throw new LockLostError();
    return files;
  };
  return {
    list: (folder) => files.list(folder),
    stat: (key) => files.stat(key),
    get: (key) => files.get(key),
    put: async (key, body, options) => held().put(key, body, options),
    move: async (from, to, version) => held().move(from, to, version),
    remove: async (keys) => held().remove(keys),
  };
}

/** Renews a run's lock, and gives the platform that it may use until the new lease ends. */
async function underLock(platform: Platform, runId: string, signal?: AbortSignal): Promise<Platform> {
  const expires = await renew(platform, publishJob(platform.settings), runId);
  const isHeld = () => platform.now() < expires && !signal?.aborted;
  return { ...platform, files: fenced(platform.files, isHeld), publicFiles: fenced(platform.publicFiles, isHeld) };
}

/** The handler for one of the publisher's steps. */
export const step = (name: StepName, work: (state: RunState, context: StepContext) => Promise<Progress>) =>
  handlerFor<Platform, RunState, RunState>(
    name,
    (state) => state,
    async (state, context) => {
      const platform = state.input.dryRun
        ? context.platform
        : await underLock(context.platform, state.run_id, context.signal);
      return { ...state, ...(await work(state, { ...context, platform })) };
    },
  );
