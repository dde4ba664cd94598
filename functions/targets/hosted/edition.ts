import { type Asset, assetsOf, PICTURE_RULES } from "./assets.js";
import { type Entry, isPublished } from "./entry.js";
import { type LinkedFiles, linkedFilesOf } from "./linked-files.js";
import { lookOf } from "./look.js";
import { shortHash } from "./short-hash.js";
import type { Site } from "./site.js";
import type { Snapshot } from "./snapshot.js";
import { type Theme, themeOf } from "./theme/theme.js";

/** The site as it should be on one day. */
export interface Edition extends LinkedFiles {
  theme: Theme;
  /** By path. */
  assets: Map<string, Asset>;
  /** Only what is published, oldest first. */
  posts: Entry[];
  pages: Entry[];
  /** A hash of everything that all pages depend on. */
  look: string;
  /** A hash of the whole edition. If the public site has the same one, there is nothing to deploy. */
  digest: string;
}

function digestOf(look: string, articles: Entry[], { fileLinks, images }: LinkedFiles): string {
  const revisions = articles.map(({ key, revision }) => key + revision).join();
  const linkedFiles = JSON.stringify([[...fileLinks.values()], [...images]]);
  return shortHash(look + PICTURE_RULES + revisions + linkedFiles);
}

export async function editionOf(site: Site, snapshot: Snapshot): Promise<Edition> {
  const posts = snapshot.posts.filter((post) => isPublished(post, snapshot.today));
  const pages = snapshot.pages.filter((page) => isPublished(page, snapshot.today));
  const linkedFiles = linkedFilesOf(snapshot);
  const { assets, paths } = await assetsOf(site);
  const theme = themeOf(site.settings, { ...paths, pages });
  const look = lookOf(theme);
  const digest = digestOf(look, [...posts, ...pages], linkedFiles);
  return { theme, assets, posts, pages, look, digest, ...linkedFiles };
}
