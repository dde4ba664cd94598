import fc from "fast-check";
import { expect, test } from "vitest";
import { defineJob } from "../../functions/jobs/spec.js";
import { MINUTE } from "../../functions/platform/time.js";
import { simulate } from "./simulation.js";

const at = (time, day = 1) => Date.parse(`2027-03-0${day}T${time}:00Z`);
const job = (name, cron, more = {}) =>
  defineJob({ name, schedule: { cron }, timeZone: "UTC", expectedSeconds: 60, idempotent: true, ...more });
const play = (specs, script, days = 1) => simulate({ specs, script, days, from: "2027-03-01T00:02:00Z" });
const subjects = ({ messages }) => messages.map(({ subject }) => subject);
const outage = (begins, ends, total = false) => ({ outages: [{ begins, ends, total }] });
const failing = (from, to) => ({ fate: (_, due) => (from <= due && due <= to ? "fail" : undefined) });
const ONCE_ONLY = { idempotent: false, retries: 0 };

test("a two-hour scheduler outage is one alert and one recovery, whenever each job meets it", async () => {
  const specs = [job("sync", "*/15 * * * *"), job("mail", "20,50 * * * *")];
  const played = await play(specs, outage(at("08:00"), at("10:00")));
  expect(subjects(played)).toEqual(["sync: Missed start", "sync, mail: Recovered: Missed start"]);
  expect(played.messages.map(({ isAlert }) => isAlert)).toEqual([true, true]);
  expect(played.messages[1].at).toBeGreaterThan(at("10:00"));
});

test("three days switched off are one alert, which says what is caught up and what is not", async () => {
  const specs = [
    job("sync", "0 * * * *"),
    job("backup", "0 3 * * *"),
    job("report", "30 6 * * *", { deadline: "08:00" }),
  ];
  const played = await play(specs, outage(at("12:10"), at("12:10", 4), true), 6);
  expect(subjects(played)).toEqual([
    "sync, backup, report: Missed start",
    "sync, backup, report: Recovered: Missed start",
  ]);
  const [{ body }] = played.messages;
  expect(body).toContain("Missed deadline: There was no valid output by 2027-03-04 08:00 UTC.");
  expect(body).toContain("More are not done than are listed here, from 2027-03-01 13:00 UTC.");
  expect(body.match(/(?<=backup --due ).*/g)).toEqual(["2027-03-02T03:00:00Z", "2027-03-03T03:00:00Z"]);
});

test("a flaky job is one alert, and recovers once it has kept working", async () => {
  const fate = (_, due) => (at("08:00") <= due && due < at("09:00") && due % (10 * MINUTE) === 0 ? "fail" : undefined);
  const played = await play([job("sync", "*/5 * * * *")], { fate });
  expect(subjects(played)).toEqual(["sync: Run failed", "sync: Recovered: Run failed"]);
  expect(played.messages[1].body.match(/--due /g)).toHaveLength(6);
});

test("a missed start that is caught up says so, gives no command, and needs no reminder", async () => {
  const invoices = job("invoices", "0 9 1 * *", { ...ONCE_ONLY, description: "Bills last month" });
  const { messages } = await play([invoices], outage(at("08:00"), at("10:00")), 4);
  expect(messages).toHaveLength(1);
  expect(messages[0].body).toMatch(/Bills last month[\s\S]*is being caught up/);
  expect(messages[0].body).not.toMatch(/dawnpost run|Run it again/);
});

test("one that is not caught up gives its command, even in an outage that has its alert", async () => {
  const specs = [job("sync", "*/15 * * * *"), job("invoices", "0 9 1 * *", { missed: "none" })];
  const { messages } = await play(specs, outage(at("08:00"), at("10:00")));
  expect(messages[1].body).toMatch(/will not be caught up\.\n.*dawnpost run --job invoices --due 2027-03-01T09:00:00Z/);
});

test("a failure gives its command, run and log, and the recovery says what is still undone", async () => {
  const { messages } = await play([job("invoices", "0 9 * * *", ONCE_ONLY)], failing(at("09:00"), at("09:00")), 2);
  const command = "dawnpost run --job invoices --due 2027-03-01T09:00:00Z";
  for (const part of [command, "may have done part of its work", "\nRun: ", "dawnpost log --job invoices"])
    expect(messages[0].body).toContain(part);
  expect(messages.at(-1)).toMatchObject({
    subject: "invoices: Recovered: Run failed",
    body: expect.stringContaining(command),
  });
});

test("a catch-up that fails is a cause of its own", async () => {
  const script = { ...outage(at("08:00"), at("10:00")), ...failing(at("09:00"), at("09:00")) };
  expect(subjects(await play([job("report", "0 9 * * *")], script))).toEqual([
    "report: Missed start",
    "report: Run failed",
  ]);
});

test.each([
  ["09:00", []],
  ["10:00", ["sync: Run failed", "sync: Recovered: Run failed"]],
])("with alertAfter 3, hourly failures from 08:00 to %s send %j", async (last, expected) => {
  const played = await play([job("sync", "0 * * * *", { alertAfter: 3 })], failing(at("08:00"), at(last)));
  expect(subjects(played)).toEqual(expected);
});

test("alertAfter does not hide a deadline", async () => {
  const report = job("report", "0 8 * * *", { alertAfter: 3, deadline: "09:00" });
  const { messages } = await play([report], failing(at("08:00"), at("08:00")));
  expect(messages).toMatchObject([{ at: at("09:02"), body: expect.stringContaining("Missed deadline") }]);
});

test("a run past twice its expected duration is one notice, and its end is one alert", async () => {
  const fate = (_, due) => (due === at("08:00") ? "hang" : undefined);
  const { messages } = await play([job("export", "0 8 * * *", { expectedSeconds: 600 })], { fate });
  expect(messages.map(({ subject, isAlert }) => [subject, isAlert])).toEqual([
    ["export: Run is slow", undefined],
    ["export: Run never finished", true],
  ]);
  expect(messages[0].at).toBe(at("08:22"));
});

test("whichever sends and notes of them fail, each cause's alert arrives", async () => {
  const specs = [job("a", "0 1 * * *"), job("b", "0 1 * * *")];
  const property = fc.asyncProperty(fc.array(fc.boolean(), { maxLength: 20, size: "max" }), async (faults) => {
    const left = [...faults];
    function fault(what) {
      if (what !== "send" && what !== "messages") return;
      if (left.shift()) throw new Error("Refused.");
    }
    const script = { ...outage(at("00:30"), at("01:30")), ...failing(at("01:00"), at("01:00")), fault };
    const { messages } = await play(specs, script, 0.25);
    const headings = messages.flatMap(({ subject, body }) => body.match(/(?<=^== ).*/gm) ?? [subject]);
    expect(headings).toEqual(
      expect.arrayContaining([expect.stringContaining("Missed start"), "a: Run failed", "b: Run failed"]),
    );
  });
  await fc.assert(property, { seed: 17, numRuns: 60 });
});
