import { mayBeGrowing, waitUntilWhole } from "../inbox/growing.js";
import { MINUTE } from "../platform/time.js";
import { hasPassed, isAt, needsModel, type SavedDraft } from "../records/draft.js";
import { advanceDraft } from "../records/draft-store.js";
import { endStreak, recordFailure } from "../records/failure-streak.js";
import { isOverBudget } from "../records/spend.js";
import type { ListedPost } from "../targets/target.js";
import { askForReview } from "./ask-for-review.js";
import type { SkipReason } from "./conclude.js";
import { tellOfBudget } from "./notices.js";
import { prepareDraft } from "./prepare-draft.js";
import { readOrPassOver } from "./read-source.js";
import { setSourceAside } from "./set-source-aside.js";
import type { Run } from "./step.js";

/** How long one Pick goes on setting sources aside, and how long one run does. Both are well within their timeouts. */
const SETTING_ASIDE = { step: MINUTE, run: 50 * MINUTE };
/** How long one Pick waits for files that are still being written. */
const WAIT_FOR_GROWING = 2 * MINUTE;
const RECENT_TITLES = 10;

export type Choice =
  | { kind: "continue"; draft: SavedDraft }
  | { kind: "skip"; reason: SkipReason }
  /** Another Pick goes on from here. */
  | { kind: "look again" };

/** Ends a refused draft. Its source stays in the inbox while the model or a rule is the likelier cause. */
async function giveUp(run: Run, draft: SavedDraft<"refused">): Promise<"keep" | "set aside"> {
  const { platform, state } = run;
  const fate = draft.refusal.isVerdict ? await recordFailure(platform, draft, state.run_id) : "set aside";
  if (fate === "keep") await platform.files.remove([draft.key]);
  else await setSourceAside(run, draft);
  return fate;
}

/** Whether a draft that is not refused can go on now, under today's settings. */
async function goOnWith(run: Run, draft: SavedDraft): Promise<Choice> {
  const { platform, state } = run;
  const { files, settings } = platform;
  if (draft.stage === "held") {
    await endStreak(platform);
    if (settings.review === "never")
      return { kind: "continue", draft: await advanceDraft(files, draft, { stage: "passed" }) };
    await askForReview(run, draft);
    return { kind: "skip", reason: "awaiting review" };
  }
  if (needsModel(draft) && (await isOverBudget(platform))) {
    if (!state.input.dryRun) await tellOfBudget(platform);
    return { kind: "skip", reason: "over budget" };
  }
  // One writer's checks do not apply to another's half-finished article.
  if (isAt(draft, "written", "flawed") && draft.model !== settings.writer.model) {
    return { kind: "continue", draft: await advanceDraft(files, draft, { stage: "picked", strikes: 0 }) };
  }
  return { kind: "continue", draft };
}

async function offerNotes(run: Run, draft: SavedDraft<"thin">, posts: ListedPost[]): Promise<SavedDraft> {
  const notes = await (await import("./notes-to-join.js")).notesToJoin(run, draft, posts);
  return advanceDraft(run.platform.files, draft, notes.length > 0 ? { stage: "offered", notes } : { stage: "refused" });
}

async function prepareAndGoOn(run: Run, draft: SavedDraft, posts: ListedPost[]): Promise<Choice> {
  const prepared = needsModel(draft) || hasPassed(draft) ? await prepareDraft(run, draft, posts) : draft;
  return prepared ? goOnWith(run, prepared) : { kind: "look again" };
}

/** Takes the candidates in order, and sets aside those that are refused, until one is left that is not. */
export async function chooseDraft(run: Run, candidates: SavedDraft[], posts: ListedPost[]): Promise<Choice> {
  const { platform, state } = run;
  const published = posts.filter((post) => post.published);
  const recentTitles = published.slice(-RECENT_TITLES).map(({ title }) => title);
  const stepBegan = platform.now();
  const runBegan = Date.parse(state.started_at);
  let reason: SkipReason = "no source";

  for (const candidate of candidates) {
    const { key } = candidate.source;
    if (candidate.stage === "reading" && (await mayBeGrowing(platform, key))) {
      run.log.info("Waiting for a source that may still be growing");
      // Its size and its place in the queue have changed since it was listed.
      if (await waitUntilWhole(platform, key, stepBegan + WAIT_FOR_GROWING)) return { kind: "look again" };
      reason = "source still growing";
      continue;
    }
    const read = candidate.stage === "reading" ? await readOrPassOver(run, candidate, recentTitles) : candidate;
    const draft = read?.stage === "thin" ? await offerNotes(run, read, posts) : read;
    // Only a dry run gets here with a split or a join, and it makes no files.
    if (!draft || isAt(draft, "divided", "matched")) continue;
    if (draft.stage !== "refused") return prepareAndGoOn(run, draft, posts);
    const fate = state.input.dryRun ? undefined : await giveUp(run, draft);
    // The candidates were chosen before this failure, which changes how many sources may be tried.
    if (fate === "keep") return { kind: "look again" };
    if (platform.now() - runBegan > SETTING_ASIDE.run) break;
    if (platform.now() - stepBegan > SETTING_ASIDE.step) return { kind: "look again" };
  }
  return { kind: "skip", reason };
}
