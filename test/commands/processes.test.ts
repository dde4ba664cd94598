import { statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Tail } from "../../cli/own-commands/tail.js";
import { Processes } from "../../functions/platform/local/processes.js";
import { serve } from "../support/http.js";
import { eventually, folderWith, isRunning, started } from "./support.js";

const FORKS_AND_HANGS = "echo $$ >> pids; sleep 300 & echo $! >> pids; wait";
const outputOf = (folder) => folder.json("log", "--job", "work", "--output");

test("a command runs in the folder, knows its run, and gets none of dawnpost's secrets", async () => {
  const folder = folderWith(
    { command: "env > env; echo out > /dev/stdout; echo err > /dev/stderr; cat" },
    { site: { title: "Notes" } },
  );
  const env = { DAWNPOST_GIT_TOKEN: "SECRET", AWS_SECRET_ACCESS_KEY: "SECRET", PGHOST: "db" };
  expect(await folder.cli(["run", "--scheduled", "--job", "work"], env)).toMatchObject({
    code: 0,
    stdout: "[done] work\n",
  });
  const kept = await outputOf(folder);
  expect(kept).toMatchObject({ output: "out\nerr\n", due_at: expect.stringMatching(/T04:00:00Z$/) });
  expect(folder.lines("env")).toEqual(
    expect.arrayContaining([
      `DAWNPOST_RUN_ID=${kept.run_id}`,
      `DAWNPOST_DUE_AT=${kept.due_at}`,
      "DAWNPOST_LAST_SUCCESS_DUE_AT=",
      "PGHOST=db",
    ]),
  );
  expect(folder.lines("env").join()).not.toContain("SECRET");
});

test("output is kept in private, is shown as plain text, and reaches no alert, heartbeat or log line", async () => {
  const hook = await serve();
  const command = String.raw`printf '\033[31mPRIVATE\033[0m\033]0;title\007\302\233\010\rnext'; exit 3`;
  const folder = folderWith({ command, heartbeat: "healthchecks" }, { alerts: { webhook: `${hook.url}/hook` } });
  const run = await folder.cli(["run", "--job", "work"], { DAWNPOST_HEARTBEAT_WORK: `${hook.url}/ping` });
  expect(run).toMatchObject({ code: 1, stdout: expect.stringContaining("[failed] The command exited with code 3.") });
  expect(hook.requests.map(({ url }) => url.split("?")[0])).toEqual(["/ping/start", "/ping/fail", "/hook"]);
  expect(JSON.stringify([run, hook.requests, await folder.json("log"), await folder.json("jobs")])).not.toContain(
    "PRIVATE",
  );
  expect(statSync(join(folder.dir, ".dawnpost/output/work.json")).mode & 0o777).toBe(0o600);
  for (const format of [[], ["--json"]]) {
    const { stdout } = await folder.cli(["log", "--job", "work", "--output", ...format]);
    expect(stdout).toContain("PRIVATE");
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  }
});

test("the timeout ends a command that hangs, with all that it forked, and lets them tidy up", async () => {
  const child = `sh -c 'trap "sleep 1; echo tidied > tidied; exit" TERM; sleep 300 & wait' > /dev/null 2>&1`;
  const folder = folderWith({ command: `${child} & ${FORKS_AND_HANGS}`, expectedDuration: "1s" });
  expect(await folder.run()).toMatchObject({ code: 1, stdout: expect.stringContaining("ran past its timeout") });
  expect((await folder.pids(2)).filter(isRunning)).toEqual([]);
  expect(folder.lines("tidied")).toEqual(["tidied"]);
});

test("a command that ignores SIGTERM is killed", async () => {
  const folder = folderWith({ command: `trap '' TERM; ${FORKS_AND_HANGS}`, expectedDuration: "1s" });
  expect((await folder.run()).stdout).toContain("ran past its timeout, and was ended by SIGKILL");
  expect((await folder.pids(2)).filter(isRunning)).toEqual([]);
});

test.each([
  ["kill -s KILL $$", "was killed by SIGKILL"],
  ["kill -s KILL 0", "was killed by SIGKILL"],
  ["sh -c 'kill -s SEGV $$'; exit", "exited with code 139 (SIGSEGV)"],
  ["no-such-program", "exited with code 127 (a program was not found)"],
])("%s is reported in words", async (command, words) => {
  expect(await folderWith({ command }).run()).toMatchObject({ code: 1, stdout: expect.stringContaining(words) });
});

test("a background child that holds the output open does not hold the run", async () => {
  const folder = folderWith({ command: "sleep 300 & echo $! >> pids" });
  expect((await folder.run()).stdout).toBe("[done] work, without what it left in the background\n");
  expect((await folder.pids(1)).filter(isRunning)).toEqual([]);
});

test.each(["SIGKILL", "SIGTERM", "SIGINT"])(
  "when dawnpost gets %s, no orphan stays and the due time is used up",
  async (signal) => {
    const folder = folderWith({ command: FORKS_AND_HANGS });
    const run = folder.run("--scheduled");
    const pids = await folder.pids(2);
    run.child.kill(signal);
    expect((await run).code).toBe(signal === "SIGKILL" ? signal : 1);
    await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
    expect((await folder.run("--scheduled")).stdout).toBe("[skipped] already tried\n");
    expect(folder.lines("pids")).toHaveLength(2);
  },
);

test("a second start is refused while one runs, and stop ends the first with no retry", async () => {
  const folder = folderWith({ command: `echo begun; ${FORKS_AND_HANGS}`, idempotent: true });
  const first = folder.run();
  const pids = await folder.pids(2);
  expect(await folder.run()).toMatchObject({ code: 0, stdout: "[skipped] already running\n" });
  expect((await folder.cli(["stop", "--job", "work"])).stdout).toMatch(/^Stopped work/);
  expect(pids.filter(isRunning)).toEqual([]);
  expect(await first).toMatchObject({ code: 1, stdout: "[failed] The run was stopped.\n" });
  expect(await outputOf(folder)).toMatchObject({
    output: "begun\n",
    endings: [{ cut_short: "stop", signal: "SIGTERM" }],
  });
  expect((await folder.json("log")).at(-1).line).toContain("dawnpost stop");
  expect(await folder.cli(["stop", "--job", "work"])).toMatchObject({ code: 0, stdout: "work is not running.\n" });
});

test("replace starts the new command only once the old one is gone", async () => {
  const old = `trap 'sleep 2; echo old ended >> order; exit' TERM; ${FORKS_AND_HANGS}`;
  const folder = folderWith({
    command: `if [ -e pids ]; then echo new began >> order; else ${old}; fi`,
    overlap: "replace",
    idempotent: true,
  });
  const first = folder.run();
  await folder.pids(2);
  expect((await folder.run()).stdout).toBe("[done] work\n");
  expect((await first).code).toBe(1);
  expect(folder.lines("order")).toEqual(["old ended", "new began"]);
});

test("allow runs both, and stop ends both", async () => {
  const folder = folderWith({ command: FORKS_AND_HANGS, overlap: "allow", idempotent: true });
  const runs = [folder.run(), folder.run()];
  const pids = await folder.pids(4);
  await folder.cli(["stop", "--job", "work"]);
  await Promise.all(runs);
  expect(pids.filter(isRunning)).toEqual([]);
});

test("timers that fire together start a due time once, and a job that is not idempotent is not retried", async () => {
  const folder = folderWith({ command: "echo >> starts started; exit 1", overlap: "allow" });
  await Promise.all([1, 2, 3, 4].map(() => folder.run("--scheduled")));
  expect(folder.lines("starts")).toHaveLength(1);
});

test("each attempt has its own timeout, and verify has the last word", async () => {
  const command = "[ -e tried ] || { touch tried; sleep 300; }";
  const folder = folderWith({
    command,
    verify: "test -s dump.sql",
    expectedDuration: "1s",
    idempotent: true,
    retries: 1,
  });
  expect((await folder.run()).stdout).toContain("[failed] The verification did not pass: it exited with code 1.");
  expect((await outputOf(folder)).endings).toMatchObject([
    { step: "command", cut_short: "timeout" },
    { step: "command", exit_code: 0 },
    { step: "verify", exit_code: 1 },
  ]);
  expect((await folderWith({ command: "echo x > dump.sql", verify: "test -s dump.sql" }).run()).code).toBe(0);
});

test.runIf(process.platform === "linux")("gigabytes of output cost no memory, and their end is kept", async () => {
  const folder = folderWith({ command: "head -c 2000000000 /dev/zero; grep VmHWM /proc/$PPID/status" });
  expect((await folder.run()).code).toBe(0);
  const { output, printed_bytes } = await outputOf(folder);
  expect(printed_bytes).toBeGreaterThan(2e9);
  expect(output).toHaveLength(65_536);
  expect(Number(/VmHWM:\s+(\d+) kB\n$/.exec(output)[1])).toBeLessThan(150_000);
});

test("outside systemd, dawnpost applies the limits itself", async () => {
  const folder = folderWith({ command: "ulimit -d > limits; nice >> limits", memoryMb: 100, cpuPercent: 20 });
  await folder.run();
  const [memory, niceness] = folder.lines("limits").map(Number);
  expect(memory).toBe(102_400);
  expect(niceness).toBeGreaterThan(0);
});

test("a daemon that has left the group neither holds the run nor is killed", async () => {
  const daemon = `require("child_process").spawn("sleep", ["300"], { detached: true, stdio: "inherit" })`;
  const folder = folderWith({
    command: `'${process.execPath}' -e 'c = ${daemon}; c.unref(); fs.writeFileSync("pids", String(c.pid))'`,
  });
  const run = folder.run();
  const [pid] = await folder.pids(1);
  onTestFinished(() => void process.kill(pid));
  expect((await run).code).toBe(0);
  expect(isRunning(pid)).toBe(true);
});

test("a program that has a dead run's process id is never signalled", async () => {
  const { child } = started("sleep", ["300"]);
  const executions = new Processes(async () => "");
  await executions.stop(`${child.pid}/run/${hostname()}/an-earlier-boot+1`);
  await expect(executions.stop(`${child.pid}/run/${hostname()}/`)).rejects.toThrow("left alone");
  expect(isRunning(child.pid)).toBe(true);
});

test("a tail is the end of all that was added", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20 }), fc.array(fc.uint8Array({ maxLength: 50 })), (size, chunks) => {
      const tail = new Tail(size);
      for (const chunk of chunks) tail.add(chunk);
      expect(tail.bytes()).toEqual(Buffer.concat(chunks).subarray(-size));
    }),
  );
});

test("a failed run's output outlasts the next run", async () => {
  const folder = folderWith({ command: "test -e tried || { touch tried; echo disk full; exit 1; }; echo fine" });
  for (let run = 0; run < 2; run++) await folder.cli(["run", "--job", "work"]);
  expect((await outputOf(folder)).output).toBe("fine\n");
  expect((await folder.json("log", "--job", "work", "--output", "--failed")).output).toBe("disk full\n");
});
