import { expect, test } from "vitest";
import { update } from "../../functions/platform/records.js";
import { installJob } from "../support/own-job.js";
import { startWorld } from "../support/world.js";

const at = (day, time = "08:00") => `2027-03-0${day}T${time}:00Z`;

/** A daily job, first watched on the 1st at 07:40. Its work gives whatever `result` is. */
async function daily(props = {}) {
  const world = await startWorld("local");
  const schedule = { cron: "0 8 * * *", timeZone: "UTC" };
  installJob(world, { schedule, retries: 0, ...props }, { Run: async () => world.result ?? null });
  await world.watchdog();
  return Object.assign(world, {
    due(day, result) {
      world.result = result;
      world.setTime(at(day));
      return world.run({ scheduledTime: at(day) }, "report");
    },
    rerun(day, result) {
      world.result = result;
      return world.run({ due: at(day) }, "report");
    },
    watchAt(time) {
      world.setTime(time);
      return world.watchdog();
    },
  });
}

const FAILS = { valid: false };
const alerts = (job) => job.subjects().filter((subject) => !subject.includes("Reminder"));

test("a failure is over only when each of its due times has been run again", async () => {
  const job = await daily();
  await job.due(1, FAILS);
  await job.due(2, FAILS);
  await job.rerun(2);
  expect(alerts(job)).toEqual(["report: Run failed"]);
  await job.rerun(1);
  expect(alerts(job)).toEqual(["report: Run failed", "report: Recovered: Run failed"]);
  expect(job.messages.at(-1).body).not.toContain("Not done");
});

test("an older due time's rerun that fails is told, whatever alertAfter is", async () => {
  const job = await daily({ missed: "none" });
  job.jobs.report.spec.alertAfter = 3;
  await job.due(2);
  await job.rerun(1, FAILS);
  expect(job.messages.at(-1)).toMatchObject({
    subject: expect.stringContaining("report: Run failed"),
    body: expect.stringContaining(`--due ${at(1)}`),
  });
});

test("a deadline that an open missed start does not explain gets its own alert", async () => {
  const job = await daily({ deadline: "09:00" });
  job.result = { skipped: "no data" };
  await job.watchAt(at(1, "08:10"));
  await job.watchAt(at(1, "09:05"));
  expect(job.subjects()).toEqual(["report: Missed start", "report: Missed deadline"]);
});

test("incidents that the last release stored are told, reminded of and closed", async () => {
  const job = await daily();
  const since = job.now();
  const incidents = [
    { kind: "failed", since: since - 25 * 3_600_000, text: "[failed] old", told: 0 },
    { kind: "missed", since, text: "A run did not start on time." },
  ];
  await update(job.platform.ledger, "jobs", "report", (record) => ({ ...record, incidents }));
  await job.watchAt(at(1, "07:50"));
  await job.due(1);
  await job.watchAt(at(1, "08:05"));
  expect(job.subjects()).toEqual([
    "report: Missed start; Reminder, day 2: Run failed",
    "report: Recovered: Run failed",
    "report: Recovered: Missed start",
  ]);
});
