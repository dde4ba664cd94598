import { slugify } from "../../content/slug.js";
import type { Platform } from "../../platform/seams.js";
import { claimDate } from "../../records/claim.js";
import {
  articleOf,
  type Draft,
  doubtsOf,
  findDraft,
  publicTextOf,
  refusal,
  refusalFor,
  saveDraft,
  wordingOf,
} from "../../records/draft.js";
import { duplicateOf, findEvidence, usedFor } from "../../records/evidence.js";
import { needsReview } from "../../records/review-week.js";
import { targetOf } from "../../targets/target.js";
import { screenArticle } from "../../writing/privacy/screen-article.js";
import type { Brief, Finding, Writer } from "../../writing/writer.js";
import { consult } from "../call-model.js";
import { dateOf, step } from "../run.js";

const screen = ({ settings }: Platform, draft: Draft) =>
  screenArticle(publicTextOf(wordingOf(draft), articleOf(draft).tags), settings, draft);

const refuseFor = (summary: string, findings: Finding[]): Partial<Draft> => ({
  stage: "refused",
  findings,
  refusal: refusalFor(summary, findings),
});

const PRIVATE = "Its article holds private details.";
const DOUBTED = "Its article may not be fit to publish, and no review is due that could settle it.";
const STILL_FLAWED = "Its article still failed the checks after one repair. Make the source clearer or fuller.";

/** Runs the checks in code and the writer's own. No finding repeats a private detail that the code found. */
async function findingsOn(platform: Platform, draft: Draft, writer: Writer, brief: Brief): Promise<Finding[]> {
  const { findings, mask } = await screen(platform, draft);
  const others = await writer.check(brief, articleOf(draft));
  const masked = others.map((finding) => ({
    ...finding,
    sentence: finding.sentence && mask(finding.sentence),
    problem: mask(finding.problem),
  }));
  return [...findings, ...masked];
}

function verdictOn(draft: Draft, findings: Finding[]): Partial<Draft> {
  const isVerbatim = draft.model === "verbatim";
  if (findings.length > 0 && !isVerbatim && !draft.repaired) return { stage: "flawed", findings };
  if (findings.every(({ isDoubt }) => isDoubt)) return { stage: "passed", findings };
  return refuseFor(isVerbatim ? PRIVATE : STILL_FLAWED, findings);
}

/** Why a draft that passed cannot go on. The text, the settings or the archive may have changed while it waited. */
async function lateRefusal(platform: Platform, draft: Draft): Promise<Partial<Draft> | undefined> {
  const { findings } = await screen(platform, draft);
  if (findings.length > 0) return refuseFor(PRIVATE, [...findings, ...(draft.decision ? [] : doubtsOf(draft))]);
  const slug = await usedFor(platform.files, draft.text ?? "");
  return slug ? refusal(duplicateOf(slug)) : undefined;
}

/** A slug that no post has, or had before it was retracted. */
async function freeSlug(platform: Platform, slugs: string[], title: string): Promise<string> {
  const taken = new Set(slugs.map((slug) => slug.toLowerCase()));
  const base = slugify(title, platform.settings.site.language);
  for (let copy = 1; ; copy++) {
    const slug = copy === 1 ? base : `${base}-${copy}`;
    if (!taken.has(slug) && !(await findEvidence(platform.files, slug))) return slug;
  }
}

export const check = step("Check", async (state, context) => {
  const { platform } = context;
  const { files } = platform;
  const found = await findDraft(files, state.draft);
  if (!found?.article) return { next: "Pick" };

  let draft = found;
  if (draft.stage === "written") {
    draft = await consult(state, context, draft, async (writer, brief) =>
      verdictOn(found, await findingsOn(platform, found, writer, brief)),
    );
  } else if (draft.stage !== "flawed" && draft.stage !== "refused") {
    const refused = await lateRefusal(platform, draft);
    if (refused) draft = await saveDraft(files, draft, refused);
  }
  if (draft.stage === "flawed") return { next: "Write" };
  if (draft.stage === "refused" || draft.decision?.verdict === "rejected") return { next: "Pick" };

  const hold = !draft.decision && (await needsReview(platform));
  const doubts = doubtsOf(draft);
  if (doubts.length > 0 && !hold && !draft.decision) {
    await saveDraft(files, draft, refuseFor(DOUBTED, doubts));
    return { next: "Pick" };
  }
  if (state.input.dryRun) return { next: "Done", skipped: "dry run" };

  const date = dateOf(platform, state);
  const target = await targetOf(platform);
  const slug = await freeSlug(platform, await target.slugs(state.isCached === true), wordingOf(draft).title);
  if (draft.slug && draft.slug !== slug) await target.unstage?.(draft.slug);
  draft = await saveDraft(files, draft, hold ? { slug, stage: "held", held_on: draft.held_on ?? date } : { slug });
  return hold ? { next: "Pick" } : claimDate(platform, state.run_id, draft, { slug, date });
});
