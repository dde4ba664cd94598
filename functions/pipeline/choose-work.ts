import { isDayMarked } from "../records/claim.js";
import { needsModel, type SavedDraft } from "../records/draft.js";
import { removeUnusedPictures } from "../records/draft-pictures.js";
import type { ListedPost } from "../targets/target.js";
import { candidatesForDryRun, candidatesForRun } from "./candidates.js";
import { type Choice, chooseDraft } from "./choose-draft.js";
import { conclude } from "./conclude.js";
import { followSources } from "./follow-sources.js";
import { indexDone } from "./index-done.js";
import { findLateWriter } from "./late-writes.js";
import { dateOf } from "./run-date.js";
import { settleDrafts } from "./settle-drafts.js";
import { settleUsedSources } from "./settle-used-sources.js";
import { NOTHING_IN_HAND, type StepResult, withChange, withDraft } from "./state.js";
import { claim, type Run } from "./step.js";

async function chooseForDay(run: Run, drafts: SavedDraft[], posts: ListedPost[]): Promise<Choice> {
  const date = dateOf(run);
  const hasPost = posts.some((post) => post.date === date && post.published) || (await isDayMarked(run.platform, date));
  if (hasPost) return { kind: "skip", reason: "already posted" };
  if ((await indexDone(run)) === "look again") return { kind: "look again" };
  return chooseDraft(run, await candidatesForRun(run, drafts), posts);
}

async function follow(run: Run, choice: Choice, isSiteUpToDate: boolean): Promise<StepResult> {
  const { platform, state } = run;
  switch (choice.kind) {
    case "continue": {
      // A note that is offered others has been counted already.
      const tries = needsModel(choice.draft) && choice.draft.stage !== "offered" ? 1 : 0;
      return { ...withDraft(choice.draft), sourcesTried: (state.sourcesTried ?? 0) + tries };
    }
    case "look again":
      return NOTHING_IN_HAND;
    case "skip": {
      // The owner's own posts, pages and settings go live on days without an article too.
      const mayDeploy = !state.hasDeployed && !state.input.dryRun;
      const needsRefresh = mayDeploy && (!isSiteUpToDate || (await findLateWriter(platform)) !== undefined);
      return needsRefresh ? withChange({ kind: "refresh" }, "accepted") : conclude(run, choice.reason);
    }
  }
}

/** With nothing left over from earlier runs: the draft for the run's day, or the end of the run. */
export async function chooseWork(run: Run): Promise<StepResult> {
  const { posts, upToDate } = await (await run.target()).survey();
  if (run.state.input.dryRun) {
    const choice = await chooseDraft(run, await candidatesForDryRun(run), posts);
    return follow(run, choice, upToDate);
  }

  await settleUsedSources(run);
  const settled = await settleDrafts(run, await followSources(run.platform), posts);
  if (settled.kind === "unclaimed") return claim(run, settled.draft, settled.place);
  await removeUnusedPictures(run.platform.files, settled.drafts);
  return follow(run, await chooseForDay(run, settled.drafts, posts), upToDate);
}
