import { isDeepStrictEqual } from "node:util";
import { admit } from "../actions/admit.js";
import { carryOutDecision } from "../actions/decide.js";
import { companionsNow } from "../inbox/companions.js";
import { pathInInbox } from "../inbox/queue.js";
import { findRenamed, lookAt, type Source } from "../inbox/source-now.js";
import { UnmovableFileError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { isAt, isWaitingRelease, type SavedDraft } from "../records/draft.js";
import { listDrafts, updateDraft } from "../records/draft-store.js";
import { setAsideLater } from "./set-source-aside.js";

/** An article that was paid for, or decided on. `verbatim` costs nothing, and may take its title from the new name. */
function isWorthKeeping(draft: SavedDraft): draft is SavedDraft<"written" | "flawed" | "passed" | "held" | "decided"> {
  if (draft.stage === "decided") return true;
  return isAt(draft, "written", "flawed", "passed", "held") && draft.model !== "verbatim";
}

/** A new name or folder can mark a source as private, and a new extension can change how it is read. */
async function readsAs(platform: Platform, { key }: Source, text: string): Promise<boolean> {
  const file = await platform.files.get(key);
  const admission = file && (await admit(platform, { path: pathInInbox(key), bytes: file.body }));
  return admission?.kind === "admitted" && admission.content.text === text;
}

/** The draft's source under its present name and version. Undefined if it is not to be found. */
async function findSource(platform: Platform, draft: SavedDraft, takenKeys: Set<string>): Promise<Source | undefined> {
  const now = await lookAt(platform.files, draft.source);
  if (now.kind === "same") return { ...draft.source, version: now.version };
  if (now.kind === "out of reach" || !isWorthKeeping(draft)) return undefined;
  for (const renamed of await findRenamed(platform.files, draft.source)) {
    if (!takenKeys.has(renamed.key) && (await readsAs(platform, renamed, draft.text))) return renamed;
  }
  return undefined;
}

/** With the present versions of its pictures and its brief, if they hold what they did. */
async function withTouchedCompanions({ files }: Platform, source: Source): Promise<Source> {
  const now = source.companions && (await companionsNow(files, source));
  return now?.kind === "same" ? { ...source, companions: now.companions } : source;
}

/** A rejection is still stored if its source could not be set aside. That must not fail every run. */
async function finishRejection(platform: Platform, draft: SavedDraft<"decided">, rule: string): Promise<void> {
  try {
    await carryOutDecision(platform, draft);
  } catch (error) {
    if (!(error instanceof UnmovableFileError)) throw error;
    await setAsideLater(platform.files, draft, `You rejected its article: ${rule}`);
  }
}

/** The drafts, each up to date with where its source is, so that one which was touched or renamed keeps its article. */
export async function followSources(platform: Platform): Promise<SavedDraft[]> {
  const drafts = await listDrafts(platform.files);
  const takenKeys = new Set(drafts.map(({ source }) => source.key));
  for (const stored of drafts) {
    // A release is for the very file.
    const found = isWaitingRelease(stored) ? undefined : await findSource(platform, stored, takenKeys);
    const source = await withTouchedCompanions(platform, found ?? stored.source);
    const hasMoved = !isDeepStrictEqual(source, stored.source);
    const draft = hasMoved ? await updateDraft(platform.files, stored, { source }) : stored;
    takenKeys.add(draft.source.key);
    if (draft.stage === "decided" && draft.decision.verdict === "rejected") {
      await finishRejection(platform, draft, draft.decision.rule);
    }
  }
  return drafts.length > 0 ? listDrafts(platform.files) : [];
}
