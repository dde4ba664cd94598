import { correctionsIn } from "../content/corrections.js";
import { Fields } from "../content/fields.js";
import { bundleOf, revisionOf } from "../content/post.js";
import { pictureAddress, pictureKey } from "../content/post-pictures.js";
import { isRefusedWrite, UnmovableFileError, UnreadableFileError } from "../platform/errors.js";
import { AS_MARKDOWN } from "../platform/records.js";
import type { FileEntry, Files, Platform } from "../platform/seams.js";
import { type Amendment, progressOfCorrection } from "../records/amendment.js";
import { keepCorrected } from "../records/corrected.js";
import { keepReplaced } from "../records/replaced.js";
import { recordRetraction, retractedName } from "../records/retraction.js";
import { picturesOnlyOf } from "./retract-pictures.js";

async function applyCorrection(files: Files, amendment: Amendment): Promise<void> {
  const { slug, key, text } = amendment;
  const file = await files.get(key);
  if (progressOfCorrection(amendment, file) !== "due") return;
  if (file) await keepReplaced(files, slug, file.body);
  await keepCorrected(files, slug, correctionsIn(new Fields(key, text)).length, text);
  await files.put(key, text, { ...AS_MARKDOWN, ifVersion: file?.version ?? null });
}

/** The same post may have been retracted before, with other content under this name. */
async function moveInto(files: Files, toFolder: string, name: string, { key, version }: FileEntry): Promise<void> {
  for (let copy = 1; ; copy++) {
    const folder = copy === 1 ? toFolder : `${toFolder} (${copy})`;
    if ((await files.move(key, `${folder}/${name}`, version)) !== "taken") return;
  }
}

/** Moves all of a bundle but its index. */
async function moveBundle(files: Files, index: string, toFolder: string): Promise<void> {
  const bundle = bundleOf(index);
  if (!bundle) return;
  for (const file of await files.list(bundle)) {
    if (file.key !== index) await moveInto(files, toFolder, file.key.slice(bundle.length), file);
  }
}

/** They are kept as a bundle's would be, so a post that is put back as a bundle finds them. */
async function movePictures(files: Files, postKey: string, texts: string[], toFolder: string): Promise<void> {
  for (const name of await picturesOnlyOf(files, postKey, texts)) {
    const file = await files.stat(pictureKey(name));
    if (file) await moveInto(files, toFolder, pictureAddress(name), file);
  }
}

async function moveToRetracted(files: Files, amendment: Amendment, key: string): Promise<void> {
  const file = await files.get(key);
  const lastText = file?.body.length ? file.body : amendment.text;
  if (revisionOf(lastText) !== revisionOf(amendment.text)) await recordRetraction(files, amendment, key, lastText);
  const folder = retractedName(amendment, lastText);
  await moveBundle(files, key, folder);
  await movePictures(files, key, [amendment.text, new TextDecoder().decode(file?.body)], folder);
  await files.remove([key]);
}

const isOutOfReach = (error: unknown) =>
  error instanceof UnreadableFileError || error instanceof UnmovableFileError || isRefusedWrite(error);

/** The post's own file goes last. While it is there, neither its copies nor its bundle's other files are published. */
async function applyRetraction(files: Files, amendment: Amendment): Promise<void> {
  const { key, text, copies = [] } = amendment;
  // This alone takes the post down. It also keeps the last good text of a file that is broken by now.
  await recordRetraction(files, amendment, key, text);
  try {
    for (const each of [...copies, key]) await moveToRetracted(files, amendment, each);
  } catch (error) {
    // The site's notice names the file that has stayed.
    if (!isOutOfReach(error)) throw error;
  }
}

/** Makes a correction or a retraction in `posts/`. It can be repeated. */
export const applyAmendment = ({ files }: Platform, amendment: Amendment): Promise<void> =>
  amendment.kind === "correct" ? applyCorrection(files, amendment) : applyRetraction(files, amendment);
