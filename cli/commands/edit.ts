import { setTimeout as sleep } from "node:timers/promises";
import { type CorrectionOptions, requestCorrection } from "../../functions/actions/correct.js";
import { approve, draftInReview, listHeldDrafts, reject } from "../../functions/actions/decide.js";
import { fateOfDraft } from "../../functions/actions/draft-fate.js";
import { slugMeantBy } from "../../functions/actions/find-post.js";
import { requestRetraction } from "../../functions/actions/retract.js";
import { reviewLink } from "../../functions/actions/review-link.js";
import { heldBackIn } from "../../functions/content/article.js";
import { ALREADY_RUNNING } from "../../functions/jobs/outcome.js";
import { UsageError } from "../../functions/platform/errors.js";
import type { Platform } from "../../functions/platform/seams.js";
import { plural } from "../../functions/platform/text.js";
import { findAmendment, progressOfCorrection } from "../../functions/records/amendment.js";
import { doubtsOf } from "../../functions/records/draft.js";
import { draftIdOf } from "../../functions/records/draft-store.js";
import { fingerprintOf, wordingOf } from "../../functions/records/draft-text.js";
import { describeFinding } from "../../functions/records/refusal.js";
import { ruleFor } from "../../functions/writing/rules.js";
import { type Home, type Options, runJob } from "../home.js";
import { readNamedFile } from "../named-file.js";
import { openHome, openSite } from "../open-home.js";
import { print, printOutcome, progress, report, tell } from "../terminal.js";

const LOCK_PATIENCE_SECONDS = 120;
/** Such a file would be published as its own markup. */
const DOCUMENT = /\.(rtf|html?|docx?|odt|pdf|pages)$/i;

export async function list(options: Options): Promise<void> {
  const site = await openSite(options);
  const held = await listHeldDrafts(site);
  const rows = await Promise.all(
    held.map(async (draft) => ({
      slug: draft.slug,
      title: wordingOf(draft).title,
      url: await reviewLink(site, draft),
      doubts: doubtsOf(draft).map(({ sentence, problem }) => ({ sentence, problem })),
      heldBackPictures: heldBackIn(draft.article).length,
    })),
  );
  function describe({ slug, title, url, doubts, heldBackPictures }: (typeof rows)[number]): string {
    const lines = [slug, title, url, ...doubts.map((doubt) => `Doubt: ${describeFinding(doubt)}`)];
    if (heldBackPictures > 0)
      lines.push(`Held back unless you choose them on the page: ${plural(heldBackPictures, "picture")}`);
    return lines.join("\n  ");
  }
  report(options, rows, () => rows.map(describe).join("\n") || "No draft awaits review.");
}

export async function approveDraft(options: Options, slug: string): Promise<void> {
  const home = await openHome(options);
  const site = await home.site();
  const draft = await draftInReview(site, slug);
  const line = await home.follow(await approve(site, draft));
  const fate = await fateOfDraft(site, draftIdOf(draft), (fingerprint) => fingerprint === fingerprintOf(draft));
  if (fate?.kind === "dropped") {
    tell("It was not published: a last check set its source aside. The reason is in set-aside/.");
    process.exitCode = 1;
  }
  if (fate?.kind === "approved" && line.startsWith("[skipped]")) {
    tell("Approved. It goes out with the next run that finds its day free.");
  }
  printOutcome(line);
}

export async function rejectDraft(options: Options & { reason: string; retry?: boolean }, slug: string): Promise<void> {
  const home = await openHome(options);
  const site = await home.site();
  // The name of one of the usual reasons stands for its rule.
  const reasonName = options.reason.trim().toLowerCase().replace(" ", "-");
  const words = ruleFor(reasonName, "", site.settings.site.language) || options.reason;
  const { rule, execution } = await reject(site, await draftInReview(site, slug), words, options.retry === true);
  print(
    `Rejected. The source ${options.retry ? "will be tried again" : "is set aside"}, and rules.md now says: ${rule}`,
  );
  if (execution) printOutcome(await home.follow(execution));
}

/** Carries out a stored request as soon as the lock is free. A run that holds it may get there first. */
async function carryOut(home: Home, site: Platform, request: string, done: string): Promise<void> {
  const amendment = await findAmendment(site.files, request);
  async function outcome(): Promise<string> {
    if (amendment?.kind !== "correct") return done;
    if (progressOfCorrection(amendment, await site.files.get(amendment.key)) === "applied") return done;
    return `[failed] ${amendment.key} was changed meanwhile, and is left as it is. Your text is in evidence/replaced/.`;
  }

  for (let waited = 0; ; waited += 5) {
    const { line } = await runJob(home, "publish", { errand: "amend" });
    if (!(await site.files.get(request))) return printOutcome(await outcome());
    if (line !== ALREADY_RUNNING.line) return printOutcome(line);
    if (waited >= LOCK_PATIENCE_SECONDS) {
      return printOutcome(
        "[failed] Another run holds the lock. The change is saved but not live; the next run carries it out.",
      );
    }
    progress("Waiting for another run to finish…");
    await sleep(5000);
  }
}

export async function correct(
  options: Options & CorrectionOptions & { note: string; file?: string },
  name: string,
): Promise<void> {
  const home = await openHome(options);
  const site = await home.site();
  if (DOCUMENT.test(options.file ?? ""))
    throw new UsageError("--file must be Markdown or plain text. Save it as such.");
  const edited = options.file === undefined ? undefined : readNamedFile(options.file);
  const slug = await slugMeantBy(site, name);
  const request = await requestCorrection(site, slug, options.note, edited, options);
  await carryOut(home, site, request, `[corrected] ${slug}`);
}

export async function retract(options: Options, name: string): Promise<void> {
  const home = await openHome(options);
  const site = await home.site();
  const slug = await slugMeantBy(site, name);
  await carryOut(home, site, await requestRetraction(site, slug), `[retracted] ${slug}`);
}
