import { notifyOnce } from "../platform/notify.js";
import type { JobPlatform } from "../platform/seams.js";
import { plural } from "../platform/text.js";
import { DAY, iso, localDate, localTime } from "../platform/time.js";
import { resultOf } from "./due-history.js";
import { MAX_RANGE, timesIn } from "./due-times.js";
import { currentPause, type Pause, storedPause } from "./pause.js";
import type { JobRecord } from "./record.js";
import { rerunCommand } from "./rerun-command.js";
import type { JobSpec } from "./spec.js";
import { cronOf } from "./timetable.js";

const MAX_LISTED = 10;
const MAX_COUNTED = 10_000;
/** After this, the watchdog stops asking whether the end of a pause has been told. */
const TOLD_WITHIN = 7 * DAY;
const NONE_SKIPPED = "The pause skipped no due time.";

/** Such as "Paused since 2027-03-01, with no end. Reason: Audit". */
export function describePause({ timeZone }: JobSpec, { since, until, reason }: Pause): string {
  const start = since === undefined ? "" : ` since ${localDate(since, timeZone)}`;
  const end = until === undefined ? "with no end" : `and resumes on ${localDate(until, timeZone)}`;
  return `Paused${start}, ${end}.${reason ? ` Reason: ${reason}` : ""}`;
}

/** The pauses that nothing will end. A paused job raises no alert, so these are easily forgotten. */
export async function endlessPauses(platform: JobPlatform, specs: JobSpec[]) {
  const found: { job_name: string; text: string }[] = [];
  for (const spec of specs) {
    const pause = await currentPause(platform, spec);
    if (pause && pause.until === undefined) found.push({ job_name: spec.name, text: describePause(spec, pause) });
  }
  return found;
}

function howToRun(spec: JobSpec, times: number[], flag: string): string {
  if (spec.rerunsFreely) return `To publish for one of those days: dawnpost run --date DAY ${flag}`;
  const [first, ...rest] = times.slice(0, MAX_RANGE);
  const last = rest.at(-1);
  const command = rerunCommand(spec, first, flag);
  if (last === undefined) return `To run it: ${command}`;
  return `To run ${times.length > MAX_RANGE ? `the first ${MAX_RANGE}` : "them"}: ${command} --until ${iso(last)}`;
}

/** Names the due times that a pause skipped. An interval has none: it counts from its last run. */
export function skippedLines(spec: JobSpec, record: JobRecord, { since, until }: Pause, flag: string): string[] {
  if (!("cron" in spec.schedule) || since === undefined || until === undefined) return [];
  const during = timesIn(cronOf(spec.schedule.cron, spec.timeZone), { from: since, to: until - 1 }, MAX_COUNTED);
  const times = during.filter((due) => ["not run", "unknown"].includes(resultOf(record, due)));
  if (times.length === 0) return [NONE_SKIPPED];
  const atLeast = during.length === MAX_COUNTED ? "at least " : "";
  const unlisted = times.slice(MAX_LISTED);
  const last = unlisted.at(-1);
  return [
    `The pause skipped ${atLeast}${plural(times.length, "due time")} (${spec.timeZone}):`,
    ...times.slice(0, MAX_LISTED).map((due) => `  ${localTime(due, spec.timeZone)}`),
    ...(last === undefined ? [] : [`  and ${unlisted.length} more, up to ${localTime(last, spec.timeZone)}`]),
    howToRun(spec, times, flag),
  ];
}

/** Nobody ran `resume`, so nobody has seen what the pause left undone. The publisher's sources simply waited. */
export async function tellOfEndedPause(platform: JobPlatform, spec: JobSpec, record: JobRecord): Promise<void> {
  const { paused_until } = record;
  if (paused_until === undefined || spec.rerunsFreely || platform.now() > paused_until + TOLD_WITHIN) return;
  const ended = await storedPause(platform, spec);
  const lines = ended ? skippedLines(spec, record, ended, platform.flag) : [];
  if (lines.length === 0 || lines.includes(NONE_SKIPPED)) return;
  const key = `pause-ended/${spec.name}/${paused_until}`;
  await notifyOnce(platform, key, `${spec.name}: Pause ended`, lines.join("\n"));
}
