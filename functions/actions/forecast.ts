import { forecast, type Inbox } from "../inbox/queue.js";
import { cronOf } from "../jobs/timetable.js";
import type { Platform } from "../platform/seams.js";
import { plural } from "../platform/text.js";
import { DAY, localDate } from "../platform/time.js";
import { today } from "../platform/today.js";
import { isDayMarked } from "../records/claim.js";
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

/** Which source is expected to go out on which day. Those that are known to be set aside get none. */
export async function forecastQueue(
  platform: Platform,
  inbox?: Inbox,
  assessment?: Assessment,
): Promise<PlannedSource[]> {
  const { cron: expression, timeZone } = platform.settings.schedule;
  const cron = cronOf(expression, timeZone);
  const takenDays = new Set(await (await openTarget(platform)).takenDays());
  if (await isDayMarked(platform, today(platform))) takenDays.add(today(platform));

  /** The first free day with a run after `date`, or with `inclusive` also on it. Only runs after `from` count. */
  function freeDayAfter(date: string, inclusive: boolean, from = Date.parse(date) - DAY): string | undefined {
    for (let due = cron.next(from); due !== undefined; due = cron.next(due)) {
      const day = localDate(due, timeZone);
      const isLateEnough = inclusive ? day >= date : day > date;
      if (isLateEnough && !takenDays.has(day)) return day;
    }
    return undefined;
  }

  const surveyed = inbox ?? (await surveyInbox(platform));
  const verdicts = assessment ?? (await assessInbox(platform, surveyed));
  const isUnread = (key: string) => verdicts.get(key)?.kind === "unread";
  const queue = surveyed.queue.filter(({ key }) => verdicts.get(key)?.kind === "usable" || isUnread(key));
  const drafts = await listDrafts(platform.files);
  const stages = new Map(drafts.map(({ source, stage }) => [source.key, stage]));
  // A run goes on with its drafts before it takes a new source.
  const begun = [...stages.keys()].flatMap((key) => queue.find((source) => source.key === key) ?? []);
  const waiting = queue.filter(({ key }) => !stages.has(key));
  const firstDay = freeDayAfter(today(platform), true, platform.now());
  return forecast([...begun, ...waiting], firstDay, freeDayAfter).map((planned) => {
    if (stages.get(planned.key) === "held") return { ...planned, note: "awaiting review" };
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
