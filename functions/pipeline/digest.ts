import { materialText, outlook } from "../actions/forecast.js";
import { REASON_SUFFIX } from "../inbox/queue.js";
import { summaryOfReason } from "../inbox/source.js";
import type { JobResult, JobRun } from "../jobs/spec.js";
import { handlerFor } from "../platform/handler.js";
import { siteUrlOf } from "../platform/names.js";
import { notify } from "../platform/notify.js";
import type { Platform } from "../platform/seams.js";
import { oneLine, plural } from "../platform/text.js";
import { addDays, localDate } from "../platform/time.js";
import { spendText } from "../records/spend.js";
import { targetOf } from "../targets/target.js";

const MAX_LISTED = 30;

async function sendDigest(platform: Platform, run: JobRun): Promise<JobResult> {
  const { files, settings } = platform;
  const dayOf = (instant: number) => localDate(instant, settings.schedule.timeZone);
  const last = dayOf(Date.parse(run.due_at));
  // A week, or back to the last digest if one was missed.
  const [after = last] = [addDays(last, -7), dayOf(Date.parse(run.last_success_due_at ?? run.due_at))].sort();
  const target = await targetOf(platform);
  const posts = (await target.survey()).posts.filter(({ published, date }) => published && date > after);
  const reasons = (await files.list("set-aside/")).filter(
    ({ key, modified }) => key.endsWith(REASON_SUFFIX) && dayOf(modified) >= after,
  );
  const summaries = await Promise.all(
    reasons.slice(0, MAX_LISTED).map(({ key }) => summaryOfReason(files, key.slice(0, -REASON_SUFFIX.length))),
  );
  const body = [
    `Published after ${after}: ${posts.length}`,
    ...posts
      .slice(-MAX_LISTED)
      .map((post) => `- ${post.date} ${oneLine(post.title)}\n  ${target.urlOf(post, siteUrlOf(settings))}`),
    "",
    `Set aside: ${reasons.length}`,
    ...summaries.map((summary) => `- ${summary}`),
    "",
    materialText(await outlook(platform)),
    `Model spend: ${await spendText(platform)}.`,
  ];
  const subject = `The week at ${settings.site.title}: ${plural(posts.length, "post")}`;
  if (!(await notify(platform, `digest/${run.run_id}`, subject, body.join("\n")))) {
    throw new Error("An earlier attempt to send the digest has not finished.");
  }
  return { detail: "digest sent", items: posts.length };
}

export const digest = handlerFor<Platform, JobRun, JobResult>(
  "Digest",
  (run) => run,
  (run, { platform }) => sendDigest(platform, run),
);
