// In Hugo, a folder's _index.md can make a draft of everything in it.

import * as v from "valibot";
import { Fields } from "../../content/fields.js";
import type { Files } from "../../platform/seams.js";
import { undefinedIfUnreadable } from "./errors.js";

/** Not posts/_index.md itself, since a run's posts go beside that. */
const FOLDER_PAGE = /^((?:posts|pages)\/.+\/)_index\.md$/;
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
