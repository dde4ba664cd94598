// A source with pictures or a brief is put into a folder of its own, where its links need no change and meet no other
// source's files. The folder is named after its content, so a repeated step finds it again and no other source does.
import { posix } from "node:path";

/** At four bytes each, they leave room for the rest of a folder's name. */
const MAX_STEM_CHARACTERS = 50;
const OWN_FOLDER = /-files-[\da-f]{8}(-\d+)?\/[^/]*$/;

/** Such as notes-files-3f2a9c01. */
export function ownFolderName(name: string, hash: string): string {
  const stem = [...posix.parse(name).name].slice(0, MAX_STEM_CHARACTERS).join("");
  return `${stem}-files-${hash.slice(0, 8)}`;
}

/** The later ones are for the same source with other pictures, or for when the owner has changed the first. */
export function* ownFolders(name: string, hash: string): Generator<string, never> {
  const first = ownFolderName(name, hash);
  yield `${first}/`;
  for (let copy = 2; ; copy++) yield `${first}-${copy}/`;
}

export const isInOwnFolder = (key: string): boolean => OWN_FOLDER.test(key);
