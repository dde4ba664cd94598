import { readDraft } from "../../actions/admit.js";
import { listQueue, waitsUntil } from "../../inbox/queue.js";
import { setAside, versionNow } from "../../inbox/source.js";
import { inform } from "../../platform/notify.js";
import type { FileEntry, Platform } from "../../platform/seams.js";
import { MINUTE } from "../../platform/time.js";
import { isDayMarked } from "../../records/claim.js";
import { dryRunFolder, listDrafts, newDraft, type SavedDraft, saveDraft } from "../../records/draft.js";
import { lateWrites } from "../../records/late-writes.js";
import { keptArticleOf, noteRefusal, reasonText } from "../../records/objections.js";
import { addToTally } from "../../records/set-aside-report.js";
import { isOverBudget, monthOf, spendText } from "../../records/spend.js";
import { type Listed, type Target, targetOf } from "../../targets/target.js";
import { askForReview } from "../ask-for-review.js";
import { conclude } from "../notices.js";
import { dateOf, type Progress, type RunState, type StepContext, step } from "../run.js";
import { settleDrafts, unfinishedWork } from "../unfinished.js";

const MAX_TRIED = 3;
/** How long one Pick step goes on setting sources aside, and how long one run does. Both are well within their timeouts. */
const SIFTING = { step: MINUTE, run: 50 * MINUTE };
const MAX_REHEARSED = 10;

interface Desk extends StepContext {
  state: RunState;
  date: string;
  target: Target;
  posts: Listed[];
}

/** Where a draft goes from here, or why the run ends. */
async function route({ platform, state, date, target }: Desk, draft: SavedDraft): Promise<Progress | string> {
  if (draft.stage === "held" && platform.settings.review !== "never") {
    await askForReview(platform, target, draft, date);
    return "awaiting review";
  }
  const needsModel = ["picked", "written", "flawed"].includes(draft.stage);
  if (needsModel && (await isOverBudget(platform))) {
    const body = `Model calls have cost ${await spendText(platform)}. Nothing is written until next month, unless you raise writer.monthlyBudgetUsd.`;
    const key = `budget/${monthOf(platform)}/${platform.settings.writer.monthlyBudgetUsd}`;
    if (!state.input.dryRun) await inform(platform, key, "The monthly budget is used up", body);
    return "over budget";
  }
  // Another writer's checks do not apply to a half-finished article.
  const restart = needsModel && draft.model !== undefined && draft.model !== platform.settings.writer.model;
  if (restart) await saveDraft(platform.files, draft, { stage: "picked", repaired: false, strikes: 0 });
  const next = restart || draft.stage === "picked" || draft.stage === "flawed" ? "Write" : "Check";
  return { next, draft: draft.key, tried: (state.tried ?? 0) + 1 };
}

async function putAside(platform: Platform, draft: SavedDraft): Promise<void> {
  const { source, refusal = { summary: "" } } = draft;
  if (await versionNow(platform.files, source)) {
    await addToTally(platform, draft);
    if (source.sha256) await noteRefusal(platform.files, source.sha256, refusal, keptArticleOf(draft));
    await setAside(platform.files, source, reasonText(refusal));
  }
  await platform.files.remove([draft.key]);
}

/** Takes drafts and then sources, oldest first, until one can go on. */
async function choose(desk: Desk, drafts: SavedDraft[], queue: FileEntry[], folder: string) {
  const { platform, state, date, posts } = desk;
  const sources = (state.tried ?? 0) < MAX_TRIED ? queue.filter(({ key }) => waitsUntil(key) <= date) : [];
  const recentTitles = posts.flatMap(({ published, title }) => (published ? [title] : [])).slice(-10);
  const began = platform.now();
  for (let draft of [...drafts, ...sources.map((entry) => newDraft(folder, entry, state.run_id))]) {
    if (draft.stage === "reading") draft = await readDraft(platform, draft, recentTitles);
    if (draft.stage !== "refused") return route(desk, draft);
    if (!state.input.dryRun) await putAside(platform, draft);
    if (platform.now() - Date.parse(state.started_at) > SIFTING.run) break;
    if (platform.now() - began > SIFTING.step) return { next: "Pick" } satisfies Progress;
  }
  return "no source";
}

/** A dry run keeps its drafts apart, and passes over the sources that real or refused drafts stand for. */
async function rehearse(desk: Desk) {
  const queue = await listQueue(desk.platform.files);
  const folder = dryRunFolder(desk.state.run_id);
  const [real, own] = await Promise.all([listDrafts(desk.platform.files), listDrafts(desk.platform.files, folder)]);
  const taken = new Set([...real.filter(({ article }) => article), ...own].map(({ source }) => source.key));
  const unfinished = own.filter(({ stage }) => stage !== "refused");
  return choose(
    desk,
    unfinished,
    queue.filter(({ key }) => !taken.has(key) && waitsUntil(key) <= desk.date).slice(0, MAX_REHEARSED - own.length),
    folder,
  );
}

async function pickForReal(desk: Desk) {
  const { platform, state, date, posts } = desk;
  const settled = await settleDrafts(platform, state, desk.target, posts, date);
  if (!Array.isArray(settled)) return settled;
  if (posts.some((post) => post.date === date && post.published) || (await isDayMarked(platform, date))) {
    return "already posted";
  }
  const reserved = new Set(settled.map(({ source }) => source.key));
  return choose(
    desk,
    settled,
    (await listQueue(platform.files)).filter(({ key }) => !reserved.has(key)),
    "drafts/",
  );
}

export const pick = step("Pick", async (state, context) => {
  const { platform } = context;
  const { dryRun } = state.input;
  const date = dateOf(platform, state);
  const unfinished = dryRun ? undefined : await unfinishedWork(platform, state);
  if (unfinished) return { ...unfinished, isCached: false };

  const target = await targetOf(platform);
  const { posts, upToDate, isCached = false } = await target.survey();
  const chosen = await (dryRun ? rehearse : pickForReal)({ ...context, state, date, target, posts });
  if (typeof chosen !== "string") return { ...chosen, isCached };
  // The owner's own posts, pages and settings go live on days without an article too.
  const isStale = !upToDate || (await lateWrites(platform)) !== undefined;
  if (isStale && !state.refreshed && !dryRun) return { next: "Build", change: { kind: "refresh" } };
  return conclude(state, context, chosen);
});
