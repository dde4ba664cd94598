import { handle } from "hono/aws-lambda";
import { deskApp } from "../desk/app.js";
import { deployedJobs } from "../jobs/deployed.js";
import { connectJobs } from "../platform/aws/jobs.js";
import { withSite } from "../platform/aws/platform.js";

export const handler = handle(
  deskApp(async () => {
    const platform = await connectJobs();
    return { ...(await withSite(platform)), jobs: () => deployedJobs(platform.parameters) };
  }),
);
