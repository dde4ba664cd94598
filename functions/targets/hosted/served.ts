import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { postKey, postPath, revisionOf, showsRevision } from "../../content/post.js";
import { pictureAddress } from "../../content/post-pictures.js";
import type { JobResult } from "../../jobs/spec.js";
import { basePathOf, siteUrlOf } from "../../platform/names.js";
import { getText } from "../../platform/records.js";
import type { Platform } from "../../platform/seams.js";
import { fetchPage } from "../fetch-page.js";
import { whyPictureIsNotServed } from "../served-pictures.js";
import type { Expectation, Survey } from "../target.js";
import { fetchLatestPost, requireHomePage, whyPageDiffers } from "../verification.js";

// Looks at the hosted site as a reader does.

export interface ServedSite extends Pick<Platform, "settings" | "files"> {
  /** Set if the site is not fetched from `site.url`, but from a server of our own for this folder. */
  loopbackDir?: string;
}

/** Calls `visit` with the URL, ending in `/`, at which the site is verified. */
async function withSiteUrl<T>(
  { settings, loopbackDir }: ServedSite,
  visit: (siteUrl: string) => Promise<T>,
): Promise<T> {
  if (!loopbackDir) return visit(siteUrlOf(settings));

  const [{ createServer }, { staticHandler }] = await Promise.all([import("node:http"), import("./static-server.js")]);
  const basePath = basePathOf(settings);
  const server = createServer(staticHandler(loopbackDir, basePath)).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    return await visit(`http://127.0.0.1:${(server.address() as AddressInfo).port}${basePath}`);
  } finally {
    server.close().closeAllConnections();
  }
}

export const requireSite = (site: ServedSite): Promise<void> => withSiteUrl(site, requireHomePage);

export function whyNotLive(site: ServedSite, expected: Expectation): Promise<string | undefined> {
  const { slug, text, isRetracted } = expected;
  const showsPost = (html: string) => showsRevision(html, revisionOf(text));
  return withSiteUrl(site, async (siteUrl) => {
    const url = siteUrl + postPath(slug);
    const difference = await whyPageDiffers({ siteUrl, url, isRetracted, showsPost });
    return difference ?? whyPictureIsNotServed(site.files, expected, (name) => url + pictureAddress(name));
  });
}

/** Throws unless the latest post and the feed are served. */
export async function checkSite(site: ServedSite, survey: Survey, lastPosted: string | undefined): Promise<JobResult> {
  const { posts, upToDate } = survey;
  // While the owner's changes wait for the next run, only dawnpost's own last post is sure to be live, in some revision.
  const post = posts.findLast(({ published, slug }) => published && (upToDate || slug === lastPosted));
  if (!post) return { skipped: "no post yet" };
  const text = upToDate && !post.isKept ? await getText(site.files, post.key ?? postKey(post)) : undefined;

  return withSiteUrl(site, async (siteUrl) => {
    const url = siteUrl + postPath(post.slug);
    const page = await fetchLatestPost(url);
    if (text && !showsRevision(page, revisionOf(text))) {
      throw new Error(`${url} answered 200, but not with the latest revision of the post.`);
    }
    const feedUrl = `${siteUrl}feed.xml`;
    const feed = await fetchPage(feedUrl);
    if (feed.status !== 200) throw new Error(`The feed is not served: ${feedUrl} ${feed.told}.`);
    if (!feed.text.includes(upToDate ? postPath(post.slug) : "<feed")) {
      throw new Error(`${feedUrl} does not list the latest post.`);
    }
    return { detail: "the latest post and the feed are served", items: 2 };
  });
}
