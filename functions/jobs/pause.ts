import type { JobPlatform } from "../platform/seams.js";
import { iso } from "../platform/time.js";
import { changeJob, type JobRecord } from "./record.js";
import type { JobSpec } from "./spec.js";

// A parameter that the stack does not own, so that a deployment leaves it alone.
const parameter = (spec: JobSpec) => `paused/${spec.name}`;

export const isPaused = async (platform: JobPlatform, spec: JobSpec): Promise<boolean> =>
  (await platform.parameters.get(parameter(spec))) !== undefined;

/** A paused job is not watched: nothing that was due until now is missed. */
export function unwatch(record: JobRecord, now: number): void {
  record.watched_since = now;
  record.incidents = [];
}

export async function pause(platform: JobPlatform, spec: JobSpec): Promise<void> {
  await platform.parameters.create(parameter(spec), iso(platform.now()));
}

export async function resume(platform: JobPlatform, spec: JobSpec): Promise<void> {
  if (!(await isPaused(platform, spec))) return;
  await changeJob(platform, spec, unwatch);
  await platform.parameters.remove(parameter(spec));
}
