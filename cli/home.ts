import type { JobSpec, Start } from "../functions/jobs/spec.js";
import { UsageError } from "../functions/platform/errors.js";
import type { JobPlatform, Platform } from "../functions/platform/seams.js";
import type { Settings } from "../functions/platform/settings.js";
import type { CommandJob } from "./own-commands/define.js";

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
  /** On one machine: the jobs that are the owner's commands, and where alerts go, with or without a site. */
  local?: { dir: string; commands: Map<string, CommandJob>; alerts: Settings["alerts"] };
  /** There may be jobs and no site, so this is asked for apart. */
  site(): Promise<Platform>;
  /** Waits for an execution, and gives its outcome line. */
  follow(execution: string): Promise<string>;
  /** Waits for the executions that run in this process. */
  idle(): Promise<void>;
}

export async function jobNamed(home: Home, name = "publish"): Promise<JobSpec> {
  const jobs = await home.jobs();
  const spec = jobs.find((job) => job.name === name);
  if (spec) return spec;
  const lack = name === "publish" ? "There is no site here, and so no publisher" : `There is no job "${name}"`;
  throw new UsageError(`${lack}. Give --job one of: ${jobs.map((job) => job.name).join(", ")}.`);
}

export async function runJob(home: Home, job: string, input: Start): Promise<{ line: string; execution: string }> {
  const execution = await home.platform.executions.start(job, input);
  return { execution, line: await home.follow(execution) };
}
