import { recallAssessment, toBeSetAside } from "../actions/assess-inbox.js";
import { forecastQueue, materialText } from "../actions/forecast.js";
import { passedOverLines, surveyInbox } from "../actions/survey-inbox.js";
import { nameOf, REASON_SUFFIX } from "../inbox/queue.js";
import { readReason } from "../inbox/source.js";
import { endlessPauses } from "../jobs/pause-text.js";
import type { JobResult, JobRun, JobSpec } from "../jobs/spec.js";
import { handlerFor } from "../platform/handler.js";
import { tryToNotifyOnce } from "../platform/notify.js";
import type { Platform } from "../platform/seams.js";
import { oneLine, plural } from "../platform/text.js";
import { addDays, localDate } from "../platform/time.js";
import { spendText } from "../records/spend.js";
import { openTarget } from "../targets/open.js";
import { siteJobs } from "./jobs.js";

const MAX_LISTED = 30;

/** A home may have jobs beside the site's own. */
type PlatformWithJobs = Platform & { jobs?(): Promise<JobSpec[]> };

interface Section {
  count: number;
  lines: string[];
}

/** A week ago, or the day of the last digest if one was missed. */
function coveredAfter({ due_at, last_success_due_at }: JobRun, timeZone: string): string {
  const weekAgo = addDays(localDate(Date.parse(due_at), timeZone), -7);
  const lastDigest = localDate(Date.parse(last_success_due_at ?? due_at), timeZone);
  const wasOneMissed = lastDigest < weekAgo;
  return wasOneMissed ? lastDigest : weekAgo;
}

async function postsAfter(platform: Platform, day: string): Promise<Section> {
  const target = await openTarget(platform);
  const posts = (await target.survey()).posts.filter(({ published, date }) => published && date > day);
  const lines = posts
    .slice(-MAX_LISTED)
    .map(async (post) => `- ${post.date} ${oneLine(post.title)}\n  ${await target.addressOf(post)}`);
  return { count: posts.length, lines: await Promise.all(lines) };
}

async function setAsidesSince({ files, settings }: Platform, day: string): Promise<Section> {
  const sources = (await files.list("set-aside/", { withClosedFolders: true }))
    .filter(
      ({ key, modified }) => key.endsWith(REASON_SUFFIX) && localDate(modified, settings.schedule.timeZone) >= day,
    )
    .map(({ key }) => key.slice(0, -REASON_SUFFIX.length));
  const lines = sources.slice(0, MAX_LISTED).map(async (key) => {
    // Only a reason's first line quotes nothing of its source.
    const [summary] = (await readReason(files, key)).split("\n");
    return `- ${nameOf(key)}: ${summary}`;
  });
  return { count: sources.length, lines: await Promise.all(lines) };
}

async function pauseLines(platform: PlatformWithJobs): Promise<string[]> {
  const specs = (await platform.jobs?.()) ?? siteJobs(platform.settings);
  return (await endlessPauses(platform, specs)).flatMap(({ job_name, text }) => [
    `${job_name}: ${text}`,
    `  To go on: dawnpost resume --job ${job_name} ${platform.flag}`,
    "",
  ]);
}

async function sendDigest(platform: PlatformWithJobs, run: JobRun): Promise<JobResult> {
  const { site, schedule } = platform.settings;
  const after = coveredAfter(run, schedule.timeZone);
  const posts = await postsAfter(platform, after);
  const setAsides = await setAsidesSince(platform, after);
  const inbox = await surveyInbox(platform);
  const assessment = await recallAssessment(platform, inbox);
  const unusable = toBeSetAside(assessment).slice(0, MAX_LISTED);
  const body = [
    ...(await pauseLines(platform)),
    `Published after ${after}: ${posts.count}`,
    ...posts.lines,
    "",
    `Set aside: ${setAsides.count}`,
    ...setAsides.lines,
    "",
    materialText(await forecastQueue(platform, inbox, assessment), inbox, assessment),
    ...unusable.map(({ key, reason }) => `- ${nameOf(key)}: ${reason}`),
    ...passedOverLines(inbox.passedOver).map((line) => `- ${line}`),
    `Model spend: ${await spendText(platform)}.`,
  ];
  const subject = `The week at ${site.title}: ${plural(posts.count, "post")}`;
  const isSent = await tryToNotifyOnce(platform, `digest/${run.run_id}`, subject, body.join("\n"));
  if (!isSent) throw new Error("An earlier attempt to send the digest has not finished.");
  return { detail: "digest sent", items: posts.count };
}

export const digest = handlerFor<PlatformWithJobs, JobRun, JobResult>(
  "Digest",
  (run) => run,
  (run, { platform }) => sendDigest(platform, run),
);
