import { Duration } from "aws-cdk-lib";
import { describe, expect, test, vi } from "vitest";
import { pause, resume } from "../../functions/jobs/pause.js";
import { skippedLines } from "../../functions/jobs/pause-text.js";
import { readJob } from "../../functions/jobs/record.js";
import { recentRuns } from "../../functions/jobs/run-log.js";
import { TransientError } from "../../functions/platform/errors.js";
import { update } from "../../functions/platform/records.js";
import { iso, MINUTE } from "../../functions/platform/time.js";
import { installJob } from "../support/own-job.js";
import { HOMES, startWorld } from "../support/world.js";

const first = (month) => `2027-0${month}-01T05:00:00Z`;
const DONE = "[done] report";

/** A monthly job that is not idempotent, first watched on 20 December. */
async function invoices(home, props = {}) {
  const world = await startWorld(home, {}, { start: "2026-12-20T00:00:00Z" });
  const job = Object.assign(world, {
    runs: [],
    work: (_run) => undefined,
    dues: () => job.runs.map(({ due_at }) => due_at),
    byHand: (input = {}) => world.run(input, "report"),
    record: () => readJob(world.platform, world.jobs.report.spec),
    scheduled(time) {
      world.setTime(time);
      return world.run({ scheduledTime: time }, "report");
    },
    async failAt(time) {
      job.work = () => ({ valid: false });
      await job.scheduled(time);
      job.work = () => undefined;
    },
    /** Each execution of a range starts the next. */
    async rangeEnded() {
      for (let step = 0; step < 5; step++) await world.idle();
    },
    install(more) {
      const Run = async (run) => (job.runs.push(run) && (await job.work(run))) ?? null;
      const schedule = { cron: "0 5 1 * *", timeZone: "UTC" };
      installJob(world, { schedule, idempotent: false, retries: 0, ...props, ...more }, { Run });
    },
  });
  job.install();
  await world.watchdog();
  return job;
}

/** Starts a run whose work waits until `finish` is called. */
async function held(job, input) {
  const before = job.runs.length;
  let finish;
  job.work = () => new Promise((resolve) => (finish = resolve));
  const execution = await job.start(input, "report");
  await vi.waitFor(() => expect(job.runs).toHaveLength(before + 1), 10_000);
  job.work = () => undefined;
  return { execution, finish: () => finish() ?? job.ended(execution) };
}

describe.each(HOMES)("reruns on %s seams", (home) => {
  test("a missed start that was caught up is not run again without force", async () => {
    const job = await invoices(home);
    job.setTime("2027-01-01T09:00:00Z");
    await job.watchdog();
    expect(await job.byHand()).toBe("[skipped] already done");
    expect(await job.byHand({ due: "2027-01-01" })).toBe("[skipped] already done");
    expect(await job.byHand({ force: true })).toBe(DONE);
    expect(job.dues()).toEqual([first(1), first(1)]);
  });

  test("a plain run answers the due time that failed, and the log shows it", async () => {
    const job = await invoices(home);
    await job.scheduled(first(1));
    await job.failAt(first(2));
    job.advance();
    expect(await job.byHand()).toBe(DONE);
    expect(job.runs.at(-1)).toMatchObject({ due_at: first(2), last_success_due_at: first(1) });
    expect((await job.record()).last_success_due_at).toBe(Date.parse(first(2)));
    const log = await recentRuns(job.platform, ["report"], 9);
    expect(log.map(({ due_at }) => due_at)).toEqual([first(2), first(2), first(1)]);
  });

  test("a range goes oldest first, passes over what is done and stops at a failure", async () => {
    const job = await invoices(home);
    await job.scheduled(first(2));
    job.setTime("2027-05-02T00:00:00Z");
    job.work = ({ due_at }) => ({ valid: due_at !== first(4) });
    await job.byHand({ due: "2027-01-01", until: "2027-05-01" });
    await job.rangeEnded();
    expect(job.runs.map(({ due_at, last_success_due_at }) => [due_at, last_success_due_at])).toEqual([
      [first(2), null],
      [first(1), null],
      [first(3), first(2)],
      [first(4), first(3)],
    ]);
  });
});

test("a late start for a time before the schedule changed does not repeat the work", async () => {
  const job = await invoices("local");
  await job.scheduled(first(1));
  job.setTime("2027-01-10T00:00:00Z");
  job.install({ schedule: { cron: "0 6 1 * *", timeZone: "UTC" } });
  expect(await job.run({ scheduledTime: "2027-01-01T06:00:00Z" }, "report")).toContain("may have been done");
  expect(await job.scheduled("2027-02-01T06:00:00Z")).toBe(DONE);
  expect(job.dues()).toEqual([first(1), "2027-02-01T06:00:00Z"]);
});

test("a forced range does each due time once, although its Log steps are repeated", async () => {
  const job = await invoices("local", { overlap: "allow" });
  job.setTime("2027-03-02T00:00:00Z");
  const repeated = new Set();
  job.around = async (step, call, { id }) => {
    const result = await call();
    if (step !== "Log" || repeated.has(id)) return result;
    repeated.add(id);
    throw new TransientError("The reply was lost.");
  };
  await job.byHand({ due: "2027-01-01", until: "2027-03-01", force: true });
  await job.rangeEnded();
  expect(job.dues()).toEqual([first(1), first(2), first(3)]);
});

test("a run by hand during the random delay stands in for the scheduled start", async () => {
  const job = await invoices("local", { randomDelay: Duration.minutes(30) });
  job.setTime("2027-01-01T05:02:00Z");
  expect(await job.byHand()).toBe(DONE);
  expect(await job.byHand({ scheduledTime: first(1) })).toBe("[skipped] already done");
  job.advance();
  await job.watchdog();
  expect([job.dues(), job.messages]).toEqual([[first(1)], []]);
});

test.each(["forbid", "allow", "replace"])("two people cannot run one due time at once under %s", async (overlap) => {
  const job = await invoices("local", { overlap });
  job.setTime("2027-01-02T00:00:00Z");
  const { finish } = await held(job, { due: first(1) });
  expect([await job.byHand({ due: first(1) }), await job.byHand()]).toEqual(Array(2).fill("[skipped] already running"));
  expect(await finish()).toBe(DONE);
});

test("a run that was killed needs force, and one that was only slow has succeeded", async () => {
  const job = await invoices("local");
  job.setTime("2027-02-02T00:00:00Z");
  await job.platform.executions.stop((await held(job, { due: first(1) })).execution);
  expect(await job.byHand({ due: first(1) })).toMatch(/may have been done: its run never finished/);
  expect(await job.byHand({ due: first(1), force: true })).toBe(DONE);

  const slow = await held(job, {});
  job.advance();
  expect(await job.byHand()).toMatch(/may have been done/);
  await slow.finish();
  expect(await job.byHand()).toBe("[skipped] already done");
});

test("an older rerun is no recovery of a newer failure", async () => {
  const job = await invoices("local");
  await job.scheduled(first(2));
  await job.failAt(first(3));
  const { last_success_at, last_success_due_at } = await job.record();
  const told = job.messages.length;
  expect(await job.byHand({ due: first(1) })).toBe(DONE);
  expect(await job.record()).toMatchObject({ last_success_at, last_success_due_at, consecutive_failures: 1 });
  expect(job.subjects().slice(told).join()).not.toContain("Recovered: Run failed");
});

test("a scheduled start that an older rerun keeps out is caught up", async () => {
  const job = await invoices("local");
  job.setTime("2027-03-01T04:59:00Z");
  const { finish } = await held(job, { due: first(1) });
  expect(await job.scheduled(first(3))).toBe("[skipped] already running");
  await finish();
  job.advance(10 * MINUTE);
  await job.watchdog();
  expect(job.dues()).toEqual([first(1), first(3)]);
});

test("an interval job's older due time can be rerun, and leaves the timetable alone", async () => {
  const job = await invoices("local", { schedule: { every: Duration.hours(1), from: "finish" } });
  await job.failAt("2026-12-20T01:01:00Z");
  await job.scheduled("2026-12-20T02:02:00Z");
  const { last_started_at, last_finished_at } = await job.record();
  job.advance(10 * MINUTE);
  expect(await job.byHand({ due: "2026-12-20T01:30" })).toMatch(/not due then.*01:01:00Z and .*02:02:00Z/);
  expect(await job.byHand({ due: "2026-12-20T01:01" })).toBe(DONE);
  expect(await job.byHand()).toBe("[skipped] already done");
  expect(await job.record()).toMatchObject({ last_started_at, last_finished_at });
});

test("after a change of schedule, a past due time needs force, and the alert's command still works", async () => {
  const job = await invoices("local");
  await job.failAt(first(1));
  await job.scheduled(first(2));
  job.advance();
  job.install({ schedule: { cron: "0 6 1 * *", timeZone: "UTC" } });
  expect(await job.byHand()).toMatch(/may have been done: the record does not go back/);
  expect(await job.byHand({ due: first(1) })).toBe(DONE);
  expect(await job.scheduled("2027-03-01T06:00:00Z")).toBe(DONE);
});

test("a record from an earlier release keeps its last success, and vouches for nothing before it", async () => {
  const job = await invoices("local");
  for (const month of [1, 2]) await job.scheduled(first(month));
  await update(job.platform.ledger, "jobs", "report", (record) => ({ ...record, history: undefined }));
  expect(await job.byHand()).toBe("[skipped] already done");
  expect(await job.byHand({ due: first(1) })).toMatch(/may have been done/);
  expect(await job.scheduled(first(3))).toBe(DONE);
});

test("an idempotent job that owes nothing gets an extra run", async () => {
  const job = await invoices("local", { idempotent: true });
  await job.scheduled(first(1));
  job.advance();
  expect([await job.byHand({ due: first(1) }), await job.byHand()]).toEqual(["[skipped] already done", DONE]);
  expect(job.runs[1].due_at).toBe(job.runs[1].started_at);
});

test("a pause keeps reruns out, ends by itself in the job's zone, and names what it skipped", async () => {
  const job = await invoices("local", { schedule: { cron: "0 6 1 * *", timeZone: "Europe/Berlin" } });
  const { spec } = job.jobs.report;
  await expect(pause(job.platform, spec, { until: "2026-12-20" })).rejects.toThrow(/after today/);
  await pause(job.platform, spec, { reason: "Audit" });
  await pause(job.platform, spec, { until: "2027-02-10" });
  expect(await job.byHand({ due: "2026-12-01", force: true })).toBe("[skipped] paused");
  // No watchdog pass saw the pause's last weeks.
  job.setTime("2027-02-09T23:00:00Z");
  await job.watchdog();
  await job.watchdog();
  expect([job.runs, job.subjects()]).toEqual([[], ["report: Pause ended"]]);
  expect(await job.scheduled(first(3))).toBe(DONE);

  const ended = await resume(job.platform, spec);
  expect([ended.reason, iso(ended.until)]).toEqual(["Audit", "2027-02-09T23:00:00Z"]);
  expect(skippedLines(spec, await job.record(), ended, "--env ops")).toEqual([
    "The pause skipped 2 due times (Europe/Berlin):",
    "  2027-01-01 06:00",
    "  2027-02-01 06:00",
    `To run them: dawnpost run --job report --due ${first(1)} --env ops --until ${first(2)}`,
  ]);
});
