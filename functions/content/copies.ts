// The names that sync tools and file managers give to a second copy of a file.

import { anyOf } from "../platform/patterns.js";

/** No person gives a file or a folder such a name. */
const CONFLICT_NAME = anyOf(
  {
    syncthing: /\.sync-conflict-\d/, // a.sync-conflict-20270301-081500-ABCDEFG.md
    dropboxOrNextcloud: /\([^/()]*conflicted copy[^/]*\)/, // a (laptop's conflicted copy 2027-03-01).md
    dropboxInGerman: /\([^/()]*in Konflikt stehende Kopie[^/]*\)/, // a (In Konflikt stehende Kopie von … 2027-03-01).md
    dropboxNameClash: /\((case|unicode encoding|whitespace|selective sync) conflict[^/]*\)/, // a (Case Conflict).md
    seafile: /\(SFConflict [^/]*\)/, // a (SFConflict me 2027-03-01-08-15-00).md
    ownCloud: /_conflict-\d{8}-\d{6}/, // a_conflict-20270301-081500.md
    synology: /-\d{6}-\d{4}_Conflict/, // a_LAPTOP_Mar-01-081500-2027_Conflict.md
  },
  "i",
);

/** A person might end a name like this too, so it takes the original beside it to make a file a copy. */
const COPY_ENDING = anyOf(
  {
    iCloud: / \d{1,2}$/, // a 2
    googleDrive: / ?\(\d{1,2}\)$/, // a (1)
    fileManager: /(?: -)? \(?(?:copy|kopie|копия)(?: ?\(?\d+\)?)?\)?$/, // a copy, a - Copy (2), a (copy 1)
    oneDrive: /-(?:DESKTOP|LAPTOP)-[A-Z\d]{7,8}$/, // a-DESKTOP-4F7K2QP
  },
  "i",
);

/** What follows a post's name in its key: the extension, or a bundle's `/index.md`. */
const AFTER_NAME = /(\/index)?\.\w+$/;

export const isConflictCopy = (key: string): boolean => CONFLICT_NAME.test(key);

/** posts/a.md for posts/a (1).md. Undefined unless the name ends as a copy's does. */
export function possibleOriginalOf(key: string): string | undefined {
  const name = key.replace(AFTER_NAME, "");
  return COPY_ENDING.test(name) ? name.replace(COPY_ENDING, "") + key.slice(name.length) : undefined;
}
