import { forecast, type Inbox } from "../inbox/queue.js";
import { currentPause } from "../jobs/pause.js";
import { cronOf } from "../jobs/timetable.js";
import type { Platform } from "../platform/seams.js";
import { plural } from "../platform/text.js";
import { DAY, localDate } from "../platform/time.js";
import { today } from "../platform/today.js";
import { isDayMarked } from "../records/claim.js";
import { decisionOn } from "../records/draft.js";
import { listDrafts } from "../records/draft-store.js";
import { openTarget } from "../targets/open.js";
import { type Assessment, assessInbox, countVerdicts } from "./assess-inbox.js";
import { surveyInbox } from "./survey-inbox.js";

export interface PlannedSource {
  key: string;
  /** Unset if the schedule has no day left for it. */
  date?: string;
  note?: string;
}

/** The days that the schedule still has a run for, and that no post takes. */
export async function freeDays(platform: Platform, daysWithPosts: string[]) {
  const { cron: expression, timeZone } = platform.settings.schedule;
  const cron = cronOf(expression, timeZone);
  const takenDays = new Set(daysWithPosts);
  if (await isDayMarked(platform, today(platform))) takenDays.add(today(platform));

  /** The first free day with a run after `date`, or with `inclusive` also on it. Only runs after `from` count. */
  function after(date: string, inclusive: boolean, from = Date.parse(date) - DAY): string | undefined {
    for (let due = cron.next(from); due !== undefined; due = cron.next(due)) {
      const day = localDate(due, timeZone);
      const isLateEnough = inclusive ? day >= date : day > date;
      if (isLateEnough && !takenDays.has(day)) return day;
    }
    return undefined;
  }

  const pause = await currentPause(platform, { name: "publish" });
  // A run may be due at the very moment at which the pause ends.
  const runsFrom = pause?.until === undefined ? platform.now() : pause.until - 1;
  return { first: after(today(platform), true, runsFrom), after, isTodayTaken: takenDays.has(today(platform)) };
}

/**
 * Which source is expected to go out on which day. Those that are known to be set aside get none. What the caller does
 * not give is looked up.
 */
export async function forecastQueue(
  platform: Platform,
  inbox?: Inbox,
  assessment?: Assessment,
  daysWithPosts?: string[],
): Promise<PlannedSource[]> {
  const days = await freeDays(platform, daysWithPosts ?? (await (await openTarget(platform)).takenDays()));
  const surveyed = inbox ?? (await surveyInbox(platform));
  const verdicts = assessment ?? (await assessInbox(platform, surveyed));
  const isUnread = (key: string) => verdicts.get(key)?.kind === "unread";
  const queue = surveyed.queue.filter(({ key }) => verdicts.get(key)?.kind === "usable" || isUnread(key));
  const drafts = await listDrafts(platform.files);
  const stages = new Map(drafts.map(({ source, stage }) => [source.key, stage]));
  const approved = new Set(
    drafts.filter((draft) => decisionOn(draft)?.verdict === "approved").map(({ source }) => source.key),
  );
  // A run goes on with its drafts before it takes a new source.
  const begun = [...stages.keys()].flatMap((key) => queue.find((source) => source.key === key) ?? []);
  const waiting = queue.filter(({ key }) => !stages.has(key));
  return forecast([...begun, ...waiting], days.first, days.after).map((planned) => {
    if (stages.get(planned.key) === "held") return { ...planned, note: "awaiting review" };
    if (approved.has(planned.key)) return { ...planned, note: "approved" };
    return isUnread(planned.key) ? { ...planned, note: "not read yet" } : planned;
  });
}

/** How long the material lasts. */
export function materialText(plan: PlannedSource[], { passedOver }: Inbox, assessment: Assessment): string {
  const { unread, toSetAside } = countVerdicts(assessment);
  const counts = { "Not read yet": unread, "To be set aside": toSetAside, "Passed over": passedOver.length };
  const others = Object.entries(counts).flatMap(([label, count]) => (count > 0 ? `${label}: ${count}.` : []));
  if (plan.length === 0 && others.length === 0) return "The inbox is empty.";

  const lastDay = plan.findLast(({ date }) => date)?.date;
  const posts = `${unread > 0 ? "up to " : ""}${plural(plan.length, "post")}`;
  const material = `Material for ${posts}${lastDay ? `, until ${lastDay}` : ""}.`;
  return [plan.length > 0 ? material : "The inbox holds nothing usable.", ...others].join(" ");
}
