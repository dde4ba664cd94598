import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseCron } from "../../functions/jobs/schedule/cron.js";
import { describeCron } from "../../functions/jobs/schedule/describe.js";
import { UsageError } from "../../functions/platform/errors.js";
import { DAY, iso, MINUTE } from "../../functions/platform/time.js";

const cases = JSON.parse(readFileSync(new URL("scheduler-cases.json", import.meta.url), "utf8"));
const NEW_YEAR = Date.parse("2027-01-01T00:00:00Z");

function upcoming(cron, after, count) {
  const due = count > 0 ? cron.next(after) : undefined;
  return due === undefined ? [] : [iso(due), ...upcoming(cron, due, count - 1)];
}

test.each(cases)("$name", ({ expression, timezone, after, next }) => {
  const cron = parseCron(expression, timezone);
  expect(upcoming(cron, Date.parse(after), next.length)).toEqual(next);
  expect(next.slice(1).map((due) => iso(cron.previous(Date.parse(due) - 1)))).toEqual(next.slice(0, -1));
});

test.each([
  ["40 7 * * *", "cron(40 7 * * ? *)", "At 07:40, every day"],
  ["  0\t7 * * mon-fri\n", "cron(0 7 ? * MON-FRI *)", "At 07:00, Monday through Friday"],
  ["0 7 * * 1", "cron(0 7 ? * MON *)", "At 07:00, only on Monday"],
  ["cron(0 7 ? * 1 *)", "cron(0 7 ? * SUN *)", "At 07:00, only on Sunday"],
  ["0 7 * * 7", "cron(0 7 ? * SUN *)", "At 07:00, only on Sunday"],
  ["0 7 * * SAT-SUN", "cron(0 7 ? * SUN,SAT *)", "At 07:00, only on Sunday and Saturday"],
  ["0 7 * * 0-7", "cron(0 7 * * ? *)", "At 07:00, every day"],
  ["0 7 * * 5L", "cron(0 7 ? * 6L *)", "At 07:00, on the last Friday of the month"],
  ["cron(0 7 ? * 3#2 *)", "cron(0 7 ? * 3#2 *)", "At 07:00, on the second Tuesday of the month"],
  ["*/15 * * * *", "cron(0/15 * * * ? *)", "Every 15 minutes"],
  ["@monthly", "cron(0 0 1 * ? *)", "At 00:00, on day 1 of the month"],
  [
    "cron(0 9 LW JAN ? 2028)",
    "cron(0 9 LW 1 ? 2028)",
    "At 09:00, on the last weekday of the month, only in January, only in 2028",
  ],
])("%j is %s", (expression, scheduler, words) => {
  expect(parseCron(expression, "UTC").scheduler).toBe(scheduler);
  expect(describeCron(expression, "Europe/Berlin")).toBe(`${words} (Europe/Berlin)`);
});

test.each([
  ["", /Write five fields/],
  ["@reboot", /Write five fields/],
  ["0 7 * * ? *", /six in brackets/],
  ["cron(0 7 * * *)", /six in brackets/],
  ["cron(0 7 * * * *)", /needs \? in exactly one/],
  ["cron(0 7 ? * ? *)", /needs \? in exactly one/],
  ["cron(0 7 ? * 0 *)", /"0" as its weekday. Use 1 to 7 or SUN to SAT/],
  ["0 7 1 * MON", /sets both/],
  ["0 24 * * *", /"24" as its hour. Use 0 to 23/],
  ["0,,5 7 * * *", /as its minute/],
  ["*/0 * * * *", /steps its minute by 0/],
  ["*/90 * * * *", /Use 1 to 60/],
  ["0 20-2/2 * * *", /backward range/],
  ["0 7 * * 1#6", /as its weekday/],
  ["1,".repeat(100_000), /too long/],
])("refuses bad expression %#", (expression, remedy) => {
  expect(() => parseCron(expression, "UTC")).toThrow(remedy);
});

test("takes every zone by its name, and refuses look-alikes", () => {
  for (const zone of ["Asia/Kolkata", "America/Port-au-Prince", "America/Argentina/Salta", "Etc/GMT+5", "US/Eastern"])
    expect(parseCron("@daily", zone).next(NEW_YEAR)).toBeGreaterThan(NEW_YEAR);
  for (const zone of ["Mars/Olympus", "europe/berlin", "BST", "+01:00", ""])
    expect(() => parseCron("@daily", zone)).toThrow(/is not a time zone/);
});

test.each(["0 0 30 2 *", "cron(0 0 * * ? 2020)", "cron(30 2 ? 3 1L *)"])("%s never fires in Berlin", (expression) => {
  expect(parseCron(expression, "Europe/Berlin").next(NEW_YEAR)).toBeUndefined();
});

test.each([
  ["1W 5", ["2027-05-03T00:00:00Z", "2028-05-01T00:00:00Z"]],
  ["31W *", ["2027-01-29T00:00:00Z", "2027-03-31T00:00:00Z"]],
  ["LW *", ["2027-01-29T00:00:00Z", "2027-02-26T00:00:00Z"]],
])("the weekday nearest to %s stays in its month", (days, due) => {
  expect(upcoming(parseCron(`0 0 ${days} *`, "UTC"), NEW_YEAR, 2)).toEqual(due);
});

test.each([
  ["30 2 * * *", "Europe/Berlin", "2027-03-28 02:30"],
  ["* * * * *", "America/Santiago", "2027-09-05 00:00"],
  ["30 2 * * MON-FRI", "Europe/Berlin", undefined],
  ["30 2 * * *", "Asia/Tokyo", undefined],
])("%s in %s loses %s to daylight saving", (expression, zone, skipped) => {
  expect(parseCron(expression, zone).skippedByDaylightSaving(NEW_YEAR)).toBe(skipped);
});

describe.each([
  ["Europe/Berlin", "2027-03-28"],
  ["America/New_York", "2027-11-07"],
  ["Australia/Lord_Howe", "2027-04-04"],
  ["America/Santiago", "2027-09-05"],
  ["Pacific/Apia", "2011-12-30"],
])("%s around %s", (timeZone, date) => {
  test("agrees with reading the clock every five minutes", () => {
    const clock = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
    const firstShown = new Map();
    for (let at = Date.parse(date) - 4 * DAY; at < Date.parse(date) + 4 * DAY; at += 5 * MINUTE)
      if (!firstShown.has(clock.format(at))) firstShown.set(clock.format(at), at);
    const readings = [...firstShown].map(([shown, at]) => ({ at, wall: new Date(`${shown}Z`) }));
    const some = (length, step = 1) =>
      fc.subarray(
        Array.from({ length }, (_, i) => i * step),
        { minLength: 1 },
      );
    const nearby = fc.integer({ min: -2 * 1440, max: 2 * 1440 }).map((n) => Date.parse(date) + n * MINUTE);
    fc.assert(
      fc.property(
        some(12, 5),
        some(24),
        some(7),
        fc.array(nearby, { minLength: 30, maxLength: 30 }),
        (minutes, hours, days, instants) => {
          const cron = parseCron(`${minutes} ${hours} * * ${days}`, timeZone);
          const due = readings
            .filter(
              ({ wall }) =>
                minutes.includes(wall.getUTCMinutes()) &&
                hours.includes(wall.getUTCHours()) &&
                days.includes(wall.getUTCDay()),
            )
            .map(({ at }) => at);
          const inWindow = (at) => (at >= readings[0].at && at <= readings.at(-1).at ? at : undefined);
          expect(instants.map((at) => [inWindow(cron.previous(at)), inWindow(cron.next(at))])).toEqual(
            instants.map((at) => [due.findLast((time) => time <= at), due.find((time) => time > at)]),
          );
        },
      ),
    );
  });
});

test("any text is refused as wrong usage, or means the same in Scheduler's form", () => {
  const number = fc.integer({ min: 0, max: 12 }).map(String);
  const joined = fc.tuple(number, fc.constantFrom(",", "-", "/", "#"), number).map((parts) => parts.join(""));
  const odd = fc.constantFrom("?", "L", "LW", "3W", "2L", "*/2", "*/5", "MON", "dec", "1-9/4", "-", "٣");
  const field = fc.oneof({ arbitrary: fc.constant("*"), weight: 4 }, number, joined, odd);
  const five = fc.array(field, { minLength: 5, maxLength: 5 }).map((fields) => fields.join(" "));
  let accepted = 0;
  fc.assert(
    fc.property(
      fc.oneof(
        five,
        five.map((text) => `cron(${text} *)`),
        fc.string({ unit: "binary" }),
      ),
      (expression) => {
        let cron;
        try {
          cron = parseCron(expression, "UTC");
        } catch (error) {
          expect(error).toBeInstanceOf(UsageError);
          return;
        }
        accepted++;
        expect(upcoming(parseCron(cron.scheduler, "UTC"), NEW_YEAR, 20)).toEqual(upcoming(cron, NEW_YEAR, 20));
        expect(describeCron(expression, "UTC")).not.toMatch(/undefined|error|NaN/i);
      },
    ),
    { numRuns: 4000 },
  );
  expect(accepted).toBeGreaterThan(300);
});
