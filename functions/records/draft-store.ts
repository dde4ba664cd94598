import { posix } from "node:path";
import { TransientError } from "../platform/errors.js";
import { getRecord, putRecord } from "../platform/records.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { type Draft, type SavedDraft, type Stage, TRANSITIONS, type Transition, type Update } from "./draft.js";

export const DRAFTS_FOLDER = "drafts/";

/** A dry run keeps its drafts apart, so that no real run takes them up. */
export const dryRunFolder = (runId: string): string => `.dawnpost/dry-runs/${runId}/`;

const DRAFT_NAME = /^[\da-f]{16}\.json$/;

/** A draft for this version of a source. It is not stored yet. */
export function newDraft(folder: string, { key, version, size }: FileEntry, runId: string): SavedDraft<"reading"> {
  return {
    key: `${folder}${sha256(key + version).slice(0, 16)}.json`,
    version: null,
    stage: "reading",
    source: { key, version, size },
    run_id: runId,
    strikes: 0,
    usage: [],
  };
}

/** What names a draft in its folder. A source that is tried again gets the same one. */
export const draftIdOf = ({ key }: { key: string }): string => posix.basename(key, ".json");

export const draftKeyOf = (id: string): string => `${DRAFTS_FOLDER}${id}.json`;

export async function findDraft(files: Files, key: string): Promise<SavedDraft | undefined> {
  const record = await getRecord<Draft>(files, key);
  return record && { ...record.value, key, version: record.version };
}

/** The drafts in a folder, oldest first. */
export async function listDrafts(files: Files, folder = DRAFTS_FOLDER): Promise<SavedDraft[]> {
  const entries = (await files.list(folder)).filter(({ key }) => DRAFT_NAME.test(key.slice(folder.length)));
  entries.sort((a, b) => a.modified - b.modified);
  const drafts = await Promise.all(entries.map(({ key }) => findDraft(files, key)));
  return drafts.filter((draft) => draft !== undefined);
}

/** Stores a draft unless someone else has changed it since it was read, and returns it with its new version. */
export async function saveDraft<D extends SavedDraft>(files: Files, draft: D): Promise<D> {
  const { key, version, ...stored } = draft;
  let newVersion: string | undefined;
  const onVersion = (told: string) => {
    newVersion = told;
  };
  const isWritten = await putRecord(files, key, stored, { ifVersion: version, onVersion });
  // As a later step would read it, without the keys that are undefined.
  if (newVersion) return { ...JSON.parse(JSON.stringify(stored)), key, version: newVersion };
  const saved = isWritten && (await findDraft(files, key));
  if (!saved) throw new TransientError("The draft was changed by someone else meanwhile.");
  return saved as D;
}

/** Saves changes that leave the draft at its stage. */
export function updateDraft<D extends SavedDraft>(files: Files, draft: D, changes: Update<D["stage"]>): Promise<D> {
  return saveDraft(files, { ...draft, ...changes });
}

/** Takes a draft to its next stage. No other code changes a stage. */
export async function advanceDraft<D extends SavedDraft, T extends Transition<D["stage"]> & { stage: Stage }>(
  files: Files,
  draft: D,
  transition: T,
): Promise<SavedDraft<T["stage"]>> {
  const allowed: readonly Stage[] = TRANSITIONS[draft.stage];
  if (!allowed.includes(transition.stage))
    throw new Error(`A draft cannot go from ${draft.stage} to ${transition.stage}.`);
  const advanced: SavedDraft = await saveDraft(files, { ...draft, ...transition });
  return advanced as SavedDraft<T["stage"]>;
}
