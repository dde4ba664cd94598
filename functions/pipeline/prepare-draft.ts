// What a writer needs besides the source's text. Pick gathers it, since the steps that talk to a model can read
// neither the inbox nor the posts.

import { picturesOfSource } from "../actions/source-pictures.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { ModelStage, PassedStage, SavedDraft } from "../records/draft.js";
import { hasItsPictures, storePicture } from "../records/draft-pictures.js";
import { updateDraft } from "../records/draft-store.js";
import { findMade } from "../records/made-sources.js";
import { publishedParts } from "../records/published-parts.js";
import type { ListedPost } from "../targets/target.js";
import { earlierPartsAmong, siteContextFor } from "./site-context.js";
import type { Run } from "./step.js";

type ReadDraft = SavedDraft<ModelStage | PassedStage>;

const MAX_CRASHES = 3;
const CRASHED = {
  picture: "Every picture",
  reason: `crashed or timed out ${MAX_CRASHES} times while it was prepared.`,
};

/** Undefined if the source has changed since it was read. */
async function withPictures(platform: Platform, unprepared: ReadDraft): Promise<ReadDraft | undefined> {
  const { files } = platform;
  const { source, picture_tries = 0 } = unprepared;
  if (picture_tries >= MAX_CRASHES)
    return updateDraft(files, unprepared, { pictures: [], unusable_pictures: [CRASHED] });
  const file = await files.get(source.key);
  if (!file || sha256(file.body) !== source.sha256) return undefined;

  // The attempt is counted first, because a decoder that runs out of memory cannot say so afterwards.
  const draft = await updateDraft(files, unprepared, { picture_tries: picture_tries + 1 });
  try {
    const prepared = await picturesOfSource(platform, source.key, file.body);
    for (const { name, bytes } of prepared.pictures) await storePicture(files, draft, name, bytes);
    const pictures = prepared.pictures.map(({ bytes: _stored, ...picture }) => picture);
    return await updateDraft(files, draft, {
      pictures,
      unusable_pictures: prepared.leftOut,
      illustrated: prepared.text,
      picture_tries: 0,
    });
  } catch (error) {
    // An outage is not the pictures' doing.
    await updateDraft(files, draft, { picture_tries });
    throw error;
  }
}

async function earlierPartsOf(run: Run, { origin }: ReadDraft, posts: ListedPost[]) {
  const { files } = run.platform;
  const made = origin?.part ? await findMade(files, origin.id) : undefined;
  if (!origin || !made) return undefined;
  return earlierPartsAmong(await run.target(), posts, await publishedParts(files, origin.id, made.hashes.length));
}

/** Gives a draft its pictures and what is known of the site, unless it has them. Undefined if its source has changed. */
export async function prepareDraft(run: Run, read: ReadDraft, posts: ListedPost[]): Promise<ReadDraft | undefined> {
  const { files, settings } = run.platform;
  const lacksPictures = read.has_pictures && !(await hasItsPictures(files, read));
  const draft = lacksPictures ? await withPictures(run.platform, read) : read;
  if (draft?.stage !== "picked" || draft.site || settings.writer.model === "verbatim") return draft;
  const site = await siteContextFor(await run.target(), posts, draft.text);
  return updateDraft(files, draft, { site: { ...site, earlierParts: await earlierPartsOf(run, draft, posts) } });
}
