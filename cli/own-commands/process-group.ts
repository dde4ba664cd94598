import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { Socket, type SocketConstructorOpts } from "node:net";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { unless } from "../../functions/platform/local/folder-files.js";

export interface Launch {
  command: string;
  dir: string;
  env: NodeJS.ProcessEnv;
  timeoutSeconds: number;
  /** For each process. */
  memoryMb?: number;
  hasLowPriority?: boolean;
  signal: AbortSignal;
  /** The bytes are overwritten after the call. */
  onOutput(bytes: Uint8Array): void;
}

export interface Ending {
  exit_code: number | null;
  signal: NodeJS.Signals | null;
  /** Set if dawnpost ended it. */
  cut_short?: "timeout" | "stop";
  /** True if a process that it started had not ended a second after it. */
  left_processes: boolean;
}

/** Such as a `tee`, which ends just after the command. */
const STRAGGLERS_MS = 1000;
/** From SIGTERM to SIGKILL. */
const GRACE_MS = 10_000;
const AFTER_KILL_MS = 1000;

/**
 * The guard waits on descriptor 3, which closes however dawnpost dies, and then kills the group that it is in. While it
 * lives, no other program can get the group's number. It is forked twice, so that the command has no child to wait for.
 */
const GUARD = `(trap '' HUP INT QUIT TERM USR1 USR2; (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &)`;

function scriptFor({ memoryMb, hasLowPriority }: Launch): string {
  return [
    GUARD,
    ...(memoryMb ? [`ulimit -d ${memoryMb * 1024}`] : []),
    // Descriptor 3 keeps the pipe open in processes that send their output elsewhere, so its end says that all are gone.
    `exec ${hasLowPriority ? "nice " : ""}/bin/sh -c "$1" 3>&1`,
  ].join("\n");
}

/** A real pipe. Node's own are sockets, on which `echo > /dev/stderr` fails. */
function openPipe({ dir, onOutput }: Launch): { reader: Socket; writer: number } {
  // Beside the ledger, as the job may be the one that empties a full /tmp.
  const folder = fs.mkdtempSync(join(dir, ".dawnpost/pipe-"));
  try {
    const path = join(folder, "output");
    execFileSync("/bin/sh", ["-c", 'command -p mkfifo "$0"', path], { stdio: "ignore" });
    const fd = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const writer = fs.openSync(path, "w");
    // One buffer takes every read, so that gigabytes leave nothing to collect.
    const buffer = Buffer.allocUnsafe(65_536);
    const onread = { buffer, callback: (length: number) => onOutput(buffer.subarray(0, length)) };
    return { reader: new Socket({ fd, writable: false, onread } as SocketConstructorOpts).resume(), writer };
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

function startShell(launch: Launch, writer: number): ChildProcess {
  try {
    return spawn("/bin/sh", ["-c", scriptFor(launch), "dawnpost", launch.command], {
      cwd: launch.dir,
      env: launch.env,
      detached: true,
      stdio: ["ignore", writer, writer, "pipe"],
    });
  } finally {
    fs.closeSync(writer);
  }
}

const closed = (stream: Readable) => new Promise((resolve) => stream.on("error", () => {}).on("close", resolve));

/** Waits for an event, but no longer than the time given or until the signal. True if the event came. */
function comesWithin(milliseconds: number, event: Promise<unknown>, signal?: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const giveUp = () => settle(false);
    const timer = setTimeout(giveUp, signal?.aborted ? 0 : milliseconds);
    function settle(hasCome: boolean) {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
      resolve(hasCome);
    }
    signal?.addEventListener("abort", giveUp);
    event.then(() => settle(true), giveUp);
  });
}

/** Runs a shell command in a process group of its own. When this returns, nothing of that group runs any more. */
export async function runInGroup(launch: Launch): Promise<Ending> {
  const { reader, writer } = openPipe(launch);
  const outputClosed = closed(reader);
  const child = startShell(launch, writer);
  await once(child, "spawn");
  const exited = once(child, "exit");
  const guard = (child.stdio[3] as Socket).resume();
  const guardGone = closed(guard);
  const allGone = Promise.all([exited, outputClosed]);

  function signalGroup(signal: NodeJS.Signals): void {
    const isShellThere = child.exitCode === null && child.signalCode === null;
    // With both gone, the number may be another program's by now.
    if (isShellThere || !guard.closed) unless(["ESRCH", "EPERM"], () => process.kill(-Number(child.pid), signal));
  }

  const endedByItself = await comesWithin(launch.timeoutSeconds * 1000, exited, launch.signal);
  const whyCutShort = launch.signal.aborted ? "stop" : "timeout";
  const isClean = endedByItself && (await comesWithin(STRAGGLERS_MS, allGone));
  if (!isClean) {
    signalGroup("SIGTERM");
    await comesWithin(GRACE_MS, allGone);
  }
  signalGroup("SIGKILL");
  // A daemon that has left the group may hold the pipe for ever.
  await comesWithin(AFTER_KILL_MS, Promise.all([allGone, guardGone]));
  reader.destroy();
  guard.destroy();
  child.unref();
  return {
    exit_code: child.exitCode,
    signal: child.signalCode,
    cut_short: endedByItself ? undefined : whyCutShort,
    left_processes: endedByItself && !isClean,
  };
}
