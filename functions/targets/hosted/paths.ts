// Paths on the public site. A file is stored under its plain path, and linked to by the encoded one.

import type { Post } from "../../content/post.js";

/** The folder of a post, or of a page, which has no date. It is not encoded. */
export const folderOf = ({ date, slug }: Pick<Post, "date" | "slug">): string => (date ? `posts/${slug}/` : `${slug}/`);

export const encodePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");
