import { linkedPictureFinder, readCompanion } from "../inbox/linked-pictures.js";
import { folderOf } from "../inbox/picture-files.js";
import type { PreparedPictures } from "../inbox/pictures/index.js";
import { nameOf } from "../inbox/queue.js";
import type { FoundPicture } from "../inbox/read/found-picture.js";
import { readSource } from "../inbox/read/index.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { isMarkedFolder, isMarkedName } from "../writing/privacy/marks.js";
import { neverIn } from "../writing/privacy/names.js";
import { withSafeDescriptions } from "./screen-asides.js";

/** A picture gets a new name, so no later check would see what its old one said. */
function isMarked(path: string, never: string[]): boolean {
  const folders = path.split("/").slice(0, -1);
  return folders.some(isMarkedFolder) || isMarkedName(nameOf(path)) || neverIn(path, never).length > 0;
}

/** Reads the source at `key` once more, and prepares its pictures. Its text is returned with them in their places. */
export async function picturesOfSource(platform: Platform, key: string, bytes: Uint8Array): Promise<PreparedPictures> {
  const { files, settings } = platform;
  const reading = await readSource(nameOf(key), bytes);
  if (!reading.illustrated) return { text: reading.text, pictures: [], leftOut: [] };
  const { text, pictures: found } = await withSafeDescriptions(reading.illustrated);
  const find = linkedPictureFinder(files, key);

  const pictures: FoundPicture[] = [];
  for (const picture of found) {
    const file = "path" in picture.content ? await find(picture.content.path) : undefined;
    const path = file?.key.slice(folderOf(key).length) ?? picture.name;
    pictures.push(path && isMarked(path, settings.privacy.never) ? { ...picture, leftOut: "marked" } : picture);
  }
  const { preparePictures } = await import("../inbox/pictures/index.js");
  const load = async (path: string) => readCompanion(files, await find(path));
  return preparePictures({ text, pictures }, { salt: sha256(bytes), load });
}
