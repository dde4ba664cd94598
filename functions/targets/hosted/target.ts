import { postPath, revisionOf, showsRevision } from "../../content/post.js";
import { getText } from "../../platform/records.js";
import type { Platform } from "../../platform/seams.js";
import type { Target } from "../target.js";

// Each step needs one part of the site's code, so each part loads on demand.
export const hostedTarget = (platform: Platform): Target => ({
  survey: async () => (await import("./catalog.js")).surveySite(platform),
  slugs: async (isCached) => (await import("./catalog.js")).slugsOf(platform, isCached),
  textOf: async ({ key }) => (key ? getText(platform.files, key) : undefined),
  async build(options) {
    await (await import("./build.js")).buildSite(platform, options);
  },
  async deploy() {
    await (await import("./build.js")).deploySite(platform);
  },
  urlOf: ({ slug }, siteUrl) => siteUrl + postPath(slug),
  shows: (html, _key, text) => showsRevision(html, revisionOf(text)),
});
