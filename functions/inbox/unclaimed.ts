import pMap from "p-map";
import type { FileEntry, Files } from "../platform/seams.js";
import { linksIn, readCompanion } from "./linked-pictures.js";
import { folderOf, foldersBetween, isMarkdownFile, type PictureFiles } from "./picture-files.js";
import { MAX_BYTES } from "./read/limits.js";

const AT_ONCE = 8;

/** The pictures that none of these sources links to. Only the notes above a picture are read. */
export async function withoutLinked(
  files: Files,
  pictures: FileEntry[],
  sources: FileEntry[],
  index: PictureFiles<FileEntry>,
): Promise<FileEntry[]> {
  const foldersAbove = new Set(pictures.flatMap(({ key }) => foldersBetween("", key)));
  const notes = sources.filter(({ key }) => isMarkdownFile(key) && foldersAbove.has(folderOf(key)));
  const unlinked = new Map(pictures.map((picture) => [picture.key, picture]));

  async function strikeOutLinksOf(note: FileEntry): Promise<void> {
    if (unlinked.size === 0 || note.size > MAX_BYTES) return;
    const bytes = await readCompanion(files, note);
    // A note that cannot be read now may link to any picture below it.
    const keys = bytes
      ? (await linksIn(note.key, bytes)).flatMap((link) => index.find(note.key, link)?.key ?? [])
      : [...unlinked.keys()].filter((key) => key.startsWith(folderOf(note.key)));
    for (const key of keys) unlinked.delete(key);
  }

  await pMap(notes, strikeOutLinksOf, { concurrency: AT_ONCE });
  return [...unlinked.values()];
}
