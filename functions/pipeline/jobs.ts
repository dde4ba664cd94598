import { defineJob, type JobSpec } from "../jobs/spec.js";
import type { Settings } from "../platform/settings.js";
import type { StepName } from "./next-step.js";

/** Each step's timeout in seconds, in the order of a normal run. */
export const STEP_SECONDS: Record<StepName, number> = {
  Pick: 300,
  Write: 600,
  Check: 600,
  Build: 600,
  Deploy: 600,
  Verify: 60,
  Consume: 120,
};

export function publishJob({ schedule, heartbeat }: Settings): JobSpec {
  return defineJob({
    name: "publish",
    schedule: { cron: schedule.cron },
    timeZone: schedule.timeZone,
    randomDelaySeconds: schedule.randomDelayMinutes * 60,
    deadline: schedule.deadline,
    startWithin: "same-day",
    expectedSeconds: 600,
    timeoutSeconds: Math.max(...Object.values(STEP_SECONDS)),
    runSeconds: 6000,
    idempotent: true,
    laterTries: 2,
    dryRuns: true,
    rerunsFreely: true,
    heartbeat,
    verb: "posted",
  });
}

/** The jobs that every site has. */
export function siteJobs(settings: Settings): [publish: JobSpec, digest: JobSpec, siteCheck: JobSpec] {
  const shared = { timeZone: settings.schedule.timeZone, expectedSeconds: 60, idempotent: true };
  return [
    publishJob(settings),
    defineJob({ ...shared, name: "digest", schedule: { cron: "17 9 * * MON" } }),
    defineJob({ ...shared, name: "site-check", schedule: { cron: "23 13 * * *" }, laterTries: 2 }),
  ];
}
