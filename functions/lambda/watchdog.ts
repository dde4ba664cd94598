import { deployedJobs } from "../jobs/deployed.js";
import { watchdog } from "../jobs/handlers.js";
import { connectJobs } from "../platform/aws/jobs.js";

export const handler = watchdog(async () => {
  const platform = await connectJobs();
  return { ...platform, jobs: () => deployedJobs(platform.parameters) };
});
