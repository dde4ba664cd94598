import { type FoundPicture, NO_CONTENT } from "../found-picture.js";
import type { Archive } from "./archive.js";

/** Gives the picture at a path in the archive. A path that is not there is a link to a file elsewhere. */
export type PictureFiles = (path: string | undefined) => Pick<FoundPicture, "content" | "leftOut">;

/** A picture is unpacked when it is first wanted, and only once. */
export function pictureFilesIn(archive: Archive): PictureFiles {
  const unpacked = new Map<string, Promise<Buffer | undefined>>();

  function unpack(path: string): Promise<Buffer | undefined> {
    const bytes = unpacked.get(path) ?? archive.picture(path).catch(() => undefined);
    unpacked.set(path, bytes);
    return bytes;
  }

  return (path) => {
    if (path && archive.has(path)) return { content: { unpack: () => unpack(path) } };
    const isElsewhere = !path || /^([a-z]+:|\.\.|[/\\])/i.test(path);
    return { content: NO_CONTENT, leftOut: isElsewhere ? "linked" : undefined };
  };
}
