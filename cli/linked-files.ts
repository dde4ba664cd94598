// Finds a note's pictures on the owner's disk. Its folder may be a whole home, so only what a link can mean is listed.
import { accessSync, constants, type Dirent, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { MAX_COMPANION_BYTES } from "../functions/inbox/linked-pictures.js";
import { folded, foldersBetween, IN_ANY_FOLDER, PictureFiles } from "../functions/inbox/picture-files.js";
import { succeeds, unless } from "../functions/platform/local/folder-files.js";

const OUT_OF_REACH = ["EACCES", "EPERM", "ENOENT"];
/** Where the search for a picture that may be in any folder gives up. */
const MAX_FOLDERS = 10_000;

const namesIn = (dir: string): Dirent[] => unless(OUT_OF_REACH, () => readdirSync(dir, { withFileTypes: true })) ?? [];

/** A symbolic link is neither a file nor a folder here, so none is followed. */
function listFiles(root: string, mayEnter: (folder: string) => boolean): PictureFiles<{ key: string }> {
  const files: { key: string }[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of namesIn(join(root, folder))) {
      const key = folder + entry.name;
      if (entry.isFile()) files.push({ key });
      if (entry.isDirectory() && folders.length < MAX_FOLDERS && mayEnter(`${key}/`)) folders.push(`${key}/`);
    }
  }
  return new PictureFiles(files);
}

const canBeCopied = (path: string) =>
  succeeds(OUT_OF_REACH, () => accessSync(path, constants.R_OK)) && statSync(path).size <= MAX_COMPANION_BYTES;

/** For each link of a note in `root`, its file, if there is one that can be copied. */
export function linkedFiles(root: string, links: string[]) {
  const named = new Set(links.flatMap((link) => foldersBetween("", folded(link.replace(IN_ANY_FOLDER, "")))));
  const isNamed = (folder: string) => named.has(folded(folder));
  const near = listFiles(root, isNamed);
  const needsSearch = links.some((link) => link.startsWith(IN_ANY_FOLDER) && !near.find("", link));
  const all = needsSearch ? listFiles(root, (folder) => !/(^|\/)\./.test(folder)) : near;

  return links.map((link) => {
    const path = (near.find("", link) ?? all.find("", link))?.key;
    if (!path || !canBeCopied(join(root, path))) return undefined;
    return { path, read: () => readFileSync(join(root, path)) };
  });
}
