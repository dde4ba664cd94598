// A bundle is a folder that holds one article, as `index.md`. Its other Markdown files are working material, as in Hugo.

import { bundleOf } from "../../content/post.js";
import { plural } from "../../platform/text.js";
import type { FileProblem } from "../target.js";
import type { Entry } from "./entry.js";
import { foldersAbove } from "./source-files.js";

export interface Unbundled<File> {
  articles: File[];
  /** The keys of the working material. */
  material: string[];
  problems: FileProblem[];
}

/** The bundle that a file is working material of. */
const bundleAround = (key: string, bundles: Map<string, unknown>) =>
  foldersAbove(key).find((folder) => bundles.has(folder) && folder !== bundleOf(key));

/** Tells articles from working material. A new index is refused if it would hide posts of the `previous` build. */
export function unbundle<File extends { key: string }>(markdownFiles: File[], previous: Entry[]): Unbundled<File> {
  const indexes = new Map<string, string>();
  for (const { key } of markdownFiles) {
    const bundle = bundleOf(key);
    if (bundle) indexes.set(bundle, key);
  }
  if (indexes.size === 0) return { articles: markdownFiles, material: [], problems: [] };

  const wasPost = new Set(previous.filter(({ draft }) => !draft).map(({ key }) => key));
  const hiddenPosts = new Map<string, number>();
  for (const { key } of markdownFiles) {
    const bundle = wasPost.has(key) && bundleAround(key, indexes);
    if (bundle) hiddenPosts.set(bundle, (hiddenPosts.get(bundle) ?? 0) + 1);
  }
  const problems: FileProblem[] = [];
  for (const [bundle, count] of hiddenPosts) {
    const key = indexes.get(bundle) ?? bundle;
    const text = `${key} would make its folder a bundle, and hide ${plural(count, "post")} there. Rename it, or move them out.`;
    problems.push({ kind: "broken", key, text });
    indexes.delete(bundle);
  }

  const refused = new Set(problems.map(({ key }) => key));
  const articles: File[] = [];
  const material: string[] = [];
  for (const file of markdownFiles.filter(({ key }) => !refused.has(key))) {
    if (bundleAround(file.key, indexes)) material.push(file.key);
    else articles.push(file);
  }
  return { articles, material, problems };
}
