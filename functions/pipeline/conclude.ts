import { countVerdicts, recallAssessment } from "../actions/assess-inbox.js";
import { surveyInbox } from "../actions/survey-inbox.js";
import { messageOf } from "../platform/errors.js";
import { sendKept } from "../platform/kept-messages.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { today } from "../platform/today.js";
import { FAILURES_THAT_STOP, readStreak } from "../records/failure-streak.js";
import { reportFor } from "../records/set-aside-report.js";
import { spentThisMonth } from "../records/spend.js";
import { tellOfInbox, tellOfSetAsides } from "./notices.js";
import { type StepResult, withOutcome } from "./state.js";
import type { Run } from "./step.js";

/** Why a run takes no further source. */
export type SkipReason = "already posted" | "awaiting review" | "over budget" | "no source" | "source still growing";

/** The ledger entry with the first of the days in a row that brought only set-asides. */
const STREAK_KEY = "barren";

/** A second day of nothing but set-asides suggests a fault on our side, which would otherwise drain the queue. */
async function concernAboutSetAsides(platform: Platform, onlySetAside: boolean): Promise<string | undefined> {
  const date = today(platform);
  const streak = await update<{ since?: string }>(platform.ledger, "publisher", STREAK_KEY, (stored) => {
    if (onlySetAside) return { since: stored?.since ?? date };
    return stored ? {} : undefined;
  });
  if (!streak?.since || streak.since === date) return undefined;
  return `Since ${streak.since} every source has been set aside and nothing published. Read the reasons in set-aside/.`;
}

/** Fails a run that has kept a refused source in the inbox, and says what is suspected. */
async function failIfSourcesAreKept(platform: Platform, runId: string): Promise<void> {
  const { failures, stoppedBy = "" } = await readStreak(platform);
  if (!failures.some(({ isKept, run_id }) => isKept && run_id === runId)) return;
  const { model } = platform.settings.writer;
  const suspect = model === "verbatim" ? "a privacy setting" : `the model (${model}) or a rule in rules.md`;
  const [reason] = stoppedBy.split(/(?<=\.) /);
  const words = [
    `At least ${FAILURES_THAT_STOP} sources in a row failed alike, so ${suspect} is the likely cause.`,
    `Each was told: "${reason}"`,
    "No more sources are set aside for that until one passes.",
    `See the findings with: dawnpost run --dry-run ${platform.flag}`,
  ];
  throw new Error(words.join(" "));
}

/** Ends a run, with the notices that are due. `reason` becomes its outcome, unless it has posted. */
export async function conclude({ state, platform, log }: Run, reason: SkipReason): Promise<StepResult> {
  if (state.input.dryRun) return withOutcome({ skipped: reason === "over budget" ? reason : "dry run" });

  // Consume counts each post as an item.
  const hasPosted = state.items !== undefined;
  const inbox = await surveyInbox(platform);
  const assessment = await recallAssessment(platform, inbox);
  const { usable, unread } = countVerdicts(assessment);
  log.metrics({ sources_left: usable + unread, spend_usd: await spentThisMonth(platform) });
  const report = await reportFor(platform, state.run_id);
  try {
    await sendKept(platform);
    if (report) await tellOfSetAsides(platform, report, state.run_id);
    await tellOfInbox(platform, inbox, assessment);
  } catch (error) {
    // A post that is live must be reported as such.
    if (!hasPosted) throw error;
    log.error(`A notice was not sent: ${messageOf(error)}`);
  }

  if (!hasPosted && reason === "no source") await failIfSourcesAreKept(platform, state.run_id);
  const onlySetAside = !hasPosted && reason === "no source" && report !== undefined;
  const concern = await concernAboutSetAsides(platform, onlySetAside);
  if (hasPosted) return withOutcome();
  const setAsideAs = report?.thin === report?.count ? "thin source" : "unusable source";
  const onlyPassedOver = reason === "no source" && inbox.queue.length === 0 && inbox.passedOver.length > 0;
  const otherwise = onlyPassedOver ? "no usable source" : reason;
  return withOutcome({
    skipped: onlySetAside ? setAsideAs : otherwise,
    success: reason !== "over budget" && reason !== "source still growing",
    valid: reason === "already posted",
    concern,
  });
}
