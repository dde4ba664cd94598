import type { ListedPost } from "../target.js";
import { readCache, versionOfCache } from "./cache.js";
import { asListed } from "./entry.js";
import type { Site } from "./site.js";
import type { Snapshot } from "./snapshot.js";

/** A server answers many requests between two builds, and reads the catalog for the first only. */
let remembered: { version: string; posts: Promise<ListedPost[] | undefined> } | undefined;

async function readPosts(site: Site): Promise<ListedPost[] | undefined> {
  const snapshot = await readCache<Snapshot>(site, "catalog").catch((error) => {
    remembered = undefined;
    throw error;
  });
  return snapshot?.posts.map((post) => asListed(post, snapshot.today));
}

export async function recallPosts(site: Site): Promise<ListedPost[] | undefined> {
  const version = await versionOfCache(site, "catalog");
  if (version === undefined) return undefined;
  if (remembered?.version !== version) remembered = { version, posts: readPosts(site) };
  return remembered.posts;
}
