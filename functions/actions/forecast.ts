import { forecast, listQueue } from "../inbox/queue.js";
import { cronOf } from "../jobs/timetable.js";
import { today } from "../pipeline/run.js";
import type { Platform } from "../platform/seams.js";
import { plural } from "../platform/text.js";
import { DAY, localDate } from "../platform/time.js";
import { isDayMarked } from "../records/claim.js";
import { listDrafts } from "../records/draft.js";
import { targetOf } from "../targets/target.js";

/** The days that the owner's own posts take. Not worth a clone of a repository, or failing over a broken post. */
async function ownDays(platform: Platform): Promise<string[]> {
  if (platform.settings.target) return [];
  const { posts } = await (await targetOf(platform)).survey().catch(() => ({ posts: [] }));
  return posts.flatMap(({ date, draft }) => (draft ? [] : [date]));
}

/** Which source is expected to go out on which day, if none is set aside. */
export async function outlook(platform: Platform): Promise<{ key: string; date?: string; note?: string }[]> {
  const { cron: expression, timeZone } = platform.settings.schedule;
  const cron = cronOf(expression, timeZone);
  const taken = new Set(await ownDays(platform));
  if (await isDayMarked(platform, today(platform))) taken.add(today(platform));
  function dayAfter(date: string, inclusive: boolean, from = Date.parse(date) - DAY): string | undefined {
    for (let due = cron.next(from); due !== undefined; due = cron.next(due)) {
      const day = localDate(due, timeZone);
      if (!taken.has(day) && (day > date || (inclusive && day === date))) return day;
    }
    return undefined;
  }
  const [queue, drafts] = await Promise.all([listQueue(platform.files), listDrafts(platform.files)]);
  const stages = new Map(drafts.map(({ source, stage }) => [source.key, stage]));
  queue.sort((a, b) => Number(stages.has(b.key)) - Number(stages.has(a.key)));
  const firstDay = dayAfter(today(platform), true, platform.now());
  return forecast(queue, firstDay, dayAfter).map((entry) =>
    stages.get(entry.key) === "held" ? { ...entry, note: "awaiting review" } : entry,
  );
}

export function materialText(plan: { date?: string }[]): string {
  if (plan.length === 0) return "The inbox is empty.";
  const last = plan.findLast(({ date }) => date)?.date;
  return `Material for ${plural(plan.length, "post")}${last ? `, until ${last}` : ""}.`;
}
