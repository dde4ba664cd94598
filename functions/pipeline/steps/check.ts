import { slugify } from "../../content/slug.js";
import { listInbox } from "../../inbox/queue.js";
import { isInQueue } from "../../inbox/source-now.js";
import { decisionOn, doubtsOf, isAt, type SavedDraft } from "../../records/draft.js";
import { advanceDraft, updateDraft } from "../../records/draft-store.js";
import { wordingOf } from "../../records/draft-text.js";
import { findEvidence } from "../../records/evidence.js";
import { needsReview } from "../../records/review-week.js";
import { checkAgain, checkNewArticle, refusedFor } from "../check-article.js";
import { dateOf } from "../run-date.js";
import { NOTHING_IN_HAND, type StepResult, withDraft, withOutcome } from "../state.js";
import { claim, draftInHand, type Run, step } from "../step.js";

const DOUBTED = "Its article may not be fit to publish, and no review is due that could settle it.";

type Publishable = SavedDraft<"passed" | "decided">;

/** A slug that no post has, or had before it was retracted. */
async function chooseSlug(run: Run, draft: Publishable): Promise<string> {
  const { files, settings } = run.platform;
  const target = await run.target();
  const taken = new Set((await target.takenSlugs()).map((slug) => slug.toLowerCase()));
  const base = slugify(wordingOf(draft).title, settings.site.language);
  let slug = base;
  for (let copy = 2; taken.has(slug) || (await findEvidence(files, slug)); copy++) slug = `${base}-${copy}`;
  // The owner's edit may have changed the title since the draft was staged.
  if (draft.slug && draft.slug !== slug) await target.staging?.unstage(draft.slug);
  return slug;
}

/** Holds a draft for review, or claims the run's day for it. */
async function holdOrClaim(run: Run, draft: Publishable): Promise<StepResult> {
  const { platform, state } = run;
  const { files } = platform;
  const isReviewDue = draft.stage === "passed" && (await needsReview(platform));
  const doubts = draft.stage === "passed" ? doubtsOf(draft) : [];
  if (doubts.length > 0 && !isReviewDue)
    return withDraft(await advanceDraft(files, draft, refusedFor(DOUBTED, doubts)));
  if (state.input.dryRun) return withOutcome({ skipped: "dry run" });

  const date = dateOf(run);
  const slug = await chooseSlug(run, draft);
  // The owner may have changed the source while the model worked. Pick finds out how, and what follows from that.
  if (!isInQueue((await listInbox(files)).queue, draft.source)) return NOTHING_IN_HAND;
  if (draft.stage === "passed" && isReviewDue) {
    return withDraft(await advanceDraft(files, draft, { stage: "held", slug, held_on: draft.held_on ?? date }));
  }
  return claim(run, await updateDraft(files, draft, { slug }), { slug, date });
}

/** Checks the article. One that passes is held for review, or gets its day. */
export const check = step("Check", async (run) => {
  let draft = await draftInHand(run);
  if (!draft || decisionOn(draft)?.verdict === "rejected") return NOTHING_IN_HAND;

  if (draft.stage === "written") draft = await checkNewArticle(run, draft);
  else if (isAt(draft, "passed", "decided")) draft = await checkAgain(run.platform, draft);
  return isAt(draft, "passed", "decided") ? holdOrClaim(run, draft) : withDraft(draft);
});
