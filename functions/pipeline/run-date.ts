import type { JobRun } from "../jobs/spec.js";
import { UsageError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { isDate, localDate } from "../platform/time.js";
import { today } from "../platform/today.js";

/** A day that the owner asked a run to publish for. */
export function checkDate(platform: Platform, date: unknown): string {
  if (typeof date !== "string" || !isDate(date)) throw new UsageError("The date must be a real day, as YYYY-MM-DD.");
  if (date > today(platform)) {
    const zone = platform.settings.schedule.timeZone;
    throw new UsageError(`${date} is in the future: in ${zone} it is ${today(platform)}. Give today or a past day.`);
  }
  return date;
}

/** The day that a run publishes for: that of its due time, so that a late or retried run keeps it. */
export function dateOf({ platform, state }: { platform: Platform; state: JobRun }): string {
  if (state.input.date !== undefined) return checkDate(platform, state.input.date);
  return localDate(Date.parse(state.due_at), platform.settings.schedule.timeZone);
}
