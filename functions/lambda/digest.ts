import { deployedJobs } from "../jobs/deployed.js";
import { digest } from "../pipeline/digest.js";
import { connectJobs } from "../platform/aws/jobs.js";
import { withSite } from "../platform/aws/platform.js";

export const handler = digest(async () => {
  const platform = await connectJobs();
  return { ...(await withSite(platform)), jobs: () => deployedJobs(platform.parameters) };
});
