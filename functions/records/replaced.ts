import { revisionOf } from "../content/post.js";
import { AS_MARKDOWN } from "../platform/records.js";
import type { Files } from "../platform/seams.js";

/** Keeps a post's text that is about to be overwritten or dropped, and gives its key. */
export async function keepReplaced(files: Files, slug: string, text: Uint8Array | string): Promise<string> {
  const key = `evidence/replaced/${slug}.${revisionOf(text)}.md`;
  await files.put(key, text, AS_MARKDOWN);
  return key;
}
