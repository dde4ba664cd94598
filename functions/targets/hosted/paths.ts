// Paths on the public site. A file is stored under its plain path, and linked to by the encoded one.

import type { Post } from "../../content/post.js";

/** The folder of a post, or of a page, which has no date. It is not encoded. */
export const folderOf = ({ date, slug }: Pick<Post, "date" | "slug">): string => (date ? `posts/${slug}/` : `${slug}/`);

export const encodePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

/** The site has folders of its own with these names, so no page can have one. */
export const SITE_FOLDERS = ["archive/", "assets/", "posts/", "search/", "tags/"];

/** posts/tides/index.html or about/index.html. */
const ARTICLE_PAGE = /^(posts\/)?[^/]+\/index\.html$/;

/** The folders of the posts and pages among these paths. */
export function articleFoldersAmong(paths: string[]): Set<string> {
  const pages = paths.filter((path) => ARTICLE_PAGE.test(path));
  const folders = new Set(pages.map((path) => path.slice(0, -"index.html".length)));
  for (const folder of SITE_FOLDERS) folders.delete(folder);
  return folders;
}

/** posts/tides/ for posts/tides/map.png, and about/ for about/map.png. */
export const articleFolderAbove = (path: string): string => /^(posts\/)?[^/]+\//.exec(path)?.[0] ?? "";

/** Opens the inputs of a redirect, whose path may look like an article's. */
export const REDIRECT_INPUTS = "to ";
