import { findAmendment } from "../../actions/amend.js";
import { parsePost } from "../../content/post.js";
import { getText } from "../../platform/records.js";
import type { Platform } from "../../platform/seams.js";
import { span } from "../../platform/time.js";
import { fetchPage } from "../../targets/fetch-page.js";
import { targetOf } from "../../targets/target.js";
import { type Change, step } from "../run.js";

type PostChange = Exclude<Change, { kind: "refresh" }>;

/** A host has to build and a CDN to forget. Our own loopback server is right at once, or never. */
function patienceSeconds({ settings: { verify, target }, env }: Platform): number {
  return verify.timeoutSeconds ?? (target ? 900 : env || verify.publicUrl ? 300 : 0);
}

/** What the public URL shows instead of the change, or undefined once it is live. */
async function notLive(platform: Platform, change: PostChange): Promise<string | undefined> {
  const target = await targetOf(platform);
  if (change.kind === "retract") {
    const { date = "", text = "" } = (await findAmendment(platform.files, change.request))?.value ?? {};
    return platform.withSiteUrl(async (siteUrl) => {
      const url = target.urlOf({ slug: change.slug, date }, siteUrl);
      const page = await fetchPage(url);
      if (page.status === 404 || page.status === 410) return undefined;
      // Some hosts answer every address with their home page.
      const fallback = page.status === 200 && page.text === (await fetchPage(siteUrl)).text;
      return fallback && !target.shows(page.text, change.key, text) ? undefined : `${url} still ${page.told}`;
    });
  }
  const text = await getText(platform.files, change.key);
  if (text === undefined) return `${change.key} was removed`;
  return platform.withSiteUrl(async (siteUrl) => {
    const url = target.urlOf(parsePost(change.key, text, platform.settings.schedule.timeZone), siteUrl);
    const page = await fetchPage(url);
    if (page.status !== 200) return `${url} ${page.told}`;
    return target.shows(page.text, change.key, text) ? undefined : `${url} answered 200, but not with this revision`;
  });
}

export const verify = step("Verify", async ({ change, waitedSeconds = 0 }, { platform }) => {
  if (!change || change.kind === "refresh") return { next: "Consume" };
  const problem = await notLive(platform, change);
  if (!problem) return { next: "Consume" };
  const left = patienceSeconds(platform) - waitedSeconds;
  if (left > 0) {
    const waitSeconds = Math.ceil(Math.min(left, 30, 1 + waitedSeconds / 2));
    return { next: "Wait", waitSeconds, waitedSeconds: waitedSeconds + waitSeconds };
  }
  const what = platform.settings.target
    ? `The commit for "${change.slug}" is pushed but not live: check the host's build.`
    : `The change to "${change.slug}" is deployed but not live.`;
  const kept =
    change.kind === "post" ? "The source stays in the inbox, and a rerun finishes the post." : "A rerun finishes it.";
  throw new Error(`${what} After ${span(waitedSeconds * 1000)}, ${problem}. ${kept}`);
});
