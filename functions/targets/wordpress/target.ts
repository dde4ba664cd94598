import type { JobResult } from "../../jobs/spec.js";
import { notifyOrKeep } from "../../platform/kept-messages.js";
import { siteUrlOf } from "../../platform/names.js";
import type { Platform } from "../../platform/seams.js";
import type { WordPressSettings } from "../../platform/settings.js";
import { safeInMarkdown } from "../link-address.js";
import type { ListedPost, Target } from "../target.js";
import { fetchLatestPost } from "../verification.js";
import { requireAmendable } from "./amendable.js";
import { Api } from "./api.js";
import { type Catalog, readCatalog } from "./catalog.js";
import { basisOfCorrection, currentText, postInWordPress } from "./current-text.js";
import { findDelivery } from "./deliveries.js";
import { deployChange } from "./deploy.js";
import { doctorChecksFor } from "./doctor.js";
import { type KnownPost, knownAs, knownPostsIn, slugOf } from "./listing.js";
import { showsTitle, whyNotLive } from "./live.js";
import { slugMeantBy } from "./names.js";
import type { Site } from "./site.js";

/** How long a page cache may go on serving an old page. */
const CACHE_SECONDS = 300;

/** A WordPress site, through its REST API. */
export function wordpressTarget(platform: Platform, { username }: WordPressSettings): Target {
  const { settings, files, parameters, now } = platform;
  const api = new Api(siteUrlOf(settings), username, parameters);
  const site: Site = { settings, files, now, api, tell: (...message) => notifyOrKeep(platform, ...message) };

  let looked: Promise<{ catalog: Catalog; known: KnownPost[] }> | undefined;
  function look() {
    looked ??= readCatalog(site).then((catalog) => ({ catalog, known: knownPostsIn(catalog, site) }));
    return looked;
  }

  async function find(post: ListedPost): Promise<KnownPost> {
    const { known } = await look();
    const found = known.find(({ listed }) => listed === post) ?? knownAs(known, post.slug);
    if (!found) throw new Error(`WordPress no longer has the post "${post.slug}".`);
    return found;
  }

  async function takenSlugs(): Promise<string[]> {
    const { catalog, known } = await look();
    const ofPosts = known.flatMap(({ listed, summary }) => [listed.slug, slugOf(summary)]);
    return [...new Set([...ofPosts, ...catalog.deliveries.map(({ slug }) => slug)])];
  }

  /** It asks WordPress nothing, but uses what a survey has found. */
  async function addressOf({ slug }: { slug: string }): Promise<string> {
    const surveyed = looked && knownAs((await looked).known, slug);
    return surveyed?.summary.link || (await findDelivery(files, slug))?.link || api.siteUrl;
  }

  async function linkTo(post: ListedPost): Promise<string> {
    const { origin, pathname, search } = new URL((await find(post)).summary.link);
    const isOnSite = origin === new URL(api.siteUrl).origin;
    return (isOnSite ? "" : origin) + safeInMarkdown(pathname + search);
  }

  async function checkSite(): Promise<JobResult> {
    const latest = (await look()).known.findLast(({ listed }) => listed.shown);
    if (!latest) return { skipped: "no post yet" };
    const { link, title } = latest.summary;
    const isShown = showsTitle(await fetchLatestPost(link), title);
    if (!isShown) throw new Error(`The latest post is not served: ${link} answered with another page.`);
    return { detail: "the latest post is served", items: 1 };
  }

  return {
    survey: async () => ({ posts: (await look()).known.map(({ listed }) => listed), upToDate: true, problems: [] }),
    recallPosts: async () => undefined,
    takenSlugs,
    takenDays: async () => [],
    textOf: async (post) => currentText(site, await find(post)),
    publishedTextOf: async (post) => (await postInWordPress(site, await find(post)))?.body,
    basisOfCorrection: async (post, corrected, isFromTextOf) =>
      basisOfCorrection(site, await find(post), corrected, isFromTextOf),
    slugMeantBy: async (name) => slugMeantBy((await look()).known, name),
    requireAmendable: async (post, kind) => requireAmendable(site, await find(post), kind),
    addressOf,
    linkTo,

    build: async () => {},
    async deploy(change) {
      looked = undefined;
      if (change) await deployChange(site, change);
      return undefined;
    },

    whyNotLive: (expected) => whyNotLive(site, expected),
    patienceSeconds: CACHE_SECONDS,
    describeNotLive: (slug) =>
      `WordPress has the change to "${slug}", but readers do not get it. If your site has a cache, clear it.`,

    checkSite,
    doctorChecks: doctorChecksFor(site),
  };
}
