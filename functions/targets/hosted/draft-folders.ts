// In Hugo, a folder's _index.md can make a draft of everything in it.

import * as v from "valibot";
import { Fields } from "../../content/fields.js";
import type { Files } from "../../platform/seams.js";
import type { Entry } from "./entry.js";
import { undefinedIfUnreadable } from "./errors.js";

const FOLDER_PAGE = /^((?:posts|pages)\/(?:.+\/)?)_index\.md$/;
/** A cascade in these is the blog's default, which each article may overrule. A subfolder is passed over whole. */
const TOP_FOLDERS = ["posts/", "pages/"];
const Drafts = v.object({ draft: v.union([v.literal(true), v.literal("true")]) });

function makesDrafts(key: string, text: string): boolean {
  try {
    return [new Fields(key, text).raw("cascade")].flat().some((rule) => v.is(Drafts, rule));
  } catch {
    return /cascade.*draft/s.test(text);
  }
}

/** Each ends in `/`. */
export async function draftFoldersIn(files: Files, listing: { key: string }[]): Promise<string[]> {
  const folders: string[] = [];
  for (const { key } of listing) {
    const folder = FOLDER_PAGE.exec(key)?.[1];
    if (!folder) continue;
    const file = await files.get(key).catch(undefinedIfUnreadable);
    if (makesDrafts(key, new TextDecoder().decode(file?.body))) folders.push(folder);
  }
  return folders;
}

export const isInDraftSubfolder = (key: string, draftFolders: string[]): boolean =>
  draftFolders.some((folder) => key.startsWith(folder) && !TOP_FOLDERS.includes(folder));

/** The entry as a draft if that is its folder's default, and as its file says if that no longer is. */
export function withFoldersDefault(entry: Entry, draftFolders: string[]): Entry {
  const isDraftByItself = entry.draft && !entry.isDraftByFolder;
  // What a run has published does not say `draft: false`, and is meant to be public all the same.
  const followsDefault = !isDraftByItself && !entry.saysNotDraft && entry.markup !== "text";
  const isDraftByFolder = followsDefault && draftFolders.some((folder) => entry.key.startsWith(folder));
  if (isDraftByFolder === Boolean(entry.isDraftByFolder)) return entry;
  return { ...entry, draft: isDraftByFolder, isDraftByFolder };
}
