import type { JobResult, JobRun } from "../jobs/spec.js";
import { handlerFor } from "../platform/handler.js";
import type { Platform } from "../platform/seams.js";
import { lastClaim } from "../records/claim.js";
import { openTarget } from "../targets/open.js";

/** A job of its own, which notices a site that went down after its post was verified. */
export const siteCheck = handlerFor<Platform, JobRun, JobResult>(
  "SiteCheck",
  (run) => run,
  async (_run, { platform }) => {
    const [target, claim] = await Promise.all([openTarget(platform), lastClaim(platform)]);
    return target.checkSite(claim?.slug);
  },
);
