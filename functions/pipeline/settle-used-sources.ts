import { lookAround, readCompanions } from "../inbox/companions.js";
import { linksIn } from "../inbox/linked-pictures.js";
import { MAX_BYTES } from "../inbox/read/limits.js";
import { moveToDone, type Source } from "../inbox/source.js";
import { lookAt } from "../inbox/source-now.js";
import { UnreadableFileError } from "../platform/errors.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { BY_RELEASE, type SavedDraft } from "../records/draft.js";
import { advanceDraft, DRAFTS_FOLDER, findDraft, newDraft } from "../records/draft-store.js";
import { refusalAsEdited } from "../records/refusal.js";
import { clearStuck, markStuck } from "../records/stuck-sources.js";
import { clearUsedInInbox, listUsedInInbox, type UsedSource } from "../records/used-sources.js";
import { setSourceAside } from "./set-source-aside.js";
import type { Run } from "./step.js";

/** What a release is filed under, and what goes with the file. One that cannot be read is set aside all the same. */
async function readEdited(files: Files, entry: FileEntry): Promise<Pick<Source, "sha256" | "companions">> {
  try {
    const { key, size } = entry;
    const file = size <= MAX_BYTES ? await files.get(key) : undefined;
    const links = file ? await linksIn(key, file.body) : [];
    const companions = await readCompanions(files, key, links, await lookAround(files, key));
    return { sha256: file && sha256(file.body), companions };
  } catch (error) {
    if (error instanceof UnreadableFileError) return {};
    throw error;
  }
}

/** The draft that sets an edited source aside. Undefined if the owner has released this very file since. */
async function refuseEdited(run: Run, entry: FileEntry, slug: string): Promise<SavedDraft<"refused"> | undefined> {
  const { files, flag } = run.platform;
  const begun = newDraft(DRAFTS_FOLDER, entry, run.state.run_id);
  const stored = await findDraft(files, begun.key);
  if (stored?.stage === "refused") return stored;
  if (stored?.run_id === BY_RELEASE) return undefined;
  const source = { ...begun.source, ...(await readEdited(files, entry)) };
  const draft = { ...begun, version: stored?.version ?? null };
  return advanceDraft(files, draft, { stage: "refused", source, refusal: refusalAsEdited(slug, flag) });
}

/** True once nothing of this source is left in the inbox. */
async function settle(run: Run, { source, slug }: UsedSource): Promise<boolean> {
  const { platform, state } = run;
  const { files } = platform;
  const now = await lookAt(files, source);
  if (now.kind === "changed") {
    const refused = await refuseEdited(run, now.entry, slug);
    if (!refused) return true;
    await setSourceAside(run, refused);
    return (await lookAt(files, source)).kind === "gone";
  }
  if ((await moveToDone(files, source)) === "done") return true;
  if (now.kind === "same") await markStuck(platform, { ...source, version: now.version }, "move refused", state.run_id);
  return false;
}

/** Sees to the sources that became a post and stayed in the inbox, so that none becomes a second post. */
export async function settleUsedSources(run: Run): Promise<void> {
  for (const used of await listUsedInInbox(run.platform)) {
    if (!(await settle(run, used))) continue;
    await clearStuck(run.platform, used.source.key);
    await clearUsedInInbox(run.platform, used.source.key);
  }
}
