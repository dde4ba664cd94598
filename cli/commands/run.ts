import { pause, resume } from "../../functions/jobs/pause.js";
import { readJob } from "../../functions/jobs/record.js";
import type { JobSpec, Start } from "../../functions/jobs/spec.js";
import { timetableOf } from "../../functions/jobs/timetable.js";
import { checkDate } from "../../functions/pipeline/run-date.js";
import { UsageError } from "../../functions/platform/errors.js";
import { iso } from "../../functions/platform/time.js";
import { type Home, jobNamed, type Options, runJob } from "../home.js";
import { openHome } from "../open-home.js";
import { print, printOutcome, tell } from "../terminal.js";

interface RunOptions extends Options {
  job: string;
  date?: string;
  dryRun?: boolean;
  scheduled?: boolean;
}

/** A timer does not say which due time it means, so it is the latest. A clock may run a moment behind the timer's. */
async function latestDue({ platform }: Home, spec: JobSpec): Promise<string> {
  const due = timetableOf(spec, await readJob(platform, spec)).previous(platform.now() + 2000);
  if (due === undefined) throw new UsageError(`"${spec.name}" is not due yet. Leave out --scheduled to run it now.`);
  return iso(due);
}

export async function run(options: RunOptions): Promise<void> {
  const home = await openHome(options, { isTimersCommand: options.scheduled });
  const spec = await jobNamed(home, options.job);
  const input: Start = { dryRun: options.dryRun };
  if (options.date !== undefined) {
    if (spec.name !== "publish") throw new UsageError("--date is for the job publish. Leave it out.");
    input.date = checkDate(await home.site(), options.date);
  }
  if (options.scheduled) input.scheduledTime = await latestDue(home, spec);
  const { line, execution } = await runJob(home, spec.name, input);
  if (options.dryRun && spec.name === "publish") {
    tell((await (await import("../dry-run.js")).takeDryRun(await home.site(), execution)).report);
  }
  printOutcome(line);
}

export async function pauseJob(options: RunOptions): Promise<void> {
  const home = await openHome(options);
  await pause(home.platform, await jobNamed(home, options.job));
  print(`Paused ${options.job}. It neither runs nor raises alerts until you resume it.`);
}

export async function resumeJob(options: RunOptions): Promise<void> {
  const home = await openHome(options);
  await resume(home.platform, await jobNamed(home, options.job));
  print(`Resumed ${options.job}. It runs at its next due time.`);
}
