import { finishMove, setAside, versionOfFile } from "../inbox/source.js";
import { UnmovableFileError } from "../platform/errors.js";
import type { Files } from "../platform/seams.js";
import { iso } from "../platform/time.js";
import type { PassedStage, SavedDraft } from "../records/draft.js";
import { advanceDraft, updateDraft } from "../records/draft-store.js";
import { usedFor } from "../records/evidence.js";
import { keptArticleOf, saveObjections } from "../records/objections.js";
import { reasonText } from "../records/refusal.js";
import { addToReport, renameInReport, takeOutOfReport } from "../records/set-aside-report.js";
import { clearStuck, markStuck } from "../records/stuck-sources.js";
import { tellOfLostApproval } from "./lost-approval.js";
import type { Run } from "./step.js";

/** The draft stays, so that each later run tries the move again and none pays for another verdict. */
async function leaveInInbox({ platform, state }: Run, draft: SavedDraft<"refused">): Promise<void> {
  await takeOutOfReport(platform, draft, state.run_id);
  await markStuck(platform, draft.source, "move refused", state.run_id);
  // It has been counted as a failure, and must not count once more in every run.
  if (draft.refusal.isVerdict)
    await updateDraft(platform.files, draft, { refusal: { ...draft.refusal, isVerdict: false } });
}

/** Moves a refused draft's source to `set-aside/`. Each part can be repeated, and the draft goes last. */
export async function setSourceAside(run: Run, draft: SavedDraft<"refused">): Promise<void> {
  const { platform } = run;
  const { files } = platform;
  const { source, refusal, overruled, decision } = draft;
  // A backup can bring back the draft of an edit that was published.
  const isEdited = decision?.verdict === "approved" && decision.edit !== undefined;
  if (isEdited && (await usedFor(files, draft.text ?? "")) !== draft.slug) {
    await tellOfLostApproval(platform, draft, `has been set aside since. ${refusal.summary}`);
  }
  if (await versionOfFile(files, source)) {
    await addToReport(platform, draft);
    const thin_at = refusal.thin ? iso(platform.now()) : undefined;
    const forRelease = { overruled, kept: keptArticleOf(draft), companions_sha256: source.companions?.sha256, thin_at };
    if (source.sha256) await saveObjections(files, source.sha256, refusal, forRelease);
    try {
      const key = await setAside(files, source, reasonText(refusal));
      if (key) await renameInReport(platform, draft, key);
    } catch (error) {
      if (error instanceof UnmovableFileError) return leaveInInbox(run, draft);
      throw error;
    }
  } else {
    await finishMove(files, source, "set-aside/");
  }
  await clearStuck(platform, source.key);
  await files.remove([draft.key]);
}

/** For an article that the owner does not want, and whose source cannot be moved now. Without a draft it would be written again. */
export async function setAsideLater(files: Files, draft: SavedDraft<PassedStage>, summary: string): Promise<void> {
  await advanceDraft(files, draft, { stage: "refused", refusal: { summary } });
}
