import { hasExpired, parsePost } from "../content/post.js";
import type { Platform, StoredFile } from "../platform/seams.js";
import { utf8 } from "../platform/text.js";
import { today } from "../platform/today.js";

/** A post's file as it is now. Undefined if the owner has broken it, or has taken it off the site by its fields. */
export function publishablePostIn(platform: Platform, key: string, file: StoredFile) {
  try {
    const text = utf8(file.body, key);
    const post = parsePost(key, text, platform.settings.schedule.timeZone);
    return post.draft || hasExpired(post, today(platform)) ? undefined : { ...post, text };
  } catch {
    // The site's own notice names the line.
    return undefined;
  }
}
