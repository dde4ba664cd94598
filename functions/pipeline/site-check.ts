import { postKey, postPath } from "../content/post.js";
import type { JobResult, JobRun } from "../jobs/spec.js";
import { handlerFor } from "../platform/handler.js";
import type { Platform } from "../platform/seams.js";
import { lastClaim } from "../records/claim.js";
import { fetchPage } from "../targets/fetch-page.js";
import { targetOf } from "../targets/target.js";

/** Throws unless the latest post and the feed are served. */
async function checkSite(platform: Platform): Promise<JobResult> {
  const target = await targetOf(platform);
  const [{ posts, upToDate }, claim] = await Promise.all([target.survey(), lastClaim(platform)]);
  // With changes that wait for the next run, or an owner's host that keeps its own time, only our last post is certain.
  const certain = upToDate && !platform.settings.target;
  const post = posts.findLast(({ published, slug }) => published && (certain || slug === claim?.slug));
  if (!post) return { skipped: "no post yet" };
  const text = certain ? await target.textOf(post) : undefined;
  return platform.withSiteUrl(async (siteUrl) => {
    const url = target.urlOf(post, siteUrl);
    const page = await fetchPage(url);
    if (page.status !== 200) throw new Error(`The latest post is not served: ${url} ${page.told}.`);
    if (text && !target.shows(page.text, post.key ?? postKey(post), text)) {
      throw new Error(`${url} answered 200, but not with the latest revision of the post.`);
    }
    // Where an owner's generator puts its feed is not known.
    if (platform.settings.target) return { detail: "the latest post is served", items: 1 };
    const feed = await fetchPage(`${siteUrl}feed.xml`);
    if (feed.status !== 200) throw new Error(`The feed is not served: ${siteUrl}feed.xml ${feed.told}.`);
    if (!feed.text.includes(certain ? postPath(post.slug) : "<feed")) {
      throw new Error(`${siteUrl}feed.xml does not list the latest post.`);
    }
    return { detail: "the latest post and the feed are served", items: 2 };
  });
}

export const siteCheck = handlerFor<Platform, JobRun, JobResult>(
  "SiteCheck",
  (run) => run,
  (_run, { platform }) => checkSite(platform),
);
