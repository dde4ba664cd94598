import { siteUrlOf } from "../../platform/names.js";
import type { FileProblem } from "../target.js";
import { type Asset, assetsOf, PICTURE_RULES } from "./assets.js";
import { type Entry, isPublished, textVersionOf } from "./entry.js";
import { type LinkedFiles, linkedFilesOf } from "./linked-files.js";
import { lookOf } from "./look.js";
import { type Redirects, redirectsOf } from "./redirects.js";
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
  unpublished: Entry[];
  redirects: Redirects;
  problems: FileProblem[];
  /** A hash of the look and the articles. It is the same wherever the files are stored. */
  stamp: string;
  /** A hash of everything that all pages depend on. */
  look: string;
  /** A hash of the whole edition. If the public site has the same one, there is nothing to deploy. */
  digest: string;
}

function stampOf(look: string, articles: Entry[]): string {
  return shortHash(look + articles.map((article) => article.key + article.slug + textVersionOf(article)).join());
}

function digestOf(stamp: string, { fileLinks, images }: LinkedFiles): string {
  return shortHash(stamp + PICTURE_RULES + JSON.stringify([[...fileLinks.values()], [...images]]));
}

export async function editionOf(site: Site, snapshot: Snapshot): Promise<Edition> {
  const { today } = snapshot;
  const posts = snapshot.posts.filter((post) => isPublished(post, today));
  const pages = snapshot.pages.filter((page) => isPublished(page, today));
  const unpublished = [...snapshot.posts, ...snapshot.pages].filter((entry) => !isPublished(entry, today));
  const siteUrl = new URL(siteUrlOf(site.settings));
  const redirects = redirectsOf([...posts, ...pages], siteUrl);
  const linkedFiles = linkedFilesOf(snapshot, [...posts, ...pages], redirects, siteUrl);
  const { assets, paths, problems: assetProblems } = await assetsOf(site);
  const problems = [...snapshot.problems, ...assetProblems];
  const theme = themeOf(site.settings, { ...paths, pages });
  const look = lookOf(theme);
  const stamp = stampOf(look, [...posts, ...pages]);
  const digest = digestOf(stamp, linkedFiles);
  return { theme, assets, posts, pages, unpublished, redirects, problems, look, stamp, digest, ...linkedFiles };
}
