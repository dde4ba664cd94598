// Reads and changes the folders of a commit, which git calls trees, without checking any file out.

import git, { type PromiseFsClient, type TreeEntry } from "isomorphic-git";

/** Tells isomorphic-git where a clone's objects are. */
export interface ObjectStore {
  fs: PromiseFsClient;
  gitdir: string;
  cache: object;
}

export interface TrackedFile {
  path: string;
  /** The id of its content. */
  blob: string;
}

export interface FileEdit {
  path: string;
  /** Undefined deletes the file. */
  content: string | Uint8Array | undefined;
}

const FOLDER_MODE = "040000";
const FILE_MODE = "100644";

/** `oid` is a tree or a commit. A folder that does not exist has none. */
async function entriesOf(store: ObjectStore, oid: string | undefined): Promise<TreeEntry[]> {
  if (!oid) return [];
  const { tree } = await git.readTree({ ...store, oid });
  return tree;
}

/** Every file of a commit that is below `folder`, at any depth. The empty folder is the top. */
export async function filesBelow(store: ObjectStore, commit: string, folder: string): Promise<TrackedFile[]> {
  const files: TrackedFile[] = [];
  async function visit(tree: string, treePath: string) {
    for (const entry of await entriesOf(store, tree)) {
      const path = treePath + entry.path;
      const isBelowFolder = folder === "" || path.startsWith(`${folder}/`);
      const leadsToFolder = `${folder}/`.startsWith(`${path}/`);
      if (entry.type === "blob" && isBelowFolder) files.push({ path, blob: entry.oid });
      if (entry.type === "tree" && (isBelowFolder || leadsToFolder)) await visit(entry.oid, `${path}/`);
    }
  }
  await visit(commit, "");
  return files;
}

/** The tree with one file written or deleted. Undefined if that leaves it empty, since git keeps no empty folder. */
async function withEdit(store: ObjectStore, tree: string | undefined, edit: FileEdit): Promise<string | undefined> {
  const [name = "", ...deeperNames] = edit.path.split("/");
  const oldEntries = await entriesOf(store, tree);
  const old = oldEntries.find((entry) => entry.path === name);
  const entries = oldEntries.filter((entry) => entry !== old);

  const isFolder = deeperNames.length > 0;
  if (isFolder) {
    if (old && old.type !== "tree") {
      throw new Error(
        `${name} is a file, link or submodule in the repository. Set target.git.folder to a real folder.`,
      );
    }
    const folder = await withEdit(store, old?.oid, { path: deeperNames.join("/"), content: edit.content });
    if (folder) entries.push({ mode: FOLDER_MODE, type: "tree", path: name, oid: folder });
  } else if (edit.content !== undefined) {
    const blob = await git.writeBlob({ ...store, blob: Buffer.from(edit.content) });
    entries.push({ mode: FILE_MODE, type: "blob", path: name, oid: blob });
  }
  return entries.length > 0 ? git.writeTree({ ...store, tree: entries }) : undefined;
}

/** Stores a commit's files with these edits, and gives the new tree. */
export async function editedTree(store: ObjectStore, commitId: string, edits: FileEdit[]): Promise<string> {
  const { commit } = await git.readCommit({ ...store, oid: commitId });
  let tree: string | undefined = commit.tree;
  for (const edit of edits) tree = await withEdit(store, tree, edit);
  return tree ?? git.writeTree({ ...store, tree: [] });
}
