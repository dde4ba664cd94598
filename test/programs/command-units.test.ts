import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../commands/support.js";
import { scratch } from "../support/scratch.js";
import { dawnpost } from "../support/world.js";

test.each([{ every: "30m", from: "finish" }, { overlap: "replace" }])(
  "systemd accepts the units of %j",
  async (job) => {
    const description = `50% of "it" %h \\`;
    const folder = folderWith({ command: "true", description, memoryMb: 200, cpuPercent: 150, ...job });
    const [dir, out] = [join(scratch(), `a %h "b" it's`), scratch()];
    mkdirSync(dir);
    renameSync(join(folder.dir, "dawnpost.yaml"), join(dir, "dawnpost.yaml"));
    await dawnpost(["units", "--dir", dir, "--out", out, "--user", "daemon"]);
    const files = readdirSync(out).map((name) => join(out, name));
    const verify = (env) =>
      spawnSync("systemd-analyze", ["verify", ...files], { env: { PATH: process.env.PATH, ...env }, encoding: "utf8" });
    expect(verify({})).toMatchObject({ status: 0, stderr: "" });
    const { stdout } = verify({ SYSTEMD_LOG_LEVEL: "debug" });
    expect(stdout).toContain(`PathChanged: ${dir}/.dawnpost/starts/work`);
    expect(stdout).toContain(`(${description})`);
    const limited = files.filter((file) => readFileSync(file, "utf8").includes("CPUQuota=150%"));
    expect(limited).toEqual([expect.stringMatching(job.overlap ? /run-work@\.service$/ : /run-work\.service$/)]);
  },
);
