import pMap from "p-map";
import { picturesMentionedIn } from "../content/post-pictures.js";
import { UnreadableFileError } from "../platform/errors.js";
import type { Files } from "../platform/seams.js";

const MARKDOWN_FILE = /\.(md|markdown)$/i;
const READS_AT_ONCE = 32;

async function picturesMentionedInFile(files: Files, key: string): Promise<string[]> {
  try {
    return picturesMentionedIn(new TextDecoder().decode((await files.get(key))?.body));
  } catch (error) {
    // The site's notice names that file. Its live page keeps its own copies of its pictures.
    if (error instanceof UnreadableFileError) return [];
    throw error;
  }
}

/** The names of the source's pictures that these texts of a post name, and that no other post or page does. */
export async function picturesOnlyOf(files: Files, postKey: string, texts: string[]): Promise<string[]> {
  const names = picturesMentionedIn(texts.join("\n"));
  if (names.length === 0) return [];
  const listing = (await Promise.all([files.list("posts/"), files.list("pages/")])).flat();
  const others = listing.filter(({ key }) => key !== postKey && MARKDOWN_FILE.test(key));
  const mentions = await pMap(others, ({ key }) => picturesMentionedInFile(files, key), { concurrency: READS_AT_ONCE });
  const usedElsewhere = new Set(mentions.flat());
  return names.filter((name) => !usedElsewhere.has(name));
}
