import { hasExpired, parsePost } from "../content/post.js";
import { UnreadableFileError } from "../platform/errors.js";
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

/** A file that may not be read counts as a broken one, so that it stops no run. */
export async function getPostFile({ files }: Platform, key: string): Promise<StoredFile | undefined> {
  try {
    return await files.get(key);
  } catch (error) {
    if (error instanceof UnreadableFileError) return { body: new Uint8Array(), version: "" };
    throw error;
  }
}
