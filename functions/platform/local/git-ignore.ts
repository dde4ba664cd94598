import fs from "node:fs";
import { join } from "node:path";
import { unless } from "./folder-files.js";

/** The folders of a site that hold what is not meant for readers. */
const PRIVATE_FOLDERS = ["inbox", "done", "set-aside", "drafts", "evidence", ".dawnpost"];

const IGNORE_ALL = "# This folder is private, so git ignores it. To back it up with git anyway, empty this file.\n*\n";

/**
 * Makes each private folder ignore itself, whatever the repository around it says. It makes no folder: one made by
 * "sudo dawnpost units" would belong to root, and the service could not write there.
 */
export function keepOutOfGit(siteDir: string): void {
  for (const folder of PRIVATE_FOLDERS) {
    const path = join(siteDir, folder, ".gitignore");
    if (fs.existsSync(path) || !fs.existsSync(join(siteDir, folder))) continue;
    // A command that cannot write here still has its answer to give. The next one that can does this.
    const notWritable = ["ENOENT", "ENOTDIR", "EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT"];
    unless(notWritable, () => writeWhole(path));
  }
}

/** An empty file would pass for the owner's choice, so a full disk must not leave one. */
function writeWhole(path: string): void {
  const partial = `${path}.${process.pid}.tmp`;
  try {
    fs.writeFileSync(partial, IGNORE_ALL);
    fs.renameSync(partial, path);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}
