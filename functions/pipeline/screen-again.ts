import { admit, SCREENING } from "../actions/admit.js";
import { pathInInbox } from "../inbox/queue.js";
import type { Platform } from "../platform/seams.js";
import { hasPassed, type ModelStage, type PassedStage, type SavedDraft } from "../records/draft.js";
import { advanceDraft, updateDraft } from "../records/draft-store.js";
import { DRAFT_DOUBT, type Finding } from "../writing/contract.js";

const UNJUDGED_DOUBT: Finding = {
  problem: "It was written before articles were checked for clients, staff and their affairs. Read it for those.",
  isDoubt: true,
  ground: "unjudged",
};

/** What today's checks would have asked about an article that passed without them. */
function newDoubts(draft: SavedDraft<PassedStage>, isMarkedAsDraft: boolean | undefined): Finding[] {
  if (draft.model === "verbatim") return isMarkedAsDraft ? [DRAFT_DOUBT] : [];
  return draft.withheld ? [] : [UNJUDGED_DOUBT];
}

/** A draft can wait through an upgrade. Its source then gets today's screening, and its article stays as it is. */
export async function screenAgainIfOutdated(
  platform: Platform,
  draft: SavedDraft<ModelStage | PassedStage>,
): Promise<SavedDraft> {
  const { files } = platform;
  const file = draft.screening === SCREENING ? undefined : await files.get(draft.source.key);
  if (!file) return draft;

  const candidate = { path: pathInInbox(draft.source.key), bytes: file.body, overruled: draft.overruled };
  const admission = await admit(platform, candidate);
  if (admission.kind === "refused") return advanceDraft(files, draft, { stage: "refused", refusal: admission.refusal });

  // The text stays as it was read then, since the article cites its passages by number.
  const { screening, marked_draft } = admission.content;
  if (!hasPassed(draft)) return updateDraft(files, draft, { screening, marked_draft });
  const findings = [...draft.findings, ...newDoubts(draft, marked_draft)];
  return updateDraft(files, draft, { screening, marked_draft, findings });
}
