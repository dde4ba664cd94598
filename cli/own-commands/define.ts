import { defineJob, type JobSpec } from "../../functions/jobs/spec.js";
import { validateJob } from "../../functions/jobs/validate.js";
import { UsageError } from "../../functions/platform/errors.js";
import { type JobSettings, secondsIn } from "../../functions/platform/job-settings.js";
import type { JobsOnlySettings, Settings } from "../../functions/platform/settings.js";
import { SettingsError } from "../../functions/platform/settings-fault.js";
import { SETTINGS_FILE } from "../../functions/platform/settings-file.js";
import { oneLine } from "../../functions/platform/text.js";

/** A job under `jobs:`. A command may hold a password, so it stays out of the spec, which is shown and logged. */
export interface CommandJob {
  spec: JobSpec;
  command: string;
  verify?: string;
  limits: { memoryMb?: number; cpuPercent?: number };
  /** True if the AWS keys in the environment are those of the site's model. */
  areAwsKeysOurs: boolean;
}

/** How long past its timeout an attempt may take to be ended. */
export const ENDING_SECONDS = 15;

const secondsIfSet = (duration?: string) => (duration === undefined ? undefined : secondsIn(duration));

function specOf(name: string, job: JobSettings, defaultZone: string): JobSpec {
  const {
    cron,
    every = "",
    from = "start",
    idempotent = false,
    overlap,
    missed,
    deadline,
    heartbeat,
    alertAfter,
  } = job;
  const expectedSeconds = secondsIn(job.expectedDuration);
  const stages = job.verify ? 2 : 1;
  const options = {
    name,
    description: job.description && oneLine(job.description),
    schedule: cron ? { cron } : { everySeconds: secondsIn(every), from },
    timeZone: job.timeZone ?? defaultZone,
    expectedSeconds,
    timeoutSeconds: secondsIfSet(job.timeout),
    retries: job.retries,
    randomDelaySeconds: secondsIfSet(job.randomDelay),
    startWithin: secondsIfSet(job.startingDeadline),
    ...{ idempotent, overlap, missed, deadline, heartbeat, alertAfter },
  };
  return defineJob(options, stages, ENDING_SECONDS);
}

function validated(spec: JobSpec): JobSpec {
  try {
    validateJob(spec, Date.now(), `${SETTINGS_FILE}: jobs.${spec.name}`);
    return spec;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // The message may quote the schedule, where a whole crontab line may have been pasted.
    throw new SettingsError(error.message, `jobs.${spec.name} has a schedule or limits that cannot be used.`);
  }
}

export function commandJobs(settings: Settings | JobsOnlySettings): Map<string, CommandJob> {
  const areAwsKeysOurs = "writer" in settings && settings.writer.model.startsWith("bedrock:");
  const jobs = new Map<string, CommandJob>();
  for (const [name, job] of Object.entries(settings.jobs ?? {})) {
    const { command, verify, memoryMb, cpuPercent } = job;
    const spec = validated(specOf(name, job, settings.schedule.timeZone));
    jobs.set(name, { spec, command, verify, limits: { memoryMb, cpuPercent }, areAwsKeysOurs });
  }
  return jobs;
}
