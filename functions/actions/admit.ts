import { nameOf } from "../inbox/queue.js";
import { checkSourceSize, readSource } from "../inbox/read/index.js";
import { UnusableSourceError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { type Draft, type Refusal, refusal, refusalFor, type SavedDraft, saveDraft } from "../records/draft.js";
import { duplicateOf, usedFor } from "../records/evidence.js";
import { findObjections } from "../records/objections.js";
import { isMarkedAsDraft } from "../writing/privacy/marks.js";
import { screenSource } from "../writing/privacy/screen-source.js";
import { GROUNDS } from "../writing/writer.js";

const MAX_CRASHES = 3;

export type Admission = { admitted: Pick<Draft, "text" | "marked_draft" | "overruled"> } | { refusal: Refusal };

/**
 * Reads a source, and says whether a writer may see it. `path` is where it lies below the inbox. `overruling` is for a
 * release that is not recorded yet.
 */
export async function admit(
  { files, settings }: Platform,
  path: string,
  bytes: Uint8Array,
  overruling?: string[],
): Promise<Admission> {
  try {
    const { text, margins, comments } = await readSource(nameOf(path), bytes);
    const overruled = overruling ?? (await findObjections(files, sha256(bytes)))?.overruled;
    const findings = await screenSource({ path, text, margins, comments }, settings, overruled);
    if (findings[0]) {
      const refused = refusalFor(findings[0].problem, findings);
      // Once the owner has overruled a mark, the writer must not refuse the source for it.
      if (findings.some(({ isMark }) => isMark)) refused.grounds?.push(GROUNDS.private);
      return { refusal: refused };
    }
    const slug = await usedFor(files, text);
    if (slug) return { refusal: { summary: duplicateOf(slug) } };
    return { admitted: { text, marked_draft: isMarkedAsDraft(margins) || undefined, overruled } };
  } catch (error) {
    if (error instanceof UnusableSourceError) return { refusal: { summary: error.message } };
    throw error;
  }
}

/** Reads a new draft's source. The attempt is saved first, because a reader that runs out of memory cannot say so. */
export async function readDraft(platform: Platform, fresh: SavedDraft, recentTitles: string[]): Promise<SavedDraft> {
  const { files } = platform;
  if (fresh.strikes >= MAX_CRASHES) {
    const summary = `Reading it crashed or timed out ${MAX_CRASHES} times. Save it as plain text or Markdown.`;
    return saveDraft(files, fresh, refusal(summary));
  }
  const draft = await saveDraft(files, fresh, { strikes: fresh.strikes + 1 });
  try {
    const { key, size } = draft.source;
    checkSourceSize(size);
    const file = await files.get(key);
    if (!file) throw new UnusableSourceError("It was removed while it was being read.");
    const source = { key, version: file.version, size: file.body.length, sha256: sha256(file.body) };
    const admission = await admit(platform, key.slice("inbox/".length), file.body);
    if ("refusal" in admission) return await saveDraft(files, draft, { stage: "refused", source, ...admission });
    return await saveDraft(files, draft, { stage: "picked", strikes: 0, source, recentTitles, ...admission.admitted });
  } catch (error) {
    if (error instanceof UnusableSourceError) return saveDraft(files, draft, refusal(error.message));
    // An outage is not the source's doing.
    await saveDraft(files, draft, { strikes: fresh.strikes });
    throw error;
  }
}
