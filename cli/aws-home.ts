import { setTimeout as sleep } from "node:timers/promises";
import { deployedJobs } from "../functions/jobs/deployed.js";
import { failed } from "../functions/jobs/outcome.js";
import { connectJobs } from "../functions/platform/aws/jobs.js";
import { withSite } from "../functions/platform/aws/platform.js";
import { UsageError } from "../functions/platform/errors.js";
import { NAME, NAME_RULE } from "../functions/platform/names.js";
import type { Executions } from "../functions/platform/seams.js";
import { loadSettings } from "../functions/platform/settings-file.js";
import { span } from "../functions/platform/time.js";
import type { Home, Options } from "./home.js";
import { progress, writeLog } from "./terminal.js";

/** The region that a settings file at hand deploys this environment to. No such file is needed. */
function configuredRegion(env: string): string | undefined {
  try {
    return loadSettings(".", env).region;
  } catch {
    return undefined;
  }
}

async function follow(executions: Executions, execution: string): Promise<string> {
  const started = Date.now();
  for (let poll = 0; ; poll++) {
    const { status, line, how } = await executions.state(execution);
    if (status === "ended") return line ?? failed(`The execution ${how}.`).line;
    if (status === "unknown" && poll > 30) return failed(`The execution ${execution} cannot be found.`).line;
    progress(`Running on AWS for ${span(Date.now() - started)}. Ctrl-C stops only the waiting.`);
    await sleep(Math.min(2000, 100 * 1.5 ** poll));
  }
}

export async function awsHome(env: string, { profile, region = configuredRegion(env) }: Options): Promise<Home> {
  if (!NAME.test(env)) throw new UsageError(`--env must be ${NAME_RULE}.`);
  Object.assign(process.env, profile && { AWS_PROFILE: profile }, region && { AWS_REGION: region });
  const connected = await connectJobs(env).catch((error: Error) => {
    if (error.message === "Region is missing")
      throw new UsageError("No AWS region is set. Give --region, or set AWS_REGION.");
    if (error.name !== "CredentialsProviderError") throw error;
    throw new UsageError(`No AWS credentials were found. Log in, or give --profile. (${error.message})`);
  });
  const platform = { ...connected, writeLog };
  return {
    platform,
    jobs: () => deployedJobs(platform.parameters),
    site: () => withSite(platform),
    follow: (execution) => follow(platform.executions, execution),
    idle: async () => {},
  };
}
