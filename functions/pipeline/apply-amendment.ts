import { bundleOf } from "../content/post.js";
import { isRefusedWrite, UnmovableFileError, UnreadableFileError } from "../platform/errors.js";
import type { Files, Platform } from "../platform/seams.js";
import { type Amendment, progressOfCorrection } from "../records/amendment.js";
import { keepReplaced } from "../records/replaced.js";
import { recordRetraction, retractedName } from "../records/retraction.js";

async function applyCorrection(files: Files, amendment: Amendment): Promise<void> {
  const { slug, key, text } = amendment;
  const file = await files.get(key);
  if (progressOfCorrection(amendment, file) !== "due") return;
  if (file) await keepReplaced(files, slug, file.body);
  await files.put(key, text, { contentType: "text/markdown; charset=utf-8", ifVersion: file?.version ?? null });
}

/** Moves all of a bundle but its index. */
async function moveBundle(files: Files, index: string, toFolder: string): Promise<void> {
  const bundle = bundleOf(index);
  if (!bundle) return;
  for (const { key, version } of await files.list(bundle)) {
    if (key === index) continue;
    const name = key.slice(bundle.length);
    // The same bundle may have been retracted before, with other content under this name.
    for (let copy = 1; ; copy++) {
      const folder = copy === 1 ? toFolder : `${toFolder} (${copy})`;
      if ((await files.move(key, `${folder}/${name}`, version)) !== "taken") break;
    }
  }
}

async function moveToRetracted(files: Files, { slug, text }: Amendment, key: string): Promise<void> {
  const lastText = (await files.get(key))?.body ?? text;
  await recordRetraction(files, slug, key, lastText);
  await moveBundle(files, key, retractedName(slug, lastText));
  await files.remove([key]);
}

const isOutOfReach = (error: unknown) =>
  error instanceof UnreadableFileError || error instanceof UnmovableFileError || isRefusedWrite(error);

/** The post's own file goes last. While it is there, neither its copies nor its bundle's other files are published. */
async function applyRetraction(files: Files, amendment: Amendment): Promise<void> {
  const { slug, key, text, copies = [] } = amendment;
  try {
    for (const each of [...copies, key]) await moveToRetracted(files, amendment, each);
  } catch (error) {
    if (!isOutOfReach(error)) throw error;
    // The record alone takes the post down, and the site's notice names the file that has stayed.
    await recordRetraction(files, slug, key, text);
  }
}

/** Makes a correction or a retraction in `posts/`. It can be repeated. */
export const applyAmendment = ({ files }: Platform, amendment: Amendment): Promise<void> =>
  amendment.kind === "correct" ? applyCorrection(files, amendment) : applyRetraction(files, amendment);
