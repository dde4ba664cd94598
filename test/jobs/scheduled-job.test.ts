import { Duration } from "aws-cdk-lib";
import { Pass, Result } from "aws-cdk-lib/aws-stepfunctions";
import { describe, expect, test, vi } from "vitest";
import { processBatch } from "../../functions/jobs/index.js";
import { pause, resume } from "../../functions/jobs/pause.js";
import { recentRuns } from "../../functions/jobs/run-log.js";
import { DAY, HOUR, iso, MINUTE } from "../../functions/platform/time.js";
import { serve } from "../support/http.js";
import { installJob } from "../support/own-job.js";
import { HOMES, startWorld } from "../support/world.js";

const at = (time) => `2027-03-01T${time}:00Z`;

/** An hourly job, first watched at 07:40. */
async function hourly(home, props = {}, work = () => undefined, handlers = {}) {
  const world = await startWorld(home);
  const runs = [];
  const Run = async (run) => (await work(run, runs.push(run))) ?? null;
  installJob(world, props, { Run, ...handlers });
  await world.watchdog();
  const start = (time) => {
    world.setTime(at(time));
    return world.start({ scheduledTime: at(time) }, "report");
  };
  return Object.assign(world, {
    runs,
    startDue: start,
    due: async (time) => world.ended(await start(time)),
    record: async () => (await world.platform.ledger.get("jobs", "report")).value,
    lines: async () => (await recentRuns(world.platform, ["report"], 50)).map(({ line }) => line).reverse(),
    watchAt(time) {
      world.setTime(time.includes("T") ? time : at(time));
      return world.watchdog();
    },
  });
}

describe.each(HOMES)("a ScheduledJob on %s seams", (home) => {
  test("runs once for each due time, and is told its due time and its last successful one", async () => {
    const job = await hourly(home, {}, () => ({ items: 7, detail: "7 rows" }));
    expect(await job.due("08:00")).toBe("[done] 7 rows");
    expect(await job.due("08:00")).toBe("[skipped] already done");
    await job.due("09:00");
    expect(job.runs.map(({ due_at, last_success_due_at }) => [due_at, last_success_due_at])).toEqual([
      [at("08:00"), null],
      [at("09:00"), at("08:00")],
    ]);
    expect(await job.record()).toMatchObject({
      last_status: "succeeded",
      last_items: 7,
      consecutive_failures: 0,
      holders: [],
    });
    await job.watchAt("09:55");
    expect(job.messages).toEqual([]);
  });

  test("retries a failure 3 times, alerts once with the cause and the command, reminds daily, and reports recovery", async () => {
    let broken = true;
    const job = await hourly(home, { schedule: { cron: "0 8 * * MON", timeZone: "UTC" } }, () => {
      if (broken) throw new Error("The database is away.");
    });
    expect(await job.due("08:00")).toBe("[failed] The database is away.");
    expect(job.runs).toHaveLength(4);
    expect(await job.record()).toMatchObject({ consecutive_failures: 1, failed_at: expect.any(Number), holders: [] });
    expect(job.messages[0].body).toMatch(
      /The database is away\.[\s\S]*dawnpost run --job report --due 2027-03-01T08:00:00Z --(env test|dir )/,
    );
    for (const time of ["08:05", "20:00", "2027-03-02T08:05:00Z", "2027-03-02T08:10:00Z"]) await job.watchAt(time);
    broken = false;
    expect(await job.run({}, "report")).toBe("[done] report");
    await job.watchdog();
    expect(job.subjects()).toEqual([
      "report: Run failed",
      "report: Reminder, day 2: Run failed",
      "report: Recovered: Run failed",
    ]);
  });

  test("after being off for several due times, catches up the latest only, and alerts", async () => {
    const job = await hourly(home);
    await job.watchAt("11:20");
    expect(job.runs.map(({ due_at }) => due_at)).toEqual([at("11:00")]);
    // Scheduler's own retries arrive afterwards.
    expect(await job.run({ scheduledTime: at("10:00") }, "report")).toBe("[skipped] too late");
    expect(await job.run({ scheduledTime: at("11:00") }, "report")).toBe("[skipped] already done");
    await job.watchAt("11:25");
    expect(job.runs).toHaveLength(1);
    expect(job.subjects()).toEqual(["report: Missed start"]);
    await job.due("12:00");
    await job.watchAt("12:05");
    expect(job.subjects()).toEqual(["report: Missed start", "report: Recovered: Missed start"]);
  });

  test.each([{ missed: "none" }, { startingDeadline: Duration.minutes(3) }])(
    "with %j it only alerts",
    async (props) => {
      const job = await hourly(home, props);
      await job.watchAt("08:10");
      expect(await job.run({ scheduledTime: at("08:00") }, "report")).toBe("[skipped] too late");
      expect([job.runs, job.subjects()]).toEqual([[], ["report: Missed start"]]);
    },
  );

  test.each([
    ["forbid", 1, ["[done] report", "[skipped] already running"]],
    ["replace", 2, ["[failed] The run never finished: a newer run replaced it.", "[done] report"]],
    ["allow", 2, ["[done] report", "[done] report"]],
  ])("an overlong run under %s", async (overlap, starts, lines) => {
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const job = await hourly(home, { overlap, expectedDuration: Duration.minutes(15) }, (_run, count) =>
      count === 1 ? held : undefined,
    );
    const first = await job.startDue("08:00");
    await vi.waitFor(() => expect(job.runs).toHaveLength(1), 10_000);
    await job.due("09:00");
    expect((await job.platform.executions.state(first)).status).toBe(overlap === "replace" ? "ended" : "running");
    release();
    await job.idle();
    expect(job.runs).toHaveLength(starts);
    expect(await job.lines()).toEqual(lines);
    expect((await job.record()).holders).toEqual([]);
  });

  test("records an execution that was stopped, and frees its lock, although no Catch ran", async () => {
    const job = await hourly(home, {}, (_run, count) => (count === 1 ? new Promise(() => {}) : undefined));
    const execution = await job.startDue("08:00");
    await vi.waitFor(() => expect(job.runs).toHaveLength(1), 10_000);
    await job.platform.executions.stop(execution);
    await job.watchAt("08:05");
    expect(await job.lines()).toEqual(["[failed] The run never finished: it was stopped."]);
    expect(job.subjects()).toEqual(["report: Run never finished"]);
    expect(await job.run({}, "report")).toBe("[done] report");
  });

  test("judges the deadline by the job's own verification", async () => {
    let verification = { valid: false, detail: "0 rows" };
    const verified = [];
    const props = ({ lambda }) => ({
      schedule: { cron: "0 8 * * *", timeZone: "UTC" },
      deadline: "09:00",
      verify: lambda(),
    });
    const job = await hourly(home, props, () => ({ file: "a.csv" }), {
      "Verify output": async (event) => verified.push(event) && verification,
    });
    expect(await job.due("08:00")).toBe("[failed] The verification did not pass: 0 rows");
    expect(verified[0]).toMatchObject({ run: { due_at: at("08:00") }, result: { file: "a.csv" } });
    await job.watchAt("08:55");
    expect(job.subjects()).toEqual(["report: Run failed"]);
    await job.watchAt("09:00");
    expect(job.subjects()).toEqual(["report: Run failed"]);
    expect((await job.record()).incidents.map(({ kind }) => kind)).toEqual(["failed", "deadline"]);
    verification = null;
    expect(await job.run({}, "report")).toMatch(/^\[failed\]/);
    verification = { valid: true };
    await job.run({}, "report");
    expect(job.subjects()).toEqual(["report: Run failed", "report: Recovered: Run failed"]);
  });

  test("is not watched while paused, and misses nothing afterwards", async () => {
    const job = await hourly(home);
    await pause(job.platform, job.jobs.report.spec);
    expect(await job.due("08:00")).toBe("[skipped] paused");
    job.advance(3 * DAY + 30 * MINUTE);
    await resume(job.platform, job.jobs.report.spec);
    await job.watchdog();
    expect([job.runs, job.messages]).toEqual([[], []]);
  });
});

test.each([
  ["start", ["07:40", "08:10", "08:40"]],
  ["finish", ["07:40", "08:17", "08:54"]],
])("an interval counted from the last %s", async (from, times) => {
  const world = await startWorld("local");
  const starts = [];
  const Run = async () => {
    starts.push(iso(world.now()).slice(11, 16));
    world.advance(7 * MINUTE);
    return null;
  };
  installJob(world, { schedule: { every: Duration.minutes(30), from } }, { Run });
  // Stands for the Wait state, which the world skips.
  world.around = (step, call, { input }) => {
    if (step === "Lock") world.advance(Math.max(0, Date.parse(input.waitUntil) - world.now()));
    return call();
  };
  for (let pass = world.now(); starts.length < 3; pass += 5 * MINUTE) {
    if (pass < world.now() - MINUTE) continue;
    world.advance(Math.max(0, pass - world.now()));
    await world.watchdog();
  }
  expect([starts, world.messages]).toEqual([times, []]);
});

test("a dry run never reaches work that knows nothing of them", async () => {
  const job = await hourly("local");
  expect([await job.run({ dryRun: true }, "report"), job.runs]).toEqual(["[skipped] this job has no dry run", []]);
});

test("wraps a chain", async () => {
  const job = await hourly("local", ({ stack }) => ({
    chain: new Pass(stack, "First").next(
      new Pass(stack, "Second", { result: Result.fromObject({ skipped: "nothing new" }) }),
    ),
  }));
  expect(await job.due("08:00")).toBe("[skipped] nothing new");
  expect((await job.record()).last_success_at).toBeDefined();
});

test("a batch's retries and later runs take only what is left", async () => {
  const seen = [];
  let bad = "b";
  const process = (item) => {
    seen.push(item);
    if (item === bad) throw new Error("no");
  };
  const job = await hourly("aws", { batches: true, retries: 1 }, (run) =>
    processBatch(run, { items: ["a", "b", "c"], id: String, process }),
  );
  vi.stubEnv("DAWNPOST_ENV", "test");
  expect(await job.due("08:00")).toBe("[failed] 1 of 3 items failed. b: no");
  bad = undefined;
  expect(await job.due("09:00")).toBe("[done] report");
  expect(seen).toEqual(["a", "b", "c", "b", "b"]);
  expect((await job.record()).last_items).toBe(1);
});

test.each([
  ["healthchecks", ["/p/start?rid=", "/p?rid=", "/p/start?rid=", "/p/fail?rid="]],
  ["cronitor", ["/p?state=run&series=", "/p?state=complete&series=", "/p?state=run&series=", "/p?state=fail&series="]],
])("pings %s, whose errors never fail the job", async (heartbeat, pings) => {
  const monitor = await serve(() => [500, ""]);
  const job = await hourly("aws", { heartbeat, retries: 0 }, (_run, count) => ({ valid: count !== 2 }));
  job.aws.parameters.set("/dawnpost/test/secrets/heartbeat-report", `${monitor.url}/p`);
  expect([await job.due("08:00"), await job.due("09:00")]).toEqual([
    "[done] report",
    "[failed] The output is not valid.",
  ]);
  expect(monitor.requests.map(({ url }) => url.slice(0, -36))).toEqual(pings);
  job.aws.parameters.set("/dawnpost/test/secrets/heartbeat-report", "no URL, but a s3cret");
  expect(await job.due("10:00")).toBe("[done] report");
  expect(JSON.stringify(job.logs)).not.toContain("s3cret");
});

test("the publisher tries a failed day again, twice at most", async () => {
  const world = await startWorld("local");
  world.jobs = { publish: world.jobs.publish };
  await world.platform.files.put("drafts/0123456789abcdef.json", "{ damaged");
  await world.run({ scheduledTime: at("07:40") });
  for (let hours = 0; hours < 16; hours += 0.25, world.advance(HOUR / 4)) await world.watchdog();
  const runs = await recentRuns(world.platform, ["publish"], 10);
  expect(runs.map(({ status }) => status)).toEqual(["failed", "failed", "failed"]);
  expect(world.subjects().filter((subject) => subject.includes("Run failed"))).toHaveLength(1);
});
