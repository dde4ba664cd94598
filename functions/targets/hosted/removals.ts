import { listRetractions } from "../../records/retraction.js";
import type { Deployed } from "./deployed.js";
import type { Edition } from "./edition.js";
import type { Entry } from "./entry.js";
import { articleFoldersAmong, folderOf, REDIRECT_INPUTS } from "./paths.js";
import type { Site } from "./site.js";

function whyRemoved(entry: Entry | undefined): string {
  if (entry?.draft) return `${entry.key} is marked as a draft or as private`;
  if (entry) return `${entry.key} has expired`;
  return "its file is gone, is passed over or gives another address";
}

/** A line for each article among these paths, with why it leaves the site. A retraction needs no telling. */
export async function describeRemovals(
  site: Site,
  edition: Edition,
  deployed: Deployed,
  paths: string[],
): Promise<string[]> {
  const folders = articleFoldersAmong(paths);
  if (folders.size === 0) return [];
  for (const [path, inputs] of deployed.files)
    if (inputs.startsWith(REDIRECT_INPUTS)) folders.delete(path.replace(/index\.html$/, ""));
  const retracted = new Set((await listRetractions(site.files)).map(({ slug }) => `posts/${slug}/`));
  const unpublished = new Map(edition.unpublished.map((entry) => [folderOf(entry), entry]));
  return [...folders]
    .filter((folder) => !retracted.has(folder))
    .map((folder) => `/${folder}: ${whyRemoved(unpublished.get(folder))}`);
}
