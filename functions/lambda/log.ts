import { log } from "../jobs/handlers.js";
import { connectJobs } from "../platform/aws/jobs.js";

export const handler = log(connectJobs);
