import { nameOf } from "../inbox/queue.js";
import type { Platform } from "../platform/seams.js";
import { type Draft, refusal, type SavedDraft, saveDraft } from "../records/draft.js";
import { recordSpend } from "../records/spend.js";
import { readRules } from "../writing/rules.js";
import { type Brief, createWriter, UnusableReplyError, type Usage, type Writer } from "../writing/writer.js";
import { dateOf, type RunState, type StepContext } from "./run.js";

const MAX_STRIKES = 3;

const HARMLESS_SOURCE = `# Watering tomatoes

Tomato plants in pots dry out faster than plants in the ground, so check them every morning in summer. Push a finger into the soil, and water only if it is dry below the surface.

Pour slowly at the base of the plant and keep the leaves dry, because wet leaves invite blight. Stop when water runs out of the pot. Uneven watering makes the fruit split, and a layer of straw helps to keep the soil evenly moist.`;

/** How the model is reached, with every paid call added to the month's spend and to `usage`. */
export const modelOptions = async (platform: Platform, signal: AbortSignal, usage: Usage[] = []) => ({
  signal,
  apiKey: platform.settings.writer.model.startsWith("openai:")
    ? await platform.parameters.get("secrets/openai-key")
    : undefined,
  async onUsage(call: Usage) {
    usage.push(call);
    await recordSpend(platform, call);
  },
});

/** Whether the model answers usably about another text, which shows that the fault lies with the source. */
async function servesOtherSources(writer: Writer, brief: Brief): Promise<boolean> {
  const other = { ...brief, source: HARMLESS_SOURCE, sourceName: "tomatoes.md" };
  try {
    const written = await writer.write(other);
    if ("article" in written) await writer.check(other, written.article);
    return true;
  } catch (error) {
    if (error instanceof UnusableReplyError) return false;
    throw error;
  }
}

/** Asks the writer something about a draft, and saves the changes that follow from the answer. */
export async function consult(
  state: RunState,
  { platform, signal }: StepContext,
  draft: SavedDraft,
  ask: (writer: Writer, brief: Brief) => Promise<Partial<Draft>>,
): Promise<SavedDraft> {
  const usage = [...draft.usage];
  const writer = await createWriter(platform.settings, await modelOptions(platform, signal, usage));
  const brief: Brief = {
    source: draft.text ?? "",
    sourceName: nameOf(draft.source.key),
    date: dateOf(platform, state),
    rules: await readRules(platform.files),
    recentTitles: draft.recentTitles ?? [],
    isDraft: draft.marked_draft,
    overruled: draft.overruled,
  };
  try {
    return await saveDraft(platform.files, draft, { ...(await ask(writer, brief)), usage });
  } catch (error) {
    if (!(error instanceof UnusableReplyError)) throw error;
    const struck = await saveDraft(platform.files, draft, { strikes: draft.strikes + 1, usage });
    if (struck.strikes < MAX_STRIKES || !(await servesOtherSources(writer, brief))) throw error;
    const summary = `The model gave no usable reply for this source ${struck.strikes} times, though it does for others. Shorten or split it.`;
    return saveDraft(platform.files, struck, refusal(summary, { details: [error.message] }));
  }
}
