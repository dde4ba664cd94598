import { hasSucceeded } from "../../functions/jobs/due-history.js";
import { dueTimesAskedFor } from "../../functions/jobs/due-times.js";
import { ALREADY_RUNNING } from "../../functions/jobs/outcome.js";
import { PAUSED, pause, resume } from "../../functions/jobs/pause.js";
import { skippedLines } from "../../functions/jobs/pause-text.js";
import { readJob } from "../../functions/jobs/record.js";
import { rerunCommand } from "../../functions/jobs/rerun-command.js";
import { ALREADY_DONE } from "../../functions/jobs/reruns.js";
import type { JobSpec, Start } from "../../functions/jobs/spec.js";
import { timetableOf } from "../../functions/jobs/timetable.js";
import { checkDate } from "../../functions/pipeline/run-date.js";
import { UsageError } from "../../functions/platform/errors.js";
import { iso, localTime } from "../../functions/platform/time.js";
import { type Home, jobNamed, type Options, runJob } from "../home.js";
import { openHome } from "../open-home.js";
import { print, printOutcome, tell } from "../terminal.js";

interface RunOptions extends Options {
  job: string;
  date?: string;
  dryRun?: boolean;
  scheduled?: boolean;
  due?: string;
  until?: string;
  force?: boolean;
  reason?: string;
}

/** A timer does not say which due time it means, so it is the latest. A clock may run a moment behind the timer's. */
async function latestDue({ platform }: Home, spec: JobSpec): Promise<string> {
  const due = timetableOf(spec, await readJob(platform, spec)).previous(platform.now() + 2000);
  if (due === undefined) throw new UsageError(`"${spec.name}" is not due yet. Leave out --scheduled to run it now.`);
  return iso(due);
}

/** Lock checks these too, but a mistake that is caught here starts no execution and raises no alert. */
async function askedFor({ platform }: Home, spec: JobSpec, { due, until }: RunOptions): Promise<number[]> {
  if (due === undefined && until === undefined) return [];
  return dueTimesAskedFor(spec, await readJob(platform, spec), { due, until }, platform.now());
}

/** Runs due times one after another, and stops at the first that is not done afterwards. */
async function runRange(home: Home, spec: JobSpec, times: number[], input: Start): Promise<void> {
  const { platform } = home;
  const until = iso(Math.max(...times));
  for (const due of times) {
    const { line } = await runJob(home, spec.name, { ...input, due: iso(due) });
    printOutcome(`${line} (due ${localTime(due, spec.timeZone)})`);
    // An earlier success stays on record even if a forced run fails or cannot start.
    const didNotWork = line.startsWith("[failed]") || [ALREADY_RUNNING.line, PAUSED.line].includes(line);
    if (!didNotWork && hasSucceeded(await readJob(platform, spec), due)) continue;
    const force = input.force ? " --force" : "";
    tell(`The range stopped. To go on: ${rerunCommand(spec, due, platform.flag)} --until ${until}${force}`);
    process.exitCode = 1;
    return;
  }
}

export async function run(options: RunOptions): Promise<void> {
  const home = await openHome(options, { isTimersCommand: options.scheduled });
  const spec = await jobNamed(home, options.job);
  const input: Start = { dryRun: options.dryRun, force: options.force };
  if (options.force && spec.rerunsFreely) throw new UsageError(`--force is not for "${spec.name}". Leave it out.`);
  if (options.date !== undefined) {
    if (spec.name !== "publish") throw new UsageError("--date is for the job publish. Leave it out.");
    input.date = checkDate(await home.site(), options.date);
  }
  if (options.scheduled && home.local && "everySeconds" in spec.schedule)
    return printOutcome(await (await import("../own-commands/interval-start.js")).runIntervalIfDue(home, spec));
  if (options.scheduled) input.scheduledTime = await latestDue(home, spec);
  const times = await askedFor(home, spec, options);
  const [due] = times;
  if (options.until !== undefined && !options.dryRun) return runRange(home, spec, times, input);
  if (due !== undefined) input.due = iso(due);
  const { line, execution } = await runJob(home, spec.name, input);
  if (line === ALREADY_DONE.line && !options.scheduled) tell("That due time has succeeded. --force runs it again.");
  if (options.dryRun && spec.name === "publish") {
    tell((await (await import("../dry-run.js")).takeDryRun(await home.site(), execution)).report);
  }
  printOutcome(line);
}

export async function pauseJob(options: RunOptions): Promise<void> {
  const home = await openHome(options);
  await pause(home.platform, await jobNamed(home, options.job), options);
  const end = options.until ? `it resumes on ${options.until}` : "you resume it";
  print(`Paused ${options.job}. It neither runs nor raises alerts until ${end}.`);
}

export async function resumeJob(options: RunOptions): Promise<void> {
  const home = await openHome(options);
  const { platform } = home;
  const spec = await jobNamed(home, options.job);
  const ended = await resume(platform, spec);
  if (!ended) return print(`${spec.name} is not paused.`);
  const when = "cron" in spec.schedule ? "at its next due time" : "as soon as its interval has passed";
  print(`Resumed ${spec.name}. It runs ${when}.`);
  for (const line of skippedLines(spec, await readJob(platform, spec), ended, platform.flag)) print(line);
}
