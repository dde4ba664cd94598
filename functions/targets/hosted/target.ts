import { posix } from "node:path";
import { postKey, postPath } from "../../content/post.js";
import { UncheckedError } from "../../platform/doctor.js";
import { siteUrlOf } from "../../platform/names.js";
import { getText } from "../../platform/records.js";
import type { Platform } from "../../platform/seams.js";
import { safeInMarkdown } from "../link-address.js";
import type { PostChange, Target, TargetNotes } from "../target.js";
import { encodePath, folderOf } from "./paths.js";

// Each step needs one part of the site's code, so each part loads on demand.
const catalog = () => import("./catalog.js");
const builder = () => import("./build.js");
const served = () => import("./served.js");

/** How long a CDN, or the owner's web server, may go on serving an old page. */
const CACHE_SECONDS = 300;

const claimedFileOf = (change?: PostChange) => (change?.kind === "post" ? change.key : undefined);

/**
 * The site that dawnpost builds and hosts. Listing `posts/` is the one cost that grows with the archive, so a run does
 * it once: `notes.isCatalogCurrent` says that this run's survey found the cached catalog complete.
 */
export function hostedTarget(platform: Platform, notes: TargetNotes): Target {
  const { settings, files, publicFiles, publicDir } = platform;
  // A site with no address has no web server yet, so public/ is verified through one of our own.
  const isAtPublicUrl = settings.verify.publicUrl ?? settings.site.url !== undefined;
  const loopbackDir = isAtPublicUrl ? undefined : publicDir;
  const site = { settings, files, loopbackDir };
  const isBuilt = async () => (await publicFiles.get("index.html")) !== undefined;

  async function survey() {
    const { isCached, ...found } = await (await catalog()).surveySite(platform);
    notes.isCatalogCurrent = isCached;
    return found;
  }

  async function checkSiteUrl() {
    if (!(await isBuilt())) throw new UncheckedError(`Nothing is built yet. Run: dawnpost build ${platform.flag}`);
    await (await served()).requireSite(site);
    if (!loopbackDir) return `${settings.site.url} answers.`;
    const remedy = settings.site.url ? "remove verify.publicUrl" : "set site.url";
    return `public/ is served on loopback. To verify where readers look, ${remedy}.`;
  }

  return {
    survey,
    recallPosts: async () => (await import("./recall.js")).recallPosts(platform),
    takenSlugs: async () => (await catalog()).slugsOf(platform, notes.isCatalogCurrent === true),
    async takenDays() {
      const { posts } = await survey().catch(() => ({ posts: [] }));
      return posts.filter(({ draft }) => !draft).map(({ date }) => date);
    },
    textOf: async ({ key, isKept }) => (key && !isKept ? getText(files, key) : undefined),
    publishedTextOf: async (post) => (await import("./live-page.js")).readLiveText(platform, folderOf(post)),
    addressOf: async ({ slug }) => siteUrlOf(settings) + postPath(slug),
    // The builder turns a link to a file into one to its page, or into plain text once that is gone.
    linkTo: async (post) => safeInMarkdown(encodePath(posix.relative("posts", post.key ?? postKey(post)))),

    async build(change, options) {
      const isOnlyChange = notes.isCatalogCurrent && change?.kind === "post";
      notes.isCatalogCurrent = undefined;
      // An audit reads and writes in one go, in deploy, so that no post is read twice.
      if (options.audit) return;
      const only = isOnlyChange ? [change.key] : undefined;
      await (await builder()).buildSite(platform, { ...options, only, claimed: claimedFileOf(change) });
    },
    async deploy(change, options) {
      return (await builder()).deploySite(platform, { ...options, claimed: claimedFileOf(change) });
    },

    whyNotLive: async (expected) => (await served()).whyNotLive(site, expected),
    // Our own loopback server is right at once, or never.
    patienceSeconds: loopbackDir ? 0 : CACHE_SECONDS,
    describeNotLive(slug) {
      const hint = publicDir && !loopbackDir ? " If nothing serves public/ yet, set verify.publicUrl: false." : "";
      return `The change to "${slug}" is deployed but not live.${hint}`;
    },

    checkSite: async (lastPosted) => (await served()).checkSite(site, await survey(), lastPosted),
    doctorChecks: [{ name: "site URL", run: checkSiteUrl }],

    ownSite: {
      isBuilt,
      report: async () => (await import("./report.js")).reportOf(platform),
      async buildAlone() {
        await (await builder()).rebuildSite(platform);
      },
    },
  };
}
