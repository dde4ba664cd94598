import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { codeOf, messageOf } from "../errors.js";
import type { ExecutionState, Executions } from "../seams.js";

/** Runs a job's state machine in this process, and gives its outcome line. */
export type Runner = (job: string, input: object, execution: string, signal: AbortSignal) => Promise<string>;

// Shared by every site that this process has open, since they have one process id.
const own = new Map<string, { state: ExecutionState; abort: AbortController; done: Promise<void> }>();

const START_TIME_FIELD = 19;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Tells a process from any other that has had its id: the boot, and its start within that. Only Linux says. */
function birthOf(pid: number): string | undefined {
  try {
    const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // The program's name stands in brackets, and may hold spaces.
    const fieldsAfterName = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return `${boot}+${fieldsAfterName[START_TIME_FIELD]}`;
  } catch {
    return undefined;
  }
}

/** After a restart, or in a restored copy, a run's process id may belong to another program. */
function isStillRunning(pid: number, birth: string | undefined): boolean {
  if (!isAlive(pid)) return false;
  const actualBirth = birthOf(pid);
  const canTell = Boolean(birth) && actualBirth !== undefined;
  return !canTell || actualBirth === birth;
}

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
    } else if ((await this.state(id)).status === "running") process.kill(Number.parseInt(id, 10));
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
