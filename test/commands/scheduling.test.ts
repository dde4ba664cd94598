import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FolderLedger } from "../../functions/platform/local/folder-ledger.js";
import { update } from "../../functions/platform/records.js";
import { DAY } from "../../functions/platform/time.js";
import { scratch } from "../support/scratch.js";
import { dawnpost } from "../support/world.js";
import { CLI, eventually, folderWith, isRunning, started } from "./support.js";

const changeRecord = ({ dir }, changes) =>
  update(new FolderLedger(join(dir, ".dawnpost/ledger"), Date.now), "jobs", "work", (job) => ({ ...job, ...changes }));

async function folderWithMissedRun(command) {
  const folder = folderWith({ command, cron: `0 ${(new Date().getUTCHours() + 12) % 24} * * *` });
  await folder.cli(["check"]);
  await changeRecord(folder, { watched_since: Date.now() - DAY });
  return folder;
}

test("the watchdog ends while its catch-up runs on, and starts no second one", async () => {
  const folder = await folderWithMissedRun("echo $$ >> pids; exec sleep 50");
  expect((await folder.cli(["check"])).stdout).toContain("Missed start");
  const [pid] = await folder.pids(1);
  await folder.cli(["check"]);
  expect(isRunning(pid)).toBe(true);
  await folder.cli(["stop", "--job", "work"]);
  expect(await folder.json("log")).toHaveLength(1);
});

test("as a service, the watchdog leaves a catch-up to the job's own unit", async () => {
  const folder = await folderWithMissedRun("echo ran >> runs");
  await started("/bin/sh", [
    "-c",
    'SYSTEMD_EXEC_PID=$$ exec "$0" "$@"',
    process.execPath,
    CLI,
    "check",
    "--dir",
    folder.dir,
  ]);
  const [, watched] = /^PathChanged=(.*)/m.exec((await folder.cli(["units"])).stdout);
  expect(existsSync(watched)).toBe(true);
  expect(folder.lines("runs")).toEqual([]);
  expect((await folder.run("--scheduled")).stdout).toBe("[done] work\n");
});

test("an interval job starts at once when new, not before its time after a boot, and waits if it is nearly due", async () => {
  const folder = folderWith({ command: "true", every: "30m", from: "finish" });
  await folder.cli(["check"]);
  await eventually(async () =>
    expect(await folder.json("status")).toMatchObject([{ last_status: "succeeded", running: false }]),
  );
  expect(await folder.run("--scheduled")).toMatchObject({ code: 0, stdout: "[skipped] not due yet\n" });
  const due = Date.now() + 4000;
  await changeRecord(folder, { last_finished_at: due - 1_800_000, slot: undefined });
  expect((await folder.run("--scheduled")).stdout).toBe("[done] work\n");
  expect(Date.parse((await folder.json("log"))[0].started_at)).toBeGreaterThan(due - 100);
});

test("a run that has outlived its lock is ended before the next begins", async () => {
  const folder = folderWith({ command: "[ -e pids ] || { echo $$ >> pids; exec sleep 50; }", idempotent: true });
  const first = folder.run();
  const [pid] = await folder.pids(1);
  await changeRecord(folder, { holders: [] });
  expect((await folder.run()).stdout).toBe("[done] work\n");
  expect(isRunning(pid)).toBe(false);
  expect((await first).stdout).toBe("[failed] The run was stopped.\n");
});

test("units carry the description, the meaning and the limits as text", async () => {
  const job = { command: "date +%F 'a'", description: `100% "sure"\nUser=root \\`, memoryMb: 500, cpuPercent: 50 };
  const folder = folderWith({ ...job, every: "1h" });
  expect((await folder.cli(["units"])).stdout.split("\n")).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^Description=.*\(100%% "sure" User=root \\\): 60 min after the last start$/),
      "MemoryMax=564M",
      "CPUQuota=50%",
      "OnBootSec=60",
      "OnUnitActiveSec=3600",
      "TimeoutStartSec=300",
    ]),
  );
  const { stdout } = await folder.cli(["units", "--cron"]);
  expect(stdout).toMatch(/^# .*100% "sure" User=root.*\n(# .*\n)+@reboot .*run --scheduled --job work/m);
  expect(stdout).toContain("500 MB");
});

test("with no site, a command that needs one says so, and makes no folder", async () => {
  const folder = folderWith({ command: "true" }, { alerts: "off" });
  const note = join(scratch(), "note.md");
  writeFileSync(note, "A note.");
  const needingSite = [
    ["run"],
    ["pause"],
    ["add", note],
    ["queue"],
    ["build"],
    ["serve"],
    ["review", "list"],
    ["retract", "a"],
    ["export", scratch()],
  ];
  for (const args of needingSite)
    expect(await folder.cli(args)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/needs a site|no site here.*work/),
    });
  for (const command of ["status", "log", "check", "jobs"]) expect((await folder.cli([command])).code).toBe(0);
  expect((await folder.cli(["doctor"])).stdout).toContain("Alerts are off");
  expect(readdirSync(folder.dir).sort()).toEqual([".dawnpost", "dawnpost.yaml"]);
});

test("the example takes each line of its crontab to a job that runs", { timeout: 180_000 }, async () => {
  const dir = scratch();
  cpSync("examples/crontab", dir, { recursive: true });
  const cli = async (...args) => (await dawnpost([...args, "--dir", dir])).stdout;
  const text = (name) => readFileSync(join(dir, name), "utf8");
  const jobs = JSON.parse(await cli("jobs", "--json"));
  expect(text("crontab").match(/^[\d*@]/gm)).toHaveLength(10);
  expect(jobs).toHaveLength(10);
  for (const { name } of jobs) expect(await cli("run", "--job", name)).toBe(`[done] ${name}\n`);
  expect(text("out/sales.txt")).toBe("144.75 EUR\n");
  expect(text("out/to-order.txt")).toBe("strainer\n");
  expect(await cli("log", "--job", "invoices", "--output")).toMatch(/^Billed the orders/);
  expect(await cli("jobs")).toContain("Nightly copy of the shop's data");
  expect((await cli("units")).match(/^# .*\.timer$/gm)).toHaveLength(11);
  expect((await cli("units", "--cron")).match(/^[\d*@]/gm)).toHaveLength(11);
});
