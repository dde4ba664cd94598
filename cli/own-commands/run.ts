import { readFileSync } from "node:fs";
import { renew } from "../../functions/jobs/lock.js";
import { STOPPED } from "../../functions/jobs/outcome.js";
import type { JobResult, JobRun } from "../../functions/jobs/spec.js";
import { messageOf } from "../../functions/platform/errors.js";
import { packagePath } from "../../functions/platform/package.js";
import { type Definition, type Execution, execute, handlersFor, type States, statesIn } from "../runner.js";
import { tell } from "../terminal.js";
import { type CommandJob, ENDING_SECONDS } from "./define.js";
import { endingText, hasSucceeded } from "./ending-text.js";
import { environmentFor } from "./environment.js";
import { OutputKeeper, readKeptOutput, type Step } from "./kept-output.js";
import { type Ending, runInGroup } from "./process-group.js";
import { isSystemdService } from "./under-systemd.js";

const STOP_SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"];
/** So that a run in progress, or one that is killed, has something to show. */
const SAVE_EVERY_MS = 2000;

/** ScheduledJob's state machine as the build stored it, with this job's timeout and retries. */
function definitionFor({ spec, verify }: CommandJob): Definition & States {
  const stored = JSON.parse(readFileSync(packagePath("dist/command-machines.json"), "utf8"));
  const definition: Definition & States = stored[verify ? "verified" : "plain"];
  // The engine's timeouts would leave a command running, so each attempt keeps its own, which comes first.
  delete definition.TimeoutSeconds;
  for (const [name, state] of statesIn(definition)) {
    if (name === "Run" || name === "Verify output") state.TimeoutSeconds = spec.timeoutSeconds + 4 * ENDING_SECONDS;
    if (name !== "Work" && name !== "Verify output") continue;
    for (const retrier of state.Retry ?? []) retrier.MaxAttempts = spec.retries;
  }
  return definition;
}

/** The tasks that stand where a ScheduledJob has its functions. */
class CommandTasks {
  private keeper?: OutputKeeper;
  /** Settles once no process of this run is left. */
  latest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly job: CommandJob,
    private readonly dir: string,
    private readonly execution: Execution,
  ) {}

  /** A lock runs out by the clock, even if its run lives on after Ctrl-Z or the machine's sleep. */
  private async ensureAlone(run: JobRun): Promise<void> {
    const { platform, spec } = this.execution;
    const isFirstAttempt = this.keeper === undefined;
    if (!isFirstAttempt) await renew(platform, spec, run.run_id);
    else if (spec.overlap !== "allow") {
      const earlier = await readKeptOutput(this.dir, spec.name).catch(() => undefined);
      const execution = earlier?.running_in;
      if (execution) await platform.executions.stop(execution);
    }
  }

  private failure(ending: Ending): string {
    const { platform, spec } = this.execution;
    return `${endingText(ending)}. See its output: dawnpost log --job ${spec.name} --output ${platform.flag}`;
  }

  private async attempt(step: Step, run: JobRun): Promise<Ending> {
    const { job, dir } = this;
    const { id, signal } = this.execution;
    await this.ensureAlone(run);
    this.keeper ??= new OutputKeeper(dir, run);
    const { keeper } = this;
    // Work that was done must not count as failed for this, or it would be done again.
    const save = () => keeper.save().catch((error) => tell(`The output was not kept: ${messageOf(error)}`));
    // A service has the limits already, and for all its processes together.
    const limits = isSystemdService() ? {} : job.limits;
    keeper.runningIn = id;
    await save();
    signal.throwIfAborted();
    const saving = setInterval(save, SAVE_EVERY_MS);
    const ending = await runInGroup({
      command: job[step] ?? "",
      dir,
      env: environmentFor(job, run),
      timeoutSeconds: job.spec.timeoutSeconds,
      memoryMb: limits.memoryMb,
      hasLowPriority: limits.cpuPercent !== undefined,
      signal,
      onOutput: (bytes) => keeper.tail.add(bytes),
    }).finally(() => clearInterval(saving));
    keeper.runningIn = undefined;
    keeper.endings.push({ step, ...ending });
    await save();
    return ending;
  }

  private start(step: Step, run: JobRun): Promise<Ending> {
    const ending = this.attempt(step, run);
    this.latest = ending.catch(() => {});
    return ending;
  }

  async command(run: JobRun): Promise<JobResult> {
    const ending = await this.start("command", run);
    if (!hasSucceeded(ending)) throw new Error(`The command ${this.failure(ending)}`);
    return ending.left_processes ? { detail: `${run.job_name}, without what it left in the background` } : {};
  }

  async verify(run: JobRun): Promise<JobResult> {
    const ending = await this.start("verify", run);
    return hasSucceeded(ending) ? { valid: true } : { valid: false, detail: `it ${this.failure(ending)}` };
  }
}

/** Runs a job under `jobs:` in this process, and gives its outcome line. A signal to the process stops it in order. */
export async function runCommandJob(execution: Execution, job: CommandJob, dir: string): Promise<string> {
  const stopping = new AbortController();
  const stop = () => stopping.abort();
  const { signal } = stopping;
  if (execution.signal.aborted) return STOPPED.line;
  execution.signal.addEventListener("abort", stop);
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    const tasks = new CommandTasks(job, dir, { ...execution, signal });
    const definition = definitionFor(job);
    const taskResourceLocalHandlers = {
      ...handlersFor(definition, execution),
      Run: (run: unknown) => tasks.command(run as JobRun),
      "Verify output": (event: unknown) => tasks.verify((event as { run: JobRun }).run),
    } as ReturnType<typeof handlersFor>;
    const line = await execute({ ...execution, signal }, definition, { taskResourceLocalHandlers });
    await tasks.latest;
    return signal.aborted ? STOPPED.line : line;
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}
