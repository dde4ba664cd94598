import type { JobSpec, Start } from "../functions/jobs/spec.js";
import { UsageError } from "../functions/platform/errors.js";
import type { JobPlatform, Platform } from "../functions/platform/seams.js";

export interface Options {
  dir?: string;
  env?: string;
  profile?: string;
  region?: string;
  json?: boolean;
}

/** A site folder or a deployment. Commands work through this, and do not care which. */
export interface Home {
  platform: JobPlatform;
  jobs(): Promise<JobSpec[]>;
  /** A deployment may have jobs and no site, so this is asked for apart. */
  site(): Promise<Platform>;
  /** Waits for an execution, and gives its outcome line. */
  follow(execution: string): Promise<string>;
  /** Waits for the executions that run in this process. */
  idle(): Promise<void>;
}

export async function jobNamed(home: Home, name = "publish"): Promise<JobSpec> {
  const jobs = await home.jobs();
  const spec = jobs.find((job) => job.name === name);
  if (!spec)
    throw new UsageError(`There is no job "${name}". Give --job one of: ${jobs.map((job) => job.name).join(", ")}.`);
  return spec;
}

export async function runJob(home: Home, job: string, input: Start): Promise<{ line: string; execution: string }> {
  const execution = await home.platform.executions.start(job, input);
  return { execution, line: await home.follow(execution) };
}
