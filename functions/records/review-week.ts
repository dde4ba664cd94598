import { deskLanguageOf, plainPhrase } from "../content/desk-words/index.js";
import { notifyOrKeep } from "../platform/kept-messages.js";
import { getRecord, putRecord, untilWritten } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";

export const FIRST_WEEK = 7;
const RECORD = "evidence/review.json";

interface ReviewWeek {
  /** The fingerprints of the drafts decided so far. */
  decided: string[];
  /** The draft whose approval ended the week. */
  ended_by?: string;
}

export const readReviewWeek = async ({ files }: Platform): Promise<ReviewWeek> =>
  (await getRecord<ReviewWeek>(files, RECORD))?.value ?? { decided: [] };

export async function needsReview(platform: Platform): Promise<boolean> {
  const { review } = platform.settings;
  if (review !== "first-week") return review === "always";
  return !(await readReviewWeek(platform)).ended_by;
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
  const language = deskLanguageOf(platform.settings.site.language);
  const body = plainPhrase(language, "automaticText", { count: week.decided.length, setting: "review: always" });
  await notifyOrKeep(platform, `automatic/${draft}`, language.words.automaticSubject, body);
}
