import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { seeded } from "../faults/random.js";
import { startCliTrial } from "../faults/real-cli.js";
import { EVERYTHING } from "../faults/sweep.js";
import { scratch } from "../support/scratch.js";

/** Runs the CLI, and gives the times of its log lines. It is killed `delay` milliseconds after the line `number`. */
async function runAndKill(dir, number = -1, delay = 0) {
  const child = spawn(process.execPath, ["dist/cli/main.js", "run", "--dir", dir], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const times = [];
  createInterface(child.stderr).on("line", (line) => {
    if (!line.startsWith("{") || times.push(performance.now()) - 1 !== number) return;
    setTimeout(() => child.kill("SIGKILL"), delay);
  });
  const [, signal] = await once(child, "close");
  return { times, killed: signal === "SIGKILL" };
}

test("kill -9 at seeded moments breaks no promise", { timeout: 900_000 }, async () => {
  const trial = await startCliTrial("a post");
  const { dir } = trial.site.world;
  const below = seeded();
  // Each step logs a line. Counting from one of those spreads the moments over the steps on any machine.
  const { times } = await runAndKill(dir);
  const rounds = EVERYTHING ? 200 : 24;
  let kills = 0;
  for (let round = 0; round < rounds; round++) {
    const number = round % (times.length - 1);
    const delay = ((times[number + 1] - times[number]) * below(100)) / 100;
    await trial.begin(`kill -9, ${delay.toFixed(0)} ms after log line ${number}`);
    kills += Number((await runAndKill(dir, number, delay)).killed);
    await trial.recover(async () => (await trial.cli()).line);
  }
  console.log(`kill -9: ${kills} of ${rounds} runs`);
  expect(trial.problems).toEqual([]);
  expect(kills).toBeGreaterThan(rounds / 2);
});

test("a disk that fills at any write fails clearly, and breaks no promise", async () => {
  const trial = await startCliTrial("a set-aside, then a post");
  let write = 1;
  for (; ; write++) {
    await trial.begin(`full from write ${write}`);
    if (!(await trial.runOnFullDisk({ FULL_FROM: String(write) }))) break;
    await trial.recover();
  }
  console.log(`ENOSPC: ${write - 1} writes`);
  expect(trial.problems).toEqual([]);
  expect(write).toBeGreaterThan(30);
});

test("a really full disk fails clearly until there is room", async ({ skip }) => {
  const trial = await startCliTrial("a post");
  const { dir } = trial.site.world;
  const copy = scratch();
  cpSync(dir, copy, { recursive: true });
  skip(
    spawnSync("mount", ["-t", "tmpfs", "-o", "size=1m", "tmpfs", dir]).status !== 0,
    "Mounting is not allowed here.",
  );
  onTestFinished(() => void spawnSync("umount", [dir]));
  cpSync(copy, dir, { recursive: true, preserveTimestamps: true });

  let free = 0;
  for (; free < 40; free++) {
    rmSync(`${dir}/ballast`, { force: true });
    const { bavail, bsize } = statfsSync(dir);
    writeFileSync(`${dir}/ballast`, Buffer.alloc((bavail - free) * bsize));
    if (!(await trial.runOnFullDisk())) break;
    await trial.check(`with ${free} blocks free`);
  }
  await trial.check("with room", { settled: true });
  console.log(`tmpfs: ${free} runs failed`);
  expect(trial.problems).toEqual([]);
  expect(free).toBeGreaterThan(3);
});

test("a source that gets the CLI killed three times is set aside by the fourth run", async () => {
  const { site, cli } = await startCliTrial("a post");
  const lines = [];
  for (let run = 0; run < 4; run++) lines.push((await cli({ KILL_ON: "inbox/b.md" })).line);
  expect(lines).toEqual(["", "", "", "[posted] c"]);
  expect(await site.world.text("set-aside/b.md.reason.txt")).toMatch(/crashed or timed out 3 times/);
  expect(site.world.subjects()).toContain("publish: Run never finished, now over");
});
