import { nameOf } from "../inbox/queue.js";
import { checkSourceSize, readSource } from "../inbox/read/index.js";
import { UnusableSourceError } from "../platform/errors.js";
import type { Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { screenSource } from "../writing/privacy/index.js";
import { refusal, type SavedDraft, saveDraft } from "./draft.js";
import { usedFor } from "./evidence.js";

const MAX_CRASHES = 3;

/** A source's text, if a writer may see it. Otherwise throws UnusableSourceError with the reason. */
export async function admit(files: Files, name: string, bytes: Uint8Array): Promise<string> {
  const { text, margins } = await readSource(name, bytes);
  const privateReason = await screenSource({ name, text, margins });
  if (privateReason) throw new UnusableSourceError(privateReason);
  const slug = await usedFor(files, text);
  if (slug)
    throw new UnusableSourceError(
      `It is a duplicate: this text was already used for the post "${slug}". Remove the copy.`,
    );
  return text;
}

/** Reads a new draft's source. The attempt is saved first, because a reader that runs out of memory cannot say so. */
export async function readDraft(files: Files, fresh: SavedDraft, recentTitles: string[]): Promise<SavedDraft> {
  if (fresh.strikes >= MAX_CRASHES) {
    const summary = `Reading it crashed or timed out ${MAX_CRASHES} times. Save it as plain text or Markdown.`;
    return saveDraft(files, fresh, refusal(summary));
  }
  const draft = await saveDraft(files, fresh, { strikes: fresh.strikes + 1 });
  try {
    checkSourceSize(draft.source.size);
    const file = await files.get(draft.source.key);
    if (!file) throw new UnusableSourceError("It was removed while it was being read.");
    const text = await admit(files, nameOf(draft.source.key), file.body);
    const source = { key: draft.source.key, version: file.version, size: file.body.length, sha256: sha256(file.body) };
    return await saveDraft(files, draft, { stage: "picked", strikes: 0, source, text, recentTitles });
  } catch (error) {
    if (error instanceof UnusableSourceError) return saveDraft(files, draft, refusal(error.message));
    // An outage is not the source's doing.
    await saveDraft(files, draft, { strikes: fresh.strikes });
    throw error;
  }
}
