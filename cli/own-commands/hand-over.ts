import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packagePath } from "../../functions/platform/package.js";
import type { Executions, JobPlatform } from "../../functions/platform/seams.js";
import { iso } from "../../functions/platform/time.js";
import type { CommandJob } from "./define.js";
import { isSystemdService } from "./under-systemd.js";

// A command may run for days. Inside the watchdog, it would hold up every later pass and miss its own limits. So the
// watchdog only has `run --scheduled` started, as a timer does, and that finds the due time itself.

/** The job's path unit watches this file. */
export const startFileOf = (dir: string, job: string): string => join(dir, ".dawnpost/starts", job);

function startOwnService(dir: string, job: string): void {
  const file = startFileOf(dir, job);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${iso(Date.now())}\n`);
}

async function startOwnProcess(dir: string, job: string): Promise<void> {
  const args = [packagePath("dist/cli/main.js"), "run", "--scheduled", "--job", job, "--dir", dir];
  const child = spawn(process.execPath, args, { detached: true, stdio: "ignore" });
  await once(child, "spawn");
  child.unref();
}

/** The platform for the watchdog, on which commands start apart from this process. */
export function handingOver(platform: JobPlatform, dir: string, commands: Map<string, CommandJob>): JobPlatform {
  const executions: Executions = {
    async start(job, input) {
      if (!commands.has(job)) return platform.executions.start(job, input);
      // When a service ends, systemd kills whatever it has started.
      if (isSystemdService()) startOwnService(dir, job);
      else await startOwnProcess(dir, job);
      return `handed-over/${job}`;
    },
    stop: (id) => platform.executions.stop(id),
    state: (id) => platform.executions.state(id),
  };
  return { ...platform, executions };
}
