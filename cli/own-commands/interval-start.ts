import { catchUpDue } from "../../functions/jobs/incidents.js";
import { skipped } from "../../functions/jobs/outcome.js";
import { changeJob } from "../../functions/jobs/record.js";
import type { JobSpec } from "../../functions/jobs/spec.js";
import { intervalStart } from "../../functions/jobs/watchdog.js";
import { iso } from "../../functions/platform/time.js";
import { type Home, runJob } from "../home.js";

/** A timer's start of an interval job does what the watchdog would. It may come too early, as after a boot. */
export async function runIntervalIfDue(home: Home, spec: JobSpec): Promise<string> {
  // A new job's record is stored first, so that two starts agree on its first due time.
  const { record } = await changeJob(home.platform, spec, () => {});
  const now = home.platform.now();
  const overdue = catchUpDue(spec, record, now);
  const start = overdue === undefined ? intervalStart(spec, record, now) : { scheduledTime: iso(overdue) };
  return start ? (await runJob(home, spec.name, start)).line : skipped("not due yet").line;
}
