import { formatPost } from "../content/post.js";
import type { Platform } from "../platform/seams.js";
import { today } from "../platform/today.js";
import type { Edit } from "./draft.js";
import { keepReplaced } from "./replaced.js";

/** Keeps the owner's version of an article that will not be published, as a post's file. Gives its key. */
export function keepApprovedEdit(platform: Platform, slug: string, edit: Edit): Promise<string> {
  const post = { tags: [], ...edit, slug, date: today(platform), corrections: [] };
  return keepReplaced(platform.files, slug, formatPost(post));
}
