import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../errors.js";
import type { ExecutionState, Executions } from "../seams.js";
import { birthOf, isStillRunning, signalIfSame } from "./process-identity.js";

/** Runs a job's state machine in this process, and gives its outcome line. */
export type Runner = (job: string, input: object, execution: string, signal: AbortSignal) => Promise<string>;

// Shared by every site that this process has open, since they have one process id.
const own = new Map<string, { state: ExecutionState; abort: AbortController; done: Promise<void> }>();

/** Longer than a run takes to end its command. */
const STOP_WITHIN = 20_000;

/** Names work that this process does. To other processes it counts as running for as long as this one lives. */
export const newExecutionId = (): string =>
  `${process.pid}/${randomUUID()}/${hostname()}/${birthOf(process.pid) ?? ""}`;

/** Executions as processes. */
export class Processes implements Executions {
  constructor(private readonly runner: Runner) {}

  async start(job: string, input: object): Promise<string> {
    const id = newExecutionId();
    const execution = {
      state: { status: "running" } as ExecutionState,
      abort: new AbortController(),
      done: Promise.resolve(),
    };
    own.set(id, execution);
    const outcome = this.runner(job, input, id, execution.abort.signal).catch(
      (error) => `[failed] ${messageOf(error)}`,
    );
    execution.done = outcome.then((line) => {
      execution.state = { status: "ended", how: execution.abort.signal.aborted ? "was stopped" : "ended", line };
    });
    return id;
  }

  async stop(id: string): Promise<void> {
    const execution = own.get(id);
    if (execution) {
      execution.abort.abort();
      await execution.done;
      return;
    }
    const [pid, , , birth] = id.split("/");
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      if ((await this.state(id)).status !== "running") return;
      signalIfSame(Number(pid), birth, signal);
      // What comes next may be a new run, which must not meet this one.
      const giveUpAt = Date.now() + STOP_WITHIN;
      while (isStillRunning(Number(pid), birth) && Date.now() < giveUpAt) await sleep(25);
    }
    if (isStillRunning(Number(pid), birth)) throw new Error(`The run's process ${pid} does not end, even when killed.`);
  }

  async state(id: string): Promise<ExecutionState> {
    const [pid, , host, birth] = id.split("/");
    if (host !== hostname()) return { status: "unknown" };
    if (Number(pid) !== process.pid && isStillRunning(Number(pid), birth)) return { status: "running" };
    return own.get(id)?.state ?? { status: "ended", how: "was killed, or the machine went down" };
  }

  /** Waits for an execution that this process started. */
  async ended(id: string): Promise<ExecutionState> {
    await own.get(id)?.done;
    return this.state(id);
  }

  async idle(): Promise<void> {
    await Promise.all([...own.values()].map(({ done }) => done));
  }
}
