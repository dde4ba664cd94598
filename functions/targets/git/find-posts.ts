import { posix } from "node:path";
import { plural } from "../../platform/text.js";
import type { GitSite } from "./presets.js";
import { isPostPath } from "./read-file.js";
import type { TrackedFile } from "./trees.js";

/** What blogs call the folder of their posts. */
const BLOG_FOLDER = /(^|\/)(_?posts?|blog|articles?|news|writings?|journal|essays|notes)(?=\/)/i;
/** Where generators keep examples and templates. */
const NOT_THE_OWNERS = /(^|\/)(\.|node_modules\/|themes\/|archetypes\/|_?layouts\/|_site\/|public\/|dist\/)/;
/** Each of Hugo's sections and Astro's collections is a folder below this. */
const SECTION = /^(src\/)?content\/[^/]+(?=\/)/;

export interface OtherFolder {
  folder: string;
  files: TrackedFile[];
  /** False if only the dates in its files could tell that it is a blog. */
  hasBlogsName: boolean;
}

/** The folders that may hold a repository's posts, the fullest first. */
export function foldersOfPosts(files: TrackedFile[]): OtherFolder[] {
  const folders = new Map<string, OtherFolder>();
  for (const file of files) {
    const { path } = file;
    if (!isPostPath(path) || path.endsWith(".html") || NOT_THE_OWNERS.test(path)) continue;
    const named = BLOG_FOLDER.exec(path);
    const folder = named ? path.slice(0, named.index + named[0].length) : SECTION.exec(path)?.[0];
    if (!folder) continue;
    const found = folders.get(folder) ?? { folder, files: [], hasBlogsName: named !== null };
    found.files.push(file);
    folders.set(folder, found);
  }
  return [...folders.values()].sort((a, b) => b.files.length - a.files.length);
}

export function describeOtherFolder(site: GitSite, { folder, files }: OtherFolder): string {
  const section = posix.basename(folder);
  return (
    `The repository has no posts in ${site.folder}, but ${plural(files.length, "post")} in ${folder}. ` +
    `Set target.git.folder: ${folder}, and urlPattern to their addresses, such as /${section}/:slug/. ` +
    `To start a new section instead, set target.git.folder: ${site.folder}.`
  );
}
