// The picture files that a Markdown source links to.
import { UnreadableFileError, UnusableSourceError } from "../platform/errors.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { folderOf, isMarkdownFile, PictureFiles } from "./picture-files.js";
import { listBelow } from "./queue.js";
import { decode } from "./read/decode.js";
import { picturesInMarkdown } from "./read/markdown.js";

export const MAX_COMPANION_BYTES = 50 * 2 ** 20;
/** A source's links are stored with its claim, in one ledger entry. */
export const MAX_LINKS = 200;
const MAX_LINK_CHARACTERS = 400;

/** The paths of a source's picture files, each once, whether or not there is such a file. */
export async function linksIn(name: string, bytes: Uint8Array): Promise<string[]> {
  if (!isMarkdownFile(name)) return [];
  try {
    const pictures = await picturesInMarkdown(await decode(Buffer.from(bytes)));
    const paths = pictures.flatMap(({ content }) => ("path" in content ? content.path : []));
    return [...new Set(paths)].filter((path) => path.length <= MAX_LINK_CHARACTERS);
  } catch (error) {
    if (error instanceof UnusableSourceError) return [];
    throw error;
  }
}

/** Undefined if it is gone, too large or a link, or cannot be read. */
export async function readCompanion(files: Files, entry: FileEntry | undefined): Promise<Uint8Array | undefined> {
  const isReadable = entry && (!entry.obstacle || entry.obstacle === "read-only folder");
  if (!isReadable || entry.size > MAX_COMPANION_BYTES) return undefined;
  try {
    return (await files.get(entry.key))?.body;
  } catch (error) {
    if (error instanceof UnreadableFileError) return undefined;
    throw error;
  }
}

/** Gives a function that finds the file for a source's link, below the source's folder. It lists that folder once. */
export function linkedPictureFinder(files: Files, sourceKey: string) {
  let pictures: PictureFiles<FileEntry> | undefined;
  return async function find(path: string): Promise<FileEntry | undefined> {
    // Only these links are watched for changes, and travel.
    if (!isMarkdownFile(sourceKey) || path.length > MAX_LINK_CHARACTERS) return undefined;
    pictures ??= new PictureFiles(await listBelow(files, folderOf(sourceKey)));
    return pictures.find(sourceKey, path);
  };
}
