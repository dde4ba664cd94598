import { isDeepStrictEqual } from "node:util";
import { heldBackIn } from "../content/article.js";
import { pictureMarkdown } from "../content/article-markdown.js";
import { pictureAddress } from "../content/post-pictures.js";
import { descriptionFollowing, isTakenFrom } from "../content/stale-summary.js";
import { setAside, versionNow } from "../inbox/source.js";
import { UsageError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { oneLine, sha256 } from "../platform/text.js";
import { iso } from "../platform/time.js";
import { rememberDecision } from "../records/decisions.js";
import { type Decision, type Edit, isAt, type SavedDraft } from "../records/draft.js";
import { advanceDraft, listDrafts } from "../records/draft-store.js";
import { fingerprintOf, wordingOf } from "../records/draft-text.js";
import { countDecision } from "../records/review-week.js";
import { openTarget } from "../targets/open.js";
import { addRule, asRule } from "../writing/rules.js";
import { requireNewPictures } from "./new-pictures.js";
import { checkOwnersText } from "./owners-text.js";

const MAX_BODY = 200_000;

/** A decided draft stays open to the same decision, so that a repeated form or command does no harm. */
export type DraftInReview = SavedDraft<"held" | "decided">;

export const isInReview = (draft: SavedDraft | undefined): draft is DraftInReview => isAt(draft, "held", "decided");

export async function listHeldDrafts({ files }: Platform): Promise<SavedDraft<"held">[]> {
  const held = (await listDrafts(files)).filter((draft) => draft.stage === "held");
  const versions = await Promise.all(held.map(({ source }) => versionNow(files, source)));
  // One whose source, brief or pictures have changed is void.
  return held.filter((_, index) => versions[index]);
}

export async function draftInReview({ files }: Platform, slug: string): Promise<DraftInReview> {
  const draft = (await listDrafts(files)).filter(isInReview).find((draft) => draft.slug === slug);
  if (!draft) throw new UsageError(`No draft "${slug}" awaits review. See "dawnpost review list".`);
  return draft;
}

/** Does what follows from a decision. It can be repeated, and each run repeats it in case we died half way. */
export async function carryOutDecision(platform: Platform, draft: SavedDraft<"decided">): Promise<void> {
  const { files } = platform;
  const { decision } = draft;
  await rememberDecision(platform, draft);
  await countDecision(platform, fingerprintOf(draft), decision.verdict === "approved");
  if (decision.verdict === "approved") return;

  await addRule(files, decision.rule);
  await (await openTarget(platform)).staging?.unstage(draft.slug);
  if (!decision.retry) await setAside(files, draft.source, `You rejected its article: ${decision.rule}`);
  await files.remove([draft.key]);
}

const withoutTime = (decision: Decision) => JSON.stringify({ ...decision, at: undefined });

export const hashOfEdit = ({ title, description, body, tags }: Edit): string =>
  sha256(JSON.stringify([title, description, body, tags]));

/** The first decision stands. Repeating it is harmless, and another is refused. */
async function decide(platform: Platform, draft: DraftInReview, decision: Decision): Promise<void> {
  if (draft.stage === "decided") {
    const isRepeat = withoutTime(draft.decision) === withoutTime(decision);
    if (!isRepeat) throw new UsageError(`This draft has been ${draft.decision.verdict} already.`);
    return carryOutDecision(platform, draft);
  }
  if (!(await versionNow(platform.files, draft.source))) {
    throw new UsageError("This draft is void: its source was changed or removed. The next run writes a new one.");
  }
  return carryOutDecision(platform, await advanceDraft(platform.files, draft, { stage: "decided", decision }));
}

/** What the owner typed, tidied and checked. Undefined if they changed nothing. */
async function checkedEdit(platform: Platform, draft: DraftInReview, typed: Edit): Promise<Edit | undefined> {
  const original = wordingOf({ article: draft.article });
  const body = typed.body.replace(/\r\n?/g, "\n").trim();
  const description = oneLine(typed.description, 1000);
  const edit = {
    title: oneLine(typed.title, 300),
    description: isTakenFrom(description, original.body) ? descriptionFollowing(description, body) : description,
    body,
    tags: typed.tags?.map((tag) => oneLine(tag, 60)).filter(Boolean) ?? original.tags,
  };
  if (isDeepStrictEqual(edit, { ...original, body: original.body.trim() })) return undefined;
  if (!edit.title || !edit.body) throw new UsageError("An article needs a title and some text.");
  if (edit.body.length > MAX_BODY) throw new UsageError(`An article may have ${MAX_BODY} characters at most.`);
  const ownPictures = (draft.pictures ?? []).map(({ name }) => `![](${pictureAddress(name)})`);
  await requireNewPictures(platform.files, "posts", edit.body, [original.body, ...ownPictures].join("\n\n"));
  await checkOwnersText("Your version", edit, platform.settings, draft);
  return edit;
}

/**
 * Records an approval and starts a run, whose id it returns. `pictureNames` are the held-back pictures that the owner
 * has seen and wants. Throws UsageError with what the owner should change.
 */
export async function approve(
  platform: Platform,
  draft: DraftInReview,
  typed?: Edit,
  pictureNames: string[] = [],
): Promise<string> {
  const chosen = heldBackIn(draft.article).filter(({ name }) => pictureNames.includes(name));
  const pictures = chosen.length > 0 ? chosen.map(({ name }) => name) : undefined;
  const checked = typed && (await checkedEdit(platform, draft, typed));
  // An edited text has no place kept for them, so they go to its end.
  const edit = checked && {
    ...checked,
    body: [checked.body, ...chosen.map((each) => pictureMarkdown(each))].join("\n\n"),
  };
  const typed_sha256 = typed && edit && hashOfEdit(typed);
  await decide(platform, draft, { verdict: "approved", at: iso(platform.now()), edit, typed_sha256, pictures });
  return platform.executions.start("publish", {});
}

/**
 * Records a rejection, and returns the rule that `words` became. The source is set aside, or with `retry` a run is
 * started that writes it again.
 */
export async function reject(
  platform: Platform,
  draft: DraftInReview,
  words: string,
  retry: boolean,
): Promise<{ rule: string; execution?: string }> {
  const rule = asRule(words);
  if (!rule) throw new UsageError("Say in a few words what the next article should do differently.");
  await decide(platform, draft, { verdict: "rejected", at: iso(platform.now()), rule, retry });
  return { rule, execution: retry ? await platform.executions.start("publish", {}) : undefined };
}
