// A stray is a picture or a brief that no source in the inbox has. It is set aside, but its source may be on its way.
import { isInOwnFolder } from "../inbox/own-folder.js";
import { folderOf, foldersBetween, isPictureFile, PictureFiles } from "../inbox/picture-files.js";
import { BRIEF_SUFFIX, type Inbox, isSource } from "../inbox/queue.js";
import { withoutLinked } from "../inbox/unclaimed.js";
import type { FileEntry, Files, Platform } from "../platform/seams.js";
import { HOUR } from "../platform/time.js";
import { strayFor } from "../records/strays.js";

/** The third daily run after the first that saw it sets it aside, even if that starts a little early. */
const GRACE = 70 * HOUR;

export const reasonForStray = (key: string): string =>
  isPictureFile(key)
    ? "No source in the inbox shows this picture. Link to it from a Markdown file in its folder or above, and add that file."
    : `No source in the inbox has this brief. Name it after its source, as in notes.md${BRIEF_SUFFIX}, and put it beside that.`;

async function findStrays(files: Files, { queue, passedOver, companions }: Inbox): Promise<FileEntry[]> {
  const sources = [...queue, ...passedOver];
  const briefKeys = new Set(sources.map(({ key }) => key.normalize() + BRIEF_SUFFIX));
  // What `add` has put together needs no reading. Anything left there is a stray once its source has gone.
  const ownFolders = new Set(queue.filter(({ key }) => isInOwnFolder(key)).map(({ key }) => folderOf(key)));
  const isInOwn = (key: string) => foldersBetween("", key).some((folder) => ownFolders.has(folder));

  const visible = companions.filter(({ key }) => isSource(key));
  const briefs = visible.filter(({ key }) => !isPictureFile(key) && !briefKeys.has(key.normalize()));
  const pictures = visible.filter(({ key }) => isPictureFile(key) && !isInOwn(key));
  const index = new PictureFiles([...sources, ...companions]);
  return [...briefs, ...(await withoutLinked(files, pictures, sources, index))];
}

/** The strays whose time is up. */
export async function overdueStrays(platform: Platform, inbox: Inbox): Promise<FileEntry[]> {
  if (inbox.companions.length === 0) return [];
  return strayFor(platform, await findStrays(platform.files, inbox), GRACE);
}
