import { span } from "../platform/time.js";
import { describeCron } from "./schedule/describe.js";
import type { JobSpec } from "./spec.js";

/** A job's schedule in words. */
export function describeSchedule({
  schedule,
  timeZone,
  randomDelaySeconds,
}: Pick<JobSpec, "schedule" | "timeZone" | "randomDelaySeconds">): string {
  const when =
    "cron" in schedule
      ? describeCron(schedule.cron, timeZone)
      : `${schedule.everySeconds / 60} min after the last ${schedule.from}`;
  return randomDelaySeconds ? `${when}, up to ${span(randomDelaySeconds * 1000)} later` : when;
}
