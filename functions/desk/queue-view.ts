import { assessInbox } from "../actions/assess-inbox.js";
import { recallTakenDays } from "../actions/browse-posts.js";
import { forecastQueue, freeDays } from "../actions/forecast.js";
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
  const plan = await forecastQueue(platform, inbox, assessment, takenDays);
  return { inbox, assessment, isPausedWithoutEnd, plan, takenDays };
}

/** Before a source that waits for its day there may be days with none, and those are what the owner must know of. */
export async function daysUpToGap(platform: Platform, { plan, takenDays }: QueueView): Promise<string[]> {
  const { after } = await freeDays(platform, takenDays);
  const days = plan.flatMap(({ date }) => date ?? []);
  const lastBeforeGap = days.findIndex((day, index) => after(day, false) !== days[index + 1]);
  return lastBeforeGap < 0 ? days : days.slice(0, lastBeforeGap + 1);
}

export type QueueView = Awaited<ReturnType<typeof lookAtQueue>>;
