import fc from "fast-check";
import { expect, test } from "vitest";
import { hasSucceeded, MAX_STRETCHES, noteResult, resultOf } from "../../functions/jobs/due-history.js";
import { dueTimesAskedFor } from "../../functions/jobs/due-times.js";
import { finish } from "../../functions/jobs/finish.js";
import { acquire } from "../../functions/jobs/lock.js";
import { failed, outcomeOf } from "../../functions/jobs/outcome.js";
import { readJob } from "../../functions/jobs/record.js";
import { defineJob } from "../../functions/jobs/spec.js";
import { stretchesOf } from "../../functions/jobs/stored-history.js";
import { watchAll } from "../../functions/jobs/watchdog.js";
import { HOUR, iso, MINUTE } from "../../functions/platform/time.js";

const START = Date.parse("2027-11-02T12:00:00Z");
const silent = { metrics() {}, warn() {}, error() {} };

const job = (schedule, more = {}) =>
  defineJob({
    name: "report",
    schedule,
    timeZone: "UTC",
    expectedSeconds: 600,
    idempotent: false,
    retries: 0,
    ...more,
  });

/** The jobs layer's seams in memory, with a clock that the test moves. */
function inMemory() {
  const entries = new Map();
  let versions = 0;
  const platform = {
    flag: "",
    time: START,
    alive: new Set(),
    wanted: [],
    now: () => platform.time,
    ledger: {
      get: async (group, key) => entries.get(`${group} ${key}`),
      async put(group, key, value, ifVersion) {
        if (entries.get(`${group} ${key}`)?.version !== ifVersion) return false;
        entries.set(`${group} ${key}`, { value: JSON.parse(JSON.stringify(value)), version: String(++versions) });
        return true;
      },
    },
    parameters: { get: async () => undefined },
    messages: { send: async () => {} },
    executions: {
      start: async (_job, input) => platform.wanted.push(input),
      stop: async (id) => platform.alive.delete(id),
      state: async (id) => ({ status: platform.alive.has(id) ? "running" : "ended" }),
    },
  };
  return platform;
}

async function asked(cron, input, more = {}) {
  const spec = job({ cron }, { timeZone: "Europe/Berlin", ...more });
  return dueTimesAskedFor(spec, await readJob(inMemory(), spec), input, START).map(iso);
}

test.each([
  [{ due: "2027-02-01" }, ["2027-02-01T01:30:00Z"]],
  [{ due: "2027-02-01 02:30" }, ["2027-02-01T01:30:00Z"]],
  [{ due: "2027-02-01T02:30:00+01:00" }, ["2027-02-01T01:30:00Z"]],
  [{ due: "2027-10-31T02:30" }, ["2027-10-31T00:30:00Z"]],
  [{ due: "2027-03-27", until: "2027-03-29" }, ["2027-03-27T01:30:00Z", "2027-03-29T00:30:00Z"]],
])("%j names its due times", async (input, times) => {
  expect(await asked("30 2 * * *", input)).toEqual(times);
});

test.each([
  [{ due: "2027-02-01T02:31" }, /not due then. The nearest: 2027-02-01T01:30:00Z .* and 2027-02-01T13:30:00Z/],
  [{ due: "2027-02-01" }, /more than once/],
  [{ due: "2027-03-28T02:30" }, /Daylight saving skips/],
  [{ due: "2027-11-02T14:30" }, /no such due time yet/],
  [{ due: "2027-02-30" }, /not a time/],
  [{ due: "2027-02-01T25:00" }, /not a time/],
  [{ due: 5 }, /not a time/],
  [{ until: "2027-02-01" }, /needs --due/],
  [{ due: "2027-02-02", until: "2027-02-01" }, /before --due/],
  [{ due: "2027-11-01", until: "2027-11-03" }, /in the future/],
  [{ due: "2027-01-01", until: "2027-11-01" }, /100 due times at most. Use --until 2027-02-19T13:30:00Z/],
])("%j is refused", async (input, message) => {
  await expect(asked("30 2,14 * * *", input)).rejects.toThrow(message);
});

test("the record stays small, and what it drops is unknown and not undone", async () => {
  const spec = job({ cron: "0 * * * *" });
  const record = await readJob(inMemory(), spec);
  for (let hour = 0; hour < 1000; hour++) noteResult(spec, record, START + hour * HOUR, "succeeded");
  expect([stretchesOf(record.history).length, hasSucceeded(record, START + 500 * HOUR)]).toEqual([1, true]);
  for (let hour = 1000; hour < 1200; hour++) noteResult(spec, record, START + hour * HOUR, "failed");
  expect([stretchesOf(record.history).length, resultOf(record, START + 500 * HOUR)]).toEqual([
    MAX_STRETCHES,
    "unknown",
  ]);
});

const step = fc.record({
  action: fc.constantFrom("wait", "watchdog", "scheduled", "plain", "due", "succeed", "fail", "die after the work"),
  pick: fc.nat(3),
  isRepeated: fc.boolean(),
});

test("without force, no due time's work succeeds twice", async () => {
  let successes = 0;
  const options = fc.record({
    schedule: fc.constantFrom(
      { cron: "0 * * * *" },
      { everySeconds: 3600, from: "start" },
      { everySeconds: 3600, from: "finish" },
    ),
    overlap: fc.constantFrom("forbid", "allow", "replace"),
    laterTries: fc.nat(2),
  });
  const property = fc.asyncProperty(
    options,
    fc.array(step, { minLength: 30, maxLength: 60 }),
    async (chosen, steps) => {
      const spec = job(chosen.schedule, chosen);
      const platform = inMemory();
      const [running, seen, worked] = [[], [], []];
      let executions = 0;

      async function start(input, isRepeated) {
        const id = `execution-${executions++}`;
        platform.alive.add(id);
        // The first reply is lost, and Lock is retried.
        if (isRepeated) await acquire(platform, spec, input, id);
        const { run, outcome } = await acquire(platform, spec, input, id);
        if (outcome) return finish(platform, spec, run, outcome, silent);
        running.push({ id, run });
        seen.push(run.due_at);
      }

      async function end(action, pick, isRepeated) {
        const [ending] = running.splice(pick % running.length, 1);
        if (!ending) return;
        if (action !== "fail") worked.push(ending.run.due_at);
        const outcome = action === "fail" ? failed("no") : outcomeOf(spec, {});
        const reports = action === "die after the work" ? 0 : 1 + Number(isRepeated);
        for (let report = 0; report < reports; report++) await finish(platform, spec, ending.run, outcome, silent);
        platform.alive.delete(ending.id);
        if (action === "succeed")
          expect(hasSucceeded(await readJob(platform, spec), Date.parse(ending.run.due_at))).toBe(true);
      }

      for (const { action, pick, isRepeated } of steps) {
        const hour = iso((Math.floor(platform.time / HOUR) - (pick >> 1)) * HOUR);
        const due = "cron" in spec.schedule ? hour : seen.at(-1 - pick);
        if (action === "wait") platform.time += [2, 11, 35, 130][pick] * MINUTE;
        else if (action === "watchdog") await watchAll(platform, [spec], silent);
        else if (action === "plain") await Promise.all([start({}, isRepeated), start({}, false)]);
        else if (action === "due") await (due && start({ due }, isRepeated));
        else if (action === "scheduled") {
          const input = platform.wanted.shift() ?? { scheduledTime: due };
          platform.time = Math.max(platform.time, Date.parse(input.waitUntil) || 0);
          await start(input, isRepeated);
        } else await end(action, pick, isRepeated);
      }
      expect(worked).toEqual([...new Set(worked)]);
      successes += worked.length;
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 200 });
  expect(successes).toBeGreaterThan(200);
});
