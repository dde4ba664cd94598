import { assessInbox } from "../actions/assess-inbox.js";
import { recallTakenDays } from "../actions/browse-posts.js";
import { forecastQueue } from "../actions/forecast.js";
import { surveyInbox } from "../actions/survey-inbox.js";
import { currentPause } from "../jobs/pause.js";
import { publishJob } from "../pipeline/jobs.js";
import type { Platform } from "../platform/seams.js";

/** How long a page goes on beginning to read new files. Any others show as not read yet. */
export const READING_MS = 3000;

/** What waits, what will be made of it, and on which day. */
export async function lookAtQueue(platform: Platform) {
  const [inbox, takenDays] = await Promise.all([surveyInbox(platform), recallTakenDays(platform)]);
  const assessment = await assessInbox(platform, inbox, { until: platform.now() + READING_MS });
  const pause = await currentPause(platform, publishJob(platform.settings));
  const isPausedWithoutEnd = pause !== undefined && pause.until === undefined;
  return { inbox, assessment, isPausedWithoutEnd, plan: await forecastQueue(platform, inbox, assessment, takenDays) };
}

export type QueueView = Awaited<ReturnType<typeof lookAtQueue>>;
