import { execFile, execFileSync } from "node:child_process";
import { chmodSync, cpSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratch } from "./scratch.js";

const NOBODY = 65534;
const IS_ROOT = process.getuid() === 0;
const BECOME_NOBODY = `data:text/javascript,process.setgroups([]);process.setgid(${NOBODY});process.setuid(${NOBODY})`;

/** Gives the built CLI as a user whom file modes bind, which they do not for root. That user gets to own `dir`. */
export function cliOfPlainUser(dir) {
  // The checkout may be in a folder that only root can enter.
  const installed = scratch();
  chmodSync(installed, 0o755);
  for (const path of ["package.json", "dist/machines.json", "dist/cli"]) {
    cpSync(path, join(installed, path), { recursive: true });
  }
  onTestFinished(() => void execFileSync("chmod", ["-R", "u+rwX", dir]));

  return (...args) => {
    if (IS_ROOT) execFileSync("chown", ["-R", `${NOBODY}:${NOBODY}`, dir]);
    const node = [...(IS_ROOT ? ["--import", BECOME_NOBODY] : []), join(installed, "dist/cli/main.js")];
    return new Promise((done) => {
      execFile(process.execPath, [...node, ...args], { cwd: dir }, (error, stdout, stderr) =>
        done({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  };
}
