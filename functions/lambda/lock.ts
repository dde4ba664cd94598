import { lock } from "../jobs/handlers.js";
import { connectJobs } from "../platform/aws/jobs.js";

export const handler = lock(connectJobs);
