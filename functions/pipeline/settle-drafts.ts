import { carryOutDecision } from "../actions/decide.js";
import { finishMove, versionNow, versionOfFile } from "../inbox/source.js";
import type { Files } from "../platform/seams.js";
import { iso } from "../platform/time.js";
import {
  hasPassed,
  isAt,
  isWaitingRelease,
  type ModelStage,
  needsModel,
  type PassedStage,
  type SavedDraft,
} from "../records/draft.js";
import { advanceDraft } from "../records/draft-store.js";
import { fingerprintOf } from "../records/draft-text.js";
import { findEvidence, usedFor } from "../records/evidence.js";
import { refusalAsDuplicate } from "../records/refusal.js";
import { wasRetracted } from "../records/retraction.js";
import type { ListedPost } from "../targets/target.js";
import { tellOfLostApproval } from "./lost-approval.js";
import { dateOf } from "./run-date.js";
import { screenAgainIfOutdated } from "./screen-again.js";
import type { Run } from "./step.js";

/** A draft whose post exists although no claim says so. */
interface Unclaimed {
  kind: "unclaimed";
  draft: SavedDraft<PassedStage>;
  place: { slug: string; date: string };
}

type Fate = Unclaimed | { kind: "alive"; draft: SavedDraft } | { kind: "gone" };

/** Whether the owner has published a staged draft from the host's side, as by merging its branch. */
async function wasPublishedFromStaging(run: Run, draft: SavedDraft, posts: ListedPost[]): Promise<boolean> {
  if (!hasPassed(draft) || !draft.held_on || !(await run.target()).staging) return false;
  return posts.some(({ slug }) => slug === draft.slug);
}

export async function isSourceUnchanged(files: Files, draft: SavedDraft): Promise<boolean> {
  // A brief that has been added shows in the listing that the candidates come from, which saves a request here.
  const version = await (draft.source.companions ? versionNow : versionOfFile)(files, draft.source);
  // A release is for the very file. One that was removed and copied back has the same content, and another version.
  return isWaitingRelease(draft) ? version === draft.source.version : version !== undefined;
}

/** A backup can bring back the draft of a post that is long finished, or retracted. Its source is then a duplicate. */
async function refuseAsPublished(
  files: Files,
  draft: SavedDraft<ModelStage | PassedStage>,
  slug: string,
): Promise<Fate> {
  const refusal = refusalAsDuplicate(slug);
  return { kind: "alive", draft: await advanceDraft(files, draft, { stage: "refused", refusal }) };
}

/** Ends a draft whose source, pictures or brief were changed or removed. */
export async function voidDraft(run: Run, draft: SavedDraft): Promise<void> {
  const { platform } = run;
  await tellOfLostApproval(platform, draft, "has been changed or removed since. A changed source gets a new article.");
  if ("slug" in draft && draft.slug) await (await run.target()).staging?.unstage(draft.slug);
  await platform.files.remove([draft.key]);
}

async function settle(run: Run, stored: SavedDraft, posts: ListedPost[]): Promise<Fate> {
  const { platform } = run;
  const { files } = platform;
  if (isAt(stored, "divided", "matched")) {
    await (await import("./reshape.js")).reshape(run, stored);
    return { kind: "gone" };
  }
  if (needsModel(stored) || hasPassed(stored)) {
    const slug = await usedFor(files, stored.text);
    if (slug) return refuseAsPublished(files, stored, slug);
  }

  let draft = stored;
  const isPublished = await wasPublishedFromStaging(run, draft, posts);
  if (isPublished && draft.stage === "held") {
    const decision = { verdict: "approved", at: iso(platform.now()) } as const;
    draft = await advanceDraft(files, draft, { stage: "decided", decision });
  }
  if (draft.stage === "decided") {
    await carryOutDecision(platform, draft);
    if (draft.decision.verdict === "rejected") return { kind: "gone" };
  }

  if (hasPassed(draft) && draft.slug) {
    // Evidence without a claim means that the ledger was lost, or that the site was moved, while this was published.
    const evidence = await findEvidence(files, draft.slug);
    if (evidence?.draft === fingerprintOf(draft)) {
      if (await wasRetracted(files, evidence.slug)) return refuseAsPublished(files, draft, evidence.slug);
      return { kind: "unclaimed", draft, place: evidence };
    }
    if (isPublished) return { kind: "unclaimed", draft, place: { slug: draft.slug, date: dateOf(run) } };
  }

  if (await isSourceUnchanged(files, draft)) {
    return {
      kind: "alive",
      draft: needsModel(draft) || hasPassed(draft) ? await screenAgainIfOutdated(platform, draft) : draft,
    };
  }
  // A run may have died while it set the source aside.
  const mayHaveMoved =
    draft.stage === "refused" && draft.source.companions && !(await versionOfFile(files, draft.source));
  if (mayHaveMoved) await finishMove(files, draft.source, "set-aside/");
  await voidDraft(run, draft);
  return { kind: "gone" };
}

/** Acts on what has happened to the drafts between runs. It stops at one that turns out to be published already. */
export async function settleDrafts(
  run: Run,
  followed: SavedDraft[],
  posts: ListedPost[],
): Promise<Unclaimed | { kind: "settled"; drafts: SavedDraft[] }> {
  const drafts: SavedDraft[] = [];
  for (const stored of followed) {
    const fate = await settle(run, stored, posts);
    if (fate.kind === "unclaimed") return fate;
    if (fate.kind === "alive") drafts.push(fate.draft);
  }
  return { kind: "settled", drafts };
}
