import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { App } from "aws-cdk-lib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commandJobs } from "../../cli/own-commands/define.js";
import { secondsIn } from "../../functions/platform/job-settings.js";
import { loadLocalSettings, loadSettings } from "../../functions/platform/settings-file.js";
import { DawnpostStack } from "../../infra/index.js";
import { scratch } from "../support/scratch.js";

function folder(text) {
  const dir = scratch();
  writeFileSync(join(dir, "dawnpost.yaml"), text);
  return dir;
}
const load = (text) => commandJobs(loadLocalSettings(folder(text)));
const job = (...lines) => ["jobs:\n  a:\n    command: backup", ...lines].join("\n    ");
const daily = (...lines) => job('cron: "@daily"', "expectedDuration: 3h", ...lines);

test("a command times out at three times its duration, is retried only if idempotent, and takes the file's zone", () => {
  expect(load(`schedule: { timeZone: Asia/Tokyo }\n${daily()}`).get("a").spec).toMatchObject({
    timeoutSeconds: 32_400,
    retries: 0,
    timeZone: "Asia/Tokyo",
  });
  expect(load(daily("idempotent: true")).get("a").spec.retries).toBe(3);
});

test.each([
  [job("every: 1h"), "jobs.a.expectedDuration is missing"],
  [job("expectedDuration: 1m"), "jobs.a needs a schedule"],
  [job("every: 1h", "expectedDuration: 10"), "with its unit, such as 90s"],
  [job("every: 1 month", "expectedDuration: 1m"), "jobs.a.every must be a length of time"],
  [job("every: 1m", "expectedDuration: 1m"), "at least 5 minutes"],
  [job("verify: ! grep ERROR log"), 'the value of "verify" starts with "!"'],
  [job("cron: @daily"), "Put the schedule in quotes"],
  [job("cron: */5 * * * *"), "Put the schedule in quotes"],
  [job('cron: "@reboot"', "expectedDuration: 1m"), "cannot be @reboot"],
  [job('cron: "0 25 * * *"', "expectedDuration: 1m"), 'jobs.a: The schedule "0 25 * * *" has "25" as its hour'],
  [daily("every: 1h"), "has both cron and every"],
  [daily("retries: 2"), "Set idempotent: true"],
  [daily("memoryMb: 1G"), "with no unit"],
  [daily("timout: 1h"), "jobs.a.timout is not a setting"],
  [daily().replace("a:", "My_Job:"), 'the name "My_Job"'],
  ...["publish", "digest", "site-check", "watchdog", "prototype"].map((name) => [
    daily().replace("a:", `${name}:`),
    "Rename it",
  ]),
  ["jobs:\n  - command: backup", "each job under its name"],
  ["jobs:", "jobs is missing"],
  [`review: never\n${daily()}`, "site.title is missing"],
])("refuses %j", (text, remedy) => {
  expect(() => load(text)).toThrow(remedy);
});

test.each([
  job('cron: "0 2 * * * dump -pSECRET"', "expectedDuration: 1m"),
  "jobs:\n  curl https://example.com/SECRET: {}",
  daily("https://example.com/SECRET: 1"),
])("an alert about %j quotes no secret", (text) => {
  expect(() => load(text)).toThrow(expect.objectContaining({ summary: expect.not.stringContaining("SECRET") }));
});

test("a duration is the sum of its parts, however they are spaced", () => {
  const units = { s: 1, seconds: 1, m: 60, min: 60, h: 3600, hours: 3600, d: 86_400, day: 86_400 };
  const part = fc.tuple(fc.nat(999), fc.constantFrom(...Object.keys(units)));
  fc.assert(
    fc.property(fc.array(part, { minLength: 1 }), fc.constantFrom("", " "), (parts, gap) => {
      const text = parts.map((words) => words.join(gap)).join(gap);
      expect(secondsIn(text)).toBe(parts.reduce((sum, [amount, unit]) => sum + amount * units[unit], 0));
      expect(secondsIn(`${text}5`)).toBeNaN();
    }),
  );
});

test("a deployment refuses jobs, unless its environment unsets them", () => {
  expect(() => loadSettings(folder(daily()), "prod")).toThrow("ScheduledJob");
  const dir = folder(`site: { title: A }\nalerts: off\nenvironments: { prod: { jobs: null } }\n${daily()}`);
  expect(loadSettings(dir, "prod").jobs).toBeUndefined();
  const props = { environmentName: "prod", settings: loadSettings(dir) };
  expect(() => new DawnpostStack(new App({ outdir: scratch() }), "Site", props)).toThrow("ScheduledJob");
});
