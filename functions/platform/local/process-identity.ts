import { readFileSync } from "node:fs";
import { codeOf } from "../errors.js";

// Places in /proc/PID/stat, counted from the end of the program's name.
const STATE_FIELD = 0;
const START_TIME_FIELD = 19;

function statOf(pid: number): string[] | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // The program's name stands in brackets, and may hold spaces.
    return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  } catch {
    return undefined;
  }
}

function isAlive(pid: number): boolean {
  const awaitsItsParent = statOf(pid)?.[STATE_FIELD] === "Z";
  if (awaitsItsParent) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function startTimeByPs(pid: number): string {
  const env = { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" };
  const { execFileSync } = process.getBuiltinModule("node:child_process");
  return execFileSync("ps", ["-o", "lstart=", "-p", String(pid)], { env, encoding: "utf8" }).trim();
}

/** Tells a process from any other that has had its id: the boot, and its start within that. */
export function birthOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") return startTimeByPs(pid);
    const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
    const stat = statOf(pid);
    return stat && `${boot}+${stat[START_TIME_FIELD]}`;
  } catch {
    return undefined;
  }
}

/** After a restart, or in a restored copy, a run's process id may belong to another program. */
export function isStillRunning(pid: number, birth: string | undefined): boolean {
  if (!isAlive(pid)) return false;
  const actualBirth = birthOf(pid);
  const canTell = Boolean(birth) && actualBirth !== undefined;
  return !canTell || actualBirth === birth;
}

/** Signals a process only if it is known to be the one that was born then. */
export function signalIfSame(pid: number, birth: string | undefined, signal: NodeJS.Signals): void {
  try {
    if (birth && birthOf(pid) === birth) process.kill(pid, signal);
    else if (isStillRunning(pid, birth))
      throw new Error(`Process ${pid} may no longer be the run, so it was left alone. Look at it, and end it by hand.`);
  } catch (error) {
    if (codeOf(error) === "EPERM") throw new Error(`The run's process ${pid} is another user's. Stop it as that user.`);
    if (codeOf(error) !== "ESRCH") throw error;
  }
}
