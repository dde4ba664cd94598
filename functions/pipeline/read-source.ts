import { admit } from "../actions/admit.js";
import { admissionKey } from "../actions/examine-source.js";
import { readBrief } from "../inbox/brief.js";
import { lookAround, readCompanions } from "../inbox/companions.js";
import { linksIn } from "../inbox/linked-pictures.js";
import { isCompanion, pathInInbox } from "../inbox/queue.js";
import { checkSourceSize } from "../inbox/read/index.js";
import { UnreadableFileError, UnusableSourceError } from "../platform/errors.js";
import { sha256 } from "../platform/text.js";
import { isWaitingRelease, type SavedDraft, type Transition } from "../records/draft.js";
import { advanceDraft, updateDraft } from "../records/draft-store.js";
import { clearStuck, markStuck } from "../records/stuck-sources.js";
import { reasonForStray } from "./settle-strays.js";
import type { Run } from "./step.js";

const MAX_CRASHES = 3;

const refusedFor = (summary: string) => ({ stage: "refused", refusal: { summary } }) as const;

async function read(
  { platform, admissions }: Run,
  draft: SavedDraft<"reading">,
  recentTitles: string[],
): Promise<Transition<"reading">> {
  const { key, size } = draft.source;
  const { files } = platform;
  if (isCompanion(key)) return refusedFor(reasonForStray(key));
  checkSourceSize(size);
  const file = await files.get(key);
  if (!file) return refusedFor("It was removed while it was being read.");
  const links = await linksIn(key, file.body);
  const around = links.length > 0 || draft.source.companions ? await lookAround(files, key) : undefined;
  // They are noted before they are used, so that no change in between goes unseen.
  const companions = around && (await readCompanions(files, key, links, around));
  const source = { key, version: file.version, size: file.body.length, sha256: sha256(file.body), companions };
  // A release holds for the content that was released.
  const overruled = source.sha256 === draft.source.sha256 ? draft.overruled : undefined;

  let brief: string | undefined;
  try {
    brief = await readBrief(files, key, around?.brief);
  } catch (error) {
    if (error instanceof UnusableSourceError) return { ...refusedFor(error.message), source, overruled };
    throw error;
  }

  const candidate = { path: pathInInbox(key), bytes: file.body, brief, overruled };
  const admission = (!overruled && admissions.get(admissionKey(candidate))) || (await admit(platform, candidate));
  if (admission.kind === "refused") return { stage: "refused", source, overruled, refusal: admission.refusal };
  return { stage: "picked", source, overruled, strikes: 0, recentTitles, ...admission.content };
}

async function readDraftsSource(run: Run, unread: SavedDraft<"reading">, recentTitles: string[]): Promise<SavedDraft> {
  const { files } = run.platform;
  if (unread.strikes >= MAX_CRASHES) {
    const summary = `Reading it crashed or timed out ${MAX_CRASHES} times. Save it as plain text or Markdown.`;
    return advanceDraft(files, unread, refusedFor(summary));
  }
  // The attempt is counted first, because a reader that runs out of memory cannot say so afterwards.
  const draft = await updateDraft(files, unread, { strikes: unread.strikes + 1 });
  try {
    return await advanceDraft(files, draft, await read(run, draft, recentTitles));
  } catch (error) {
    if (error instanceof UnusableSourceError) return advanceDraft(files, draft, refusedFor(error.message));
    // An outage is not the source's doing.
    await updateDraft(files, draft, { strikes: unread.strikes });
    throw error;
  }
}

/** Reads and screens a new draft's source. Undefined if the file cannot be read, and so stays in the inbox. */
export async function readOrPassOver(
  run: Run,
  unread: SavedDraft<"reading">,
  recentTitles: string[],
): Promise<SavedDraft | undefined> {
  const { platform, state } = run;
  const { source } = unread;
  try {
    const draft = await readDraftsSource(run, unread, recentTitles);
    if (!state.input.dryRun) await clearStuck(platform, source.key);
    return draft;
  } catch (error) {
    if (!(error instanceof UnreadableFileError) || error.key !== source.key) throw error;
    if (!state.input.dryRun) await markStuck(platform, source, error.obstacle, state.run_id);
    if (!isWaitingRelease(unread)) await platform.files.remove([unread.key]);
    return undefined;
  }
}
