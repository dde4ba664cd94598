import { modelAccess } from "../actions/model-access.js";
import { nameOf } from "../inbox/queue.js";
import type { ModelStage, SavedDraft, Transition } from "../records/draft.js";
import { loadPictures } from "../records/draft-pictures.js";
import { advanceDraft, updateDraft } from "../records/draft-store.js";
import { MAX_PICTURES_OFFERED } from "../writing/attachments.js";
import { readRules } from "../writing/rules.js";
import { type Brief, createWriter, ModelStalledError, UnusableReplyError, type Writer } from "../writing/writer.js";
import { dateOf } from "./run-date.js";
import type { Run } from "./step.js";

const MAX_UNUSABLE_REPLIES = 3;

const HARMLESS_SOURCE = `# Watering tomatoes

Tomato plants in pots dry out faster than plants in the ground, so check them every morning in summer. Push a finger into the soil, and water only if it is dry below the surface.

Pour slowly at the base of the plant and keep the leaves dry, because wet leaves invite blight. Stop when water runs out of the pot. Uneven watering makes the fruit split, and a layer of straw helps to keep the soil evenly moist.`;

/** Whether the model answers usably about another text, which shows that the fault lies with the source. */
async function servesOtherSources(writer: Writer, brief: Brief): Promise<boolean> {
  const other = { ...brief, source: HARMLESS_SOURCE, sourceName: "tomatoes.md", pictures: [] };
  try {
    const written = await writer.write(other);
    if ("article" in written) await writer.check(other, written.article);
    return true;
  } catch (error) {
    if (error instanceof UnusableReplyError) return false;
    throw error;
  }
}

async function withSecondTry<T>(call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (error instanceof UnusableReplyError && error.isSlip) return call();
    throw error;
  }
}

async function briefFor(run: Run, draft: SavedDraft<ModelStage>): Promise<Brief> {
  const { files, settings } = run.platform;
  // verbatim only places the pictures, and need not see them.
  const offered = settings.writer.model === "verbatim" ? [] : (draft.pictures ?? []).slice(0, MAX_PICTURES_OFFERED);
  return {
    source: draft.text,
    sourceName: nameOf(draft.source.key),
    sourceDate: draft.source_date,
    illustrated: draft.illustrated,
    pictures: await loadPictures(
      files,
      draft,
      offered.map(({ name }) => name),
    ),
    angle: draft.angle,
    site: draft.site,
    origin: draft.origin,
    withheld: draft.withheld,
    date: dateOf(run),
    rules: await readRules(files),
    recentTitles: draft.recentTitles ?? [],
    isDraft: draft.marked_draft,
    overruled: draft.overruled,
  };
}

/** Asks the writer something about a draft, and saves the stage that follows from the answer, with what it cost. */
export async function callModel(
  run: Run,
  draft: SavedDraft<ModelStage>,
  ask: (writer: Writer, brief: Brief) => Promise<Transition<ModelStage>>,
): Promise<SavedDraft> {
  const { platform, signal } = run;
  const { files, settings } = platform;
  const usage = [...draft.usage];
  const writer = await createWriter(settings, await modelAccess(platform, signal, usage));
  const brief = await briefFor(run, draft);
  try {
    const transition = await withSecondTry(() => ask(writer, brief));
    return await advanceDraft(files, draft, { ...transition, usage });
  } catch (error) {
    if (error instanceof ModelStalledError) throw new ModelStalledError(settings.writer.model, brief.sourceName);
    if (!(error instanceof UnusableReplyError)) throw error;
    const strikes = draft.strikes + 1;
    const struck = await updateDraft(files, draft, { strikes, usage });
    // A model that fails on everything must not empty the inbox.
    const isSourcesFault = strikes >= MAX_UNUSABLE_REPLIES && (await servesOtherSources(writer, brief));
    if (!isSourcesFault) throw error;
    const summary = `The model gave no usable reply for this source ${strikes} times, though it does for others. Shorten or split it.`;
    return advanceDraft(files, struck, { stage: "refused", refusal: { summary, details: [error.message] } });
  }
}
