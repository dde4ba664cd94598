import { execFile } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { isStillRunning } from "../../functions/platform/local/process-identity.js";
import { scratch } from "../support/scratch.js";

export const CLI = resolve("dist/cli/main.js");

export const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 50 });

export const isRunning = (pid) => isStillRunning(pid, undefined);

/** Starts a program. The promise of its result also has its `child`. */
export function started(program, args, env = {}) {
  let child;
  const result = new Promise((done) => {
    child = execFile(program, args, { env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      done({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return Object.assign(result, { child });
}

/** A folder whose settings have one job, `work`, and no site. */
export function folderWith(job, settings = {}) {
  const dir = scratch();
  const work = { ...(!job.every && { cron: "0 4 * * *" }), expectedDuration: "1m", ...job };
  writeFileSync(join(dir, "dawnpost.yaml"), JSON.stringify({ jobs: { work }, ...settings }));
  const cli = (args, env = {}) => started(process.execPath, [CLI, ...args, "--dir", dir], env);
  const text = (name) => (existsSync(join(dir, name)) ? readFileSync(join(dir, name), "utf8") : "");
  const lines = (name) => text(name).split("\n").filter(Boolean);
  return {
    dir,
    cli,
    lines,
    run: (...args) => cli(["run", "--job", "work", ...args]),
    json: async (...args) => JSON.parse((await cli([...args, "--json"])).stdout),
    /** Waits until the command has written that many process ids to the file `pids`. */
    async pids(count) {
      await eventually(() => expect(lines("pids")).toHaveLength(count));
      return lines("pids").map(Number);
    },
  };
}
