import { parseCron } from "../../functions/jobs/schedule/cron.js";
import { describeCron } from "../../functions/jobs/schedule/describe.js";
import { describeSchedule } from "../../functions/jobs/schedule-text.js";
import { UsageError } from "../../functions/platform/errors.js";
import { iso, localTime, parseInstant, span } from "../../functions/platform/time.js";
import type { Options } from "../home.js";
import { openHome } from "../open-home.js";
import { report, table, tell } from "../terminal.js";

export async function jobs(options: Options): Promise<void> {
  const specs = await (await openHome(options)).jobs();
  const described = specs.map((spec) => ({ ...spec, scheduleInWords: describeSchedule(spec) }));
  const isAnyDescribed = specs.some(({ description }) => description);
  report(options, described, () =>
    table([
      [
        "Name",
        "Schedule",
        "Concurrency",
        "Timeout",
        "Idempotent?",
        "Monitor",
        ...(isAnyDescribed ? ["Description"] : []),
      ],
      ...described.map(
        ({ name, scheduleInWords, description, overlap, timeoutSeconds, idempotent, heartbeat, deadline }) => [
          name,
          scheduleInWords,
          overlap,
          span(timeoutSeconds * 1000),
          idempotent ? "yes" : "no",
          ["watchdog", heartbeat, deadline && `output by ${deadline}`].filter(Boolean).join(", "),
          description ?? "",
        ],
      ),
    ]),
  );
}

export function schedule(options: Options & { tz: string; after?: string; count: number }, expression: string): void {
  const cron = parseCron(expression, options.tz);
  const after = options.after === undefined ? Date.now() : parseInstant(options.after);
  if (after === undefined)
    throw new UsageError("--after must be a time with its offset, such as 2027-03-26T12:00:00Z.");
  const next: number[] = [];
  let due = cron.next(after);
  if (due === undefined)
    throw new UsageError(`"${expression}" never fires after ${iso(after)}. Check its day, month and year.`);
  for (; due !== undefined && next.length < options.count; due = cron.next(due)) next.push(due);
  const description = describeCron(expression, options.tz);
  report(options, { description, next: next.map(iso) }, () =>
    [description, table(next.map((due) => [`${localTime(due, options.tz)} ${options.tz}`, iso(due)]))].join("\n\n"),
  );
  const skipped = cron.skippedByDaylightSaving(after);
  if (skipped) tell(`It does not fire at ${skipped}, a time that daylight saving skips.`);
}
