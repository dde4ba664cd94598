import type { Platform } from "../platform/seams.js";
import { type Draft, doubtsOf, type SavedDraft, type Transition } from "../records/draft.js";
import { advanceDraft } from "../records/draft-store.js";
import { publicTextOf, wordingOf } from "../records/draft-text.js";
import { usedFor } from "../records/evidence.js";
import { endStreak } from "../records/failure-streak.js";
import { refusalAsDuplicate, refusalFor } from "../records/refusal.js";
import { withPicturesHeldBack } from "../writing/hold-back.js";
import { screenArticle } from "../writing/privacy/screen-article.js";
import { trimArticle } from "../writing/trim-article.js";
import type { Finding } from "../writing/writer.js";
import { callModel } from "./call-model.js";
import type { Run } from "./step.js";

const PRIVATE = "Its article holds private details.";
const PRIVATE_AFTER_REPAIR = "Its article still held private details after one repair. Take them out of the source.";
const FLAWED_AFTER_REPAIR = "Its article still failed the checks after one repair. Make the source clearer or fuller.";

const screen = ({ settings }: Platform, draft: Draft<"written" | "passed" | "decided">) =>
  screenArticle(publicTextOf(wordingOf(draft)), settings, draft);

export const refusedFor = (summary: string, findings: Finding[]) =>
  ({ stage: "refused", findings, refusal: refusalFor(summary, findings) }) as const;

function verdictOn(draft: Draft<"written">, privateDetails: Finding[], others: Finding[]): Transition<"written"> {
  const article = withPicturesHeldBack(
    draft.article,
    (name) => others.find(({ picture }) => picture === name)?.problem,
  );
  const findings = [...privateDetails, ...others.filter(({ picture }) => !picture)];
  const isVerbatim = draft.model === "verbatim";
  const canBeRepaired = !isVerbatim && !draft.repaired;
  if (findings.length > 0 && canBeRepaired) return { stage: "flawed", article, findings };
  const faults = findings.filter(({ isDoubt }) => !isDoubt);
  if (faults.length === 0) return { stage: "passed", article, findings };
  if (isVerbatim) return refusedFor(PRIVATE, findings);
  if (privateDetails.length > 0) return { ...refusedFor(PRIVATE_AFTER_REPAIR, findings), article };

  const trimmed = draft.removed ? undefined : trimArticle(article, faults);
  return trimmed ? { stage: "written", ...trimmed } : { ...refusedFor(FLAWED_AFTER_REPAIR, findings), article };
}

/** Gives a new article the privacy check, and then the writer's own: the check in code and the judge. */
export async function checkNewArticle(run: Run, draft: SavedDraft<"written">): Promise<SavedDraft> {
  const checked = await callModel(run, draft, async (writer, brief) => {
    const { findings: privateDetails, mask } = await screen(run.platform, draft);
    // No other finding may repeat a detail that the privacy check has masked.
    const others = (await writer.check(brief, draft.article, draft.removed)).map((finding) => ({
      ...finding,
      sentence: finding.sentence && mask(finding.sentence),
      problem: mask(finding.problem),
    }));
    return verdictOn(draft, privateDetails, others);
  });
  const isBeyondDoubt = checked.stage === "passed" && doubtsOf(checked).length === 0;
  if (isBeyondDoubt && !run.state.input.dryRun) await endStreak(run.platform);
  return checked;
}

/** For an article that passed earlier. Its text, the settings or the archive may have changed while it waited. */
export async function checkAgain(platform: Platform, draft: SavedDraft<"passed" | "decided">): Promise<SavedDraft> {
  const { findings } = await screen(platform, draft);
  if (findings.length > 0) {
    const undecidedDoubts = draft.stage === "passed" ? doubtsOf(draft) : [];
    return advanceDraft(platform.files, draft, refusedFor(PRIVATE, [...findings, ...undecidedDoubts]));
  }
  const earlierPost = await usedFor(platform.files, draft.text);
  if (!earlierPost) return draft;
  return advanceDraft(platform.files, draft, { stage: "refused", refusal: refusalAsDuplicate(earlierPost) });
}
