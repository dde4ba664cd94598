// A draft's page once it is no longer to be decided. It is worked out anew for each visit.

import { html } from "hono/html";
import { recallTakenDays } from "../../actions/browse-posts.js";
import type { DraftFate } from "../../actions/draft-fate.js";
import { freeDays } from "../../actions/forecast.js";
import { DESK_FOLDER } from "../../platform/names.js";
import { hasDesk } from "../../platform/settings.js";
import { localDate } from "../../platform/time.js";
import { today } from "../../platform/today.js";
import { isOpen, lastClaim } from "../../records/claim.js";
import { FIRST_WEEK, readReviewWeek } from "../../records/review-week.js";
import { openTarget } from "../../targets/open.js";
import { type Page, showHeaded } from "../frame.js";
import { notice, problem, unusedText, wasUsed } from "../parts.js";
import { progressSince, runningNotice, stalledNotice } from "../run-progress.js";
import type { Visit } from "../visit.js";
import type { Html } from "../voice.js";
import type { DraftPlace } from "./review.js";

type Fate<Kind> = DraftFate & { kind: Kind };
export type Settled = Exclude<DraftFate, { kind: "held" }>;

const RUN_AGAIN = { action: "run" };

async function wayOut(visit: Visit, place: DraftPlace, { decision, draft }: Fate<"approved">): Promise<Html> {
  const { platform, voice } = visit.var;
  const { words, say } = voice;
  const progress = await progressSince(visit, Date.parse(decision.at));
  const { job, isRunning, ended } = progress;
  if (job.paused) return notice(words.afterPause);

  // Only a run sees the posts that the owner has made since the last build, or in their own repository.
  const foundPostOn =
    ended?.line === "[skipped] already posted" ? [localDate(Date.parse(ended.started_at), job.time_zone)] : [];
  const days = await freeDays(platform, [...(await recallTakenDays(platform)), ...foundPostOn]);
  const claim = await lastClaim(platform);
  // Then the post that takes today may be this very one.
  const hasItsDay = isOpen(claim) && claim.draft === draft.key;
  const day = !hasItsDay && days.isTodayTaken && days.after(today(platform), false);
  if (day) return notice(say("goesOutOn", { day: voice.day(day) }));
  if (isRunning) return runningNotice(visit, words.goingOut);
  return html`<p>${words.approvalKept}</p>${stalledNotice(visit, progress, place.address, RUN_AGAIN)}`;
}

async function nextArticle(visit: Visit, place: DraftPlace, { decision, draft }: Fate<"rejected">): Promise<Html> {
  const { words } = visit.var.voice;
  if (!decision.retry) return html`<p>${draft ? words.sourceNotMoved : words.sourceSetAside}</p>`;
  const progress = await progressSince(visit, Date.parse(decision.at));
  const retried = html`<p>${words.sourceRetried}</p>`;
  if (progress.job.paused) return html`${retried}${notice(words.paused)}`;
  if (progress.isRunning) return html`${retried}${runningNotice(visit, words.running)}`;
  const hasWorked = progress.ended && progress.ended.status !== "failed";
  return html`${retried}${!hasWorked && stalledNotice(visit, progress, place.address, RUN_AGAIN)}`;
}

async function pageFor(visit: Visit, place: DraftPlace, fate: Settled | undefined): Promise<Page> {
  const { platform, voice } = visit.var;
  const { words, say } = voice;
  switch (fate?.kind) {
    case undefined:
      return { title: words.deadLink, main: html`<p>${words.deadLinkText}</p>`, status: 404 };
    case "void":
      return { title: words.draftVoid, main: html`<p>${words.draftVoidText}</p>`, status: 404 };
    case "rejected": {
      const rule = html`<p>${say("ruleAdded", { rule: fate.decision.rule })}</p>`;
      return { title: words.rejected, main: html`${rule}${await nextArticle(visit, place, fate)}` };
    }
    case "approved":
      return { title: words.approved, main: await wayOut(visit, place, fate) };
    case "published": {
      const address = await (await openTarget(platform)).addressOf(fate);
      const link = html`<p class="address"><a href="${address}" dir="ltr">${decodeURI(address)}</a></p>`;
      return { title: words.published, main: html`<p>${say("publishedOn", { day: voice.day(fate.date) })}</p>${link}` };
    }
    case "retracted":
      return { title: words.retracted, main: html`<p>${words.retractedText}</p>` };
    case "dropped":
      return {
        title: words.notPublished,
        main: html`<p>${words.notPublishedText} ${fate.decision.isEdited && words.editKept}</p>`,
      };
  }
}

async function reviewWeekLine(visit: Visit): Promise<Html | undefined> {
  const { platform, voice } = visit.var;
  if (platform.settings.review !== "first-week") return undefined;
  const { decided, ended_by } = await readReviewWeek(platform);
  if (ended_by) return notice(voice.words.reviewEnded);
  return html`<p class="hint">${voice.say("reviewGoesOn", { count: decided.length, needed: FIRST_WEEK })}</p>`;
}

/** `unused` is set if a form has just come too late, and holds what was typed into it. */
export async function showDecided(visit: Visit, place: DraftPlace, fate: Settled | undefined, unused?: string) {
  const { platform, voice, isSignedIn } = visit.var;
  const { title, main, status } = await pageFor(visit, place, fate);
  const isDecided = fate !== undefined && fate.kind !== "void";
  const cameTooLate = isDecided && unused !== undefined;
  const isAfterOwnForm = visit.req.query("sent") !== undefined;
  const leadsToDesk = isDecided && !isSignedIn && hasDesk(platform.settings);
  return showHeaded(visit, {
    title,
    status: cameTooLate ? 409 : status,
    main: html`${cameTooLate && problem(voice.words.decidedAlready)}${main}
${isDecided && (await reviewWeekLine(visit))}
${isAfterOwnForm && [place.editKeptAs, place.ruleKeptAs].map(wasUsed)}${unusedText(voice, place.editKeptAs, unused)}
${leadsToDesk && html`<a class="button quiet" href="../${DESK_FOLDER}">${voice.words.toDesk}</a>`}`,
  });
}
