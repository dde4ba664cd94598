import type { Platform } from "../../platform/seams.js";
import { needsReview } from "../../review/policy.js";
import { slugify } from "../../site/slug.js";
import { screenArticle } from "../../writing/privacy/index.js";
import type { Finding } from "../../writing/writer.js";
import { claimDate } from "../claim.js";
import { articleOf, type Draft, findDraft, publicTextOf, refusal, saveDraft, wordingOf } from "../draft.js";
import { findEvidence } from "../evidence.js";
import { consult } from "../model.js";
import { dateOf, step } from "../run.js";
import { targetOf } from "../target.js";

async function privacyFindings({ settings }: Platform, draft: Draft): Promise<Finding[]> {
  const text = publicTextOf(wordingOf(draft), articleOf(draft).tags);
  return (await screenArticle(text, settings.privacy.public)).map((problem) => ({ problem }));
}

const refuseFor = (summary: string, findings: Finding[]): Partial<Draft> => ({
  findings,
  ...refusal(
    summary,
    findings.map(({ sentence, problem }) => (sentence ? `"${sentence}"\n  ${problem}` : problem)),
  ),
});

const PRIVATE = "It holds private details. Remove them, or list them under privacy.public in dawnpost.yaml.";

function verdictOn(draft: Draft, findings: Finding[]): Partial<Draft> {
  if (findings.length === 0) return { stage: "passed", findings };
  if (draft.model === "verbatim") return refuseFor(PRIVATE, findings);
  if (!draft.repaired) return { stage: "flawed", findings };
  return refuseFor(
    "Its article still failed the checks after one repair. Make the source clearer or fuller.",
    findings,
  );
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
      verdictOn(found, [...(await privacyFindings(platform, found)), ...(await writer.check(brief, articleOf(found)))]),
    );
  } else if (draft.stage !== "flawed" && draft.stage !== "refused") {
    // The text or the settings may have changed while it waited.
    const findings = await privacyFindings(platform, draft);
    if (findings.length > 0) draft = await saveDraft(files, draft, refuseFor(PRIVATE, findings));
  }
  if (draft.stage === "flawed") return { next: "Write" };
  if (draft.stage === "refused" || draft.decision?.verdict === "rejected") return { next: "Pick" };
  if (state.input.dryRun) return { next: "Done", skipped: "dry run" };

  const date = dateOf(platform, state);
  const hold = !draft.decision && (await needsReview(platform));
  const target = await targetOf(platform);
  const slug = await freeSlug(platform, await target.slugs(state.isCached === true), wordingOf(draft).title);
  if (draft.slug && draft.slug !== slug) await target.unstage?.(draft.slug);
  draft = await saveDraft(files, draft, hold ? { slug, stage: "held", held_on: draft.held_on ?? date } : { slug });
  return hold ? { next: "Pick" } : claimDate(platform, state.run_id, draft, { slug, date });
});
