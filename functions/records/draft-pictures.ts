// A draft's pictures are files beside it, so that saving the draft stays cheap and a model step needs no inbox.

import { posix } from "node:path";
import { addressesIn } from "../content/markdown.js";
import { PICTURE_NAME, pictureNamedBy } from "../content/post-pictures.js";
import type { Files } from "../platform/seams.js";
import type { SourcePicture } from "../writing/contract.js";
import type { SavedDraft } from "./draft.js";
import { DRAFTS_FOLDER } from "./draft-store.js";

interface WithPictures {
  key: string;
  pictures?: SourcePicture[];
}

const FOLDER = "pictures/";

const keyOf = (draft: WithPictures, name: string) => `${posix.dirname(draft.key)}/${FOLDER}${name}`;

export const contentTypeOfPicture = (name: string): string => (name.endsWith(".png") ? "image/png" : "image/jpeg");

export async function storePicture(files: Files, draft: WithPictures, name: string, bytes: Uint8Array): Promise<void> {
  await files.put(keyOf(draft, name), bytes, { contentType: contentTypeOfPicture(name) });
}

/** False before they are prepared, and if one of their files is gone, as after a backup was restored. */
export async function hasItsPictures(files: Files, draft: WithPictures): Promise<boolean> {
  if (!draft.pictures) return false;
  const entries = await Promise.all(draft.pictures.map(({ name }) => files.stat(keyOf(draft, name))));
  return entries.every(Boolean);
}

/** Those of the draft's pictures that have one of these names, with their bytes. One whose file is gone is left out. */
export async function loadPictures(files: Files, draft: WithPictures, names: string[]) {
  const loaded: (SourcePicture & { bytes: Uint8Array })[] = [];
  for (const picture of draft.pictures ?? []) {
    const file = names.includes(picture.name) ? await files.get(keyOf(draft, picture.name)) : undefined;
    if (file) loaded.push({ ...picture, bytes: file.body });
  }
  return loaded;
}

/** The names of the source's pictures that a post's Markdown refers to. */
export const pictureNamesIn = (body: string): string[] =>
  addressesIn(body).flatMap((address) => pictureNamedBy(address) ?? []);

export const picturesShownBy = async (files: Files, draft: WithPictures, { body }: { body: string }) =>
  draft.pictures?.length ? loadPictures(files, draft, pictureNamesIn(body)) : [];

/** Removes the pictures of drafts that have ended. Only a run that holds the lock may, since only such a run stores any. */
export async function removeUnusedPictures(files: Files, drafts: SavedDraft[]): Promise<void> {
  const folder = DRAFTS_FOLDER + FOLDER;
  const used = drafts.flatMap((draft) => ("pictures" in draft && draft.pictures) || []).map(({ name }) => name);
  const stored = (await files.list(folder)).map(({ key }) => key.slice(folder.length));
  const unused = stored.filter((name) => PICTURE_NAME.test(name) && !used.includes(name));
  if (unused.length > 0) await files.remove(unused.map((name) => folder + name));
}
