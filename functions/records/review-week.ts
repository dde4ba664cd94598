import { notifyOnce } from "../platform/notify.js";
import { getRecord, putRecord, untilWritten } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";

const FIRST_WEEK = 7;
const RECORD = "evidence/review.json";

interface ReviewWeek {
  /** The fingerprints of the drafts decided so far. */
  decided: string[];
  /** The draft whose approval ended the week. */
  ended_by?: string;
}

export async function needsReview({ settings, files }: Platform): Promise<boolean> {
  if (settings.review !== "first-week") return settings.review === "always";
  return !(await getRecord<ReviewWeek>(files, RECORD))?.value.ended_by;
}

/** Counts a decision, once. The week ends with the first approval from the seventh decision on. */
export async function countDecision(platform: Platform, draft: string, approved: boolean): Promise<void> {
  let week: ReviewWeek = { decided: [] };
  await untilWritten(RECORD, async () => {
    const record = await getRecord<ReviewWeek>(platform.files, RECORD);
    week = record?.value ?? { decided: [] };
    if (week.ended_by || week.decided.includes(draft)) return true;
    week.decided.push(draft);
    if (approved && week.decided.length >= FIRST_WEEK) week.ended_by = draft;
    return putRecord(platform.files, RECORD, week, { ifVersion: record?.version ?? null });
  });
  const endsTheWeek = week.ended_by === draft && platform.settings.review === "first-week";
  if (!endsTheWeek) return;
  const body = `You have decided on ${week.decided.length} drafts. From now on, articles that pass their checks are published without review. To go on reading them first, set "review: always" in dawnpost.yaml.`;
  await notifyOnce(platform, `automatic/${draft}`, "Publishing is now automatic", body);
}
