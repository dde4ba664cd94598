import { forecast, type Inbox } from "../inbox/queue.js";
import { cronOf } from "../jobs/timetable.js";
import type { Platform } from "../platform/seams.js";
import { plural } from "../platform/text.js";
import { DAY, localDate } from "../platform/time.js";
import { today } from "../platform/today.js";
import { isDayMarked } from "../records/claim.js";
import { listDrafts } from "../records/draft-store.js";
import { openTarget } from "../targets/open.js";
import { surveyInbox } from "./survey-inbox.js";

export interface PlannedSource {
  key: string;
  /** Unset if the schedule has no day left for it. */
  date?: string;
  note?: string;
}

/** Which source is expected to go out on which day, if none is set aside. */
export async function forecastQueue(platform: Platform, inbox?: Inbox): Promise<PlannedSource[]> {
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

  const { queue } = inbox ?? (await surveyInbox(platform));
  const drafts = await listDrafts(platform.files);
  const stages = new Map(drafts.map(({ source, stage }) => [source.key, stage]));
  // A run goes on with its drafts before it takes a new source.
  const begun = [...stages.keys()].flatMap((key) => queue.find((source) => source.key === key) ?? []);
  const waiting = queue.filter(({ key }) => !stages.has(key));
  const firstDay = freeDayAfter(today(platform), true, platform.now());
  return forecast([...begun, ...waiting], firstDay, freeDayAfter).map((planned) =>
    stages.get(planned.key) === "held" ? { ...planned, note: "awaiting review" } : planned,
  );
}

/** How long the material lasts. */
export function materialText(plan: PlannedSource[], { passedOver }: Inbox): string {
  const lastDay = plan.findLast(({ date }) => date)?.date;
  const material = `Material for ${plural(plan.length, "post")}${lastDay ? `, until ${lastDay}` : ""}.`;
  if (passedOver.length === 0) return plan.length > 0 ? material : "The inbox is empty.";
  return `${plan.length > 0 ? material : "The inbox holds nothing usable."} Passed over: ${passedOver.length}.`;
}
