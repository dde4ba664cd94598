// Carries out a split or a join: the new files are written, and then the originals move to done/. Each part can be
// repeated, and every run finishes it before it looks at the queue, so no passage is ever lost or queued twice.

import { pictureAddress } from "../content/post-pictures.js";
import { storeBrief } from "../inbox/enqueue.js";
import { madeFolderName, placeOf } from "../inbox/made-folder.js";
import type { MadeSource } from "../inbox/made-source.js";
import { nameOf, REASON_SUFFIX } from "../inbox/queue.js";
import { moveToDone, versionNow } from "../inbox/source.js";
import { notifyOrKeep } from "../platform/kept-messages.js";
import { AS_MARKDOWN } from "../platform/records.js";
import type { Files, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { Note, SavedDraft } from "../records/draft.js";
import { contentTypeOfPicture } from "../records/draft-pictures.js";
import { updateDraft } from "../records/draft-store.js";
import { findMade, saveMade } from "../records/made-sources.js";
import { markReshaped } from "../records/used-texts.js";
import { joinedNotesOf } from "./joined-notes.js";
import { partsOf } from "./parts.js";
import type { Run } from "./step.js";

type Reshaping = SavedDraft<"divided" | "matched">;

const originalsOf = (draft: Reshaping): Note[] => (draft.stage === "divided" ? [draft] : [draft, ...draft.notes]);

/** The same text may be split again after a release, and then gets another id. */
const idOf = ({ key, run_id, text }: Reshaping) => sha256(JSON.stringify([key, run_id, text])).slice(0, 16);

async function areUnchanged(files: Files, originals: Note[]): Promise<boolean> {
  for (const { source } of originals) if (!(await versionNow(files, source))) return false;
  return true;
}

/** Decides where the files go. Undefined if the owner has changed or removed an original, which calls it off. */
async function begin(files: Files, draft: Reshaping, made: MadeSource[]): Promise<string | undefined> {
  const entry = (await areUnchanged(files, originalsOf(draft))) && (await files.stat(draft.source.key));
  if (!entry) return undefined;
  const queue = entry.key.startsWith("inbox/next/") ? "inbox/next/" : "inbox/";
  const folder = queue + madeFolderName(draft.stage === "divided" ? "parts" : "joined", placeOf(entry), idOf(draft));
  const { withheld = [], overruled = [] } = draft;
  await saveMade(files, idOf(draft), { folder, hashes: made.map(({ text }) => sha256(text)), withheld, overruled });
  return folder;
}

/** Nothing is overwritten, since the owner may have edited a file that an earlier try wrote. */
async function store(files: Files, folder: string, { name, text, brief, pictures }: MadeSource): Promise<void> {
  for (const picture of pictures) {
    const options = { contentType: contentTypeOfPicture(picture.name), ifVersion: null };
    await files.put(folder + pictureAddress(picture.name), picture.bytes, options);
  }
  if (brief) await storeBrief(files, folder + name, brief, { ifVersion: null });
  await files.put(folder + name, text, { ...AS_MARKDOWN, ifVersion: null });
}

/** The names of the new files, or undefined if it was called off. */
async function makeFiles(platform: Platform, draft: Reshaping): Promise<string[] | undefined> {
  const { files } = platform;
  const id = idOf(draft);
  const made = draft.stage === "divided" ? await partsOf(files, draft, id) : [await joinedNotesOf(platform, draft, id)];
  const folder = (await findMade(files, id))?.folder ?? (await begin(files, draft, made));
  if (!folder) return undefined;
  for (const source of made) await store(files, folder, source);
  return made.map(({ name }) => name);
}

export async function reshape({ platform }: Run, draft: Reshaping): Promise<void> {
  const { files } = platform;
  const into = draft.made ?? (await makeFiles(platform, draft));
  if (!into) return files.remove([draft.key]);
  // From here on the originals go, and the files could not be made from them again.
  if (!draft.made) await updateDraft(files, draft, { made: into });

  const how = draft.stage === "divided" ? "split" : "joined";
  for (const { source, text } of originalsOf(draft)) {
    // One that was edited meanwhile, or cannot be moved, is then known as used.
    await markReshaped(files, text, { how, into });
    const hasLeft = (await moveToDone(files, source)) === "done";
    if (hasLeft && source.key.startsWith("set-aside/")) await files.remove([source.key + REASON_SUFFIX]);
  }
  const subject =
    how === "split" ? `A source was split into ${into.length} parts` : `${originalsOf(draft).length} notes were joined`;
  const originals = originalsOf(draft).map(({ source }) => nameOf(source.key));
  const body = `Now in done/: ${originals.join(", ")}\nNext in the queue: ${into.join(", ")}`;
  await notifyOrKeep(platform, `reshaped/${idOf(draft)}`, subject, body);
  await files.remove([draft.key]);
}
