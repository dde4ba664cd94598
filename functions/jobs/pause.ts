import { UsageError } from "../platform/errors.js";
import { decodeRecord, encodeRecord } from "../platform/records.js";
import type { JobPlatform } from "../platform/seams.js";
import { oneLine } from "../platform/text.js";
import { isDate, localDate, parseInstant } from "../platform/time.js";
import { skipped } from "./outcome.js";
import { changeJob, type JobRecord } from "./record.js";
import type { JobSpec } from "./spec.js";
import { startOfDay } from "./typed-time.js";

export const PAUSED = skipped("paused");

const MAX_REASON = 200;

export interface Pause {
  /** Unset if the parameter was written by hand. */
  since?: number;
  /** When it ends by itself. Nothing has to remove the parameter for that. */
  until?: number;
  reason?: string;
}

type Named = Pick<JobSpec, "name">;

// A parameter that the stack does not own, so that a deployment leaves it alone.
const parameter = (spec: Named) => `paused/${spec.name}`;

/** The job's pause, even if its end has passed. */
export async function storedPause(platform: JobPlatform, spec: Named): Promise<Pause | undefined> {
  const text = await platform.parameters.get(parameter(spec));
  if (text === undefined) return undefined;
  try {
    return decodeRecord<Pause>(text, parameter(spec));
  } catch {
    // Earlier releases stored only the time. Any other text pauses too.
    return { since: parseInstant(text) };
  }
}

export async function currentPause(platform: JobPlatform, spec: Named): Promise<Pause | undefined> {
  const stored = await storedPause(platform, spec);
  const hasEnded = stored?.until !== undefined && stored.until <= platform.now();
  return hasEnded ? undefined : stored;
}

export const isPaused = async (platform: JobPlatform, spec: JobSpec): Promise<boolean> =>
  (await currentPause(platform, spec)) !== undefined;

/** A paused job is not watched: nothing that was due until now is missed. */
export function unwatch(record: JobRecord, now: number): void {
  record.watched_since = now;
  record.incidents = [];
}

function endOn(day: string, { timeZone }: JobSpec, now: number): number {
  if (isDate(day) && day > localDate(now, timeZone)) return startOfDay(day, timeZone);
  throw new UsageError(`--until must be a day after today in ${timeZone}, as YYYY-MM-DD. The job resumes on that day.`);
}

/** Pauses a job. Pausing it again replaces the end, and the reason if one is given. */
export async function pause(
  platform: JobPlatform,
  spec: JobSpec,
  options: { until?: string; reason?: string } = {},
): Promise<Pause> {
  const now = platform.now();
  const until = options.until === undefined ? undefined : endOn(options.until, spec, now);
  if ((options.reason?.length ?? 0) > MAX_REASON) throw new UsageError(`Keep --reason to ${MAX_REASON} characters.`);
  const earlier = await currentPause(platform, spec);
  const reason = oneLine(options.reason ?? "") || earlier?.reason;
  const wanted = { since: earlier?.since ?? now, until, reason };
  const text = encodeRecord(wanted);
  // A parameter cannot be overwritten.
  if ((await platform.parameters.create(parameter(spec), text)) !== text) {
    await platform.parameters.remove(parameter(spec));
    await platform.parameters.create(parameter(spec), text);
  }
  if (until !== undefined || earlier?.until !== undefined) {
    await changeJob(platform, spec, (record) => Object.assign(record, { paused_until: until }));
  }
  return wanted;
}

/** Ends a pause and returns it, with the time at which it ended. */
export async function resume(platform: JobPlatform, spec: JobSpec): Promise<(Pause & { until: number }) | undefined> {
  const stored = await storedPause(platform, spec);
  if (!stored) return undefined;
  const { result: until } = await changeJob(platform, spec, (record, now) => {
    if (stored.until !== undefined && stored.until <= now) return stored.until;
    record.paused_until = undefined;
    unwatch(record, now);
    return now;
  });
  await platform.parameters.remove(parameter(spec));
  return { ...stored, until };
}
