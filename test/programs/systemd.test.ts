import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { crontab, systemdUnits } from "../../cli/units/index.js";
import { parseCron } from "../../functions/jobs/schedule/cron.js";
import { DAY, iso, MINUTE, wallClock } from "../../functions/platform/time.js";
import { scratch } from "../support/scratch.js";
import { awkwardSite, plainSite, publish } from "../units/site.js";

const START = Date.parse("2027-01-04T00:00:00Z");
const env = { PATH: process.env.PATH, TZ: "UTC" };

function dueTimes(expression, zone, count) {
  const cron = parseCron(expression, zone);
  const times = [];
  for (let at = cron.next(START); at !== undefined && times.length < count; at = cron.next(at)) times.push(at);
  return times;
}

describe("systemd", () => {
  function verify(site, extraEnv = {}) {
    const dir = scratch();
    const files = systemdUnits(site).map(({ name, content }) => {
      writeFileSync(join(dir, name), content);
      return join(dir, name);
    });
    return spawnSync("systemd-analyze", ["verify", ...files], { env: { ...env, ...extraEnv }, encoding: "utf8" });
  }

  function elapses(cron, timeZone, count) {
    const timer = systemdUnits(plainSite([{ ...publish, cron, timeZone }]))[1].content;
    const calendars = [...timer.matchAll(/^OnCalendar=(.*)/gm)].map((match) => match[1]);
    const options = [`--iterations=${count}`, `--base-time=@${START / 1000}`];
    const report = execFileSync("systemd-analyze", ["calendar", ...options, ...calendars], { env, encoding: "utf8" });
    const times = [...report.matchAll(/(?:elapse|#\d+): \w+ (\S+ \S+) UTC/g)].map(([, time]) => Date.parse(`${time}Z`));
    return times.sort((a, b) => a - b).slice(0, count);
  }

  test.each([plainSite, awkwardSite])("accepts the units without a warning (%#)", (site) => {
    const jobs = [publish, { ...publish, name: "digest", cron: "0 9 15W * *", randomDelaySeconds: 300 }];
    expect(verify(site(jobs))).toMatchObject({ status: 0, stderr: "" });
  });

  test("reads awkward paths as text", () => {
    const site = awkwardSite();
    const { stdout } = verify(site, { SYSTEMD_LOG_LEVEL: "debug" });
    // The dump quotes words for a shell, and still shows $ doubled: systemd undoes that when it starts the command.
    const dumped = /Command Line: (.*--job.*)/.exec(stdout)[1].replaceAll("\\$\\$", "\\$");
    const printed = execFileSync("sh", ["-c", dumped], { env, encoding: "utf8" });
    expect(JSON.parse(printed)).toEqual(["run", "--scheduled", "--job", "publish", "--dir", site.dir]);
  });

  test.each([
    ["40 7 * * *", "Europe/Berlin"],
    ["*/20 9-17 * * MON-FRI", "America/New_York"],
    ["30 5 * * 0,6", "Asia/Kathmandu"],
    ["@monthly", "Pacific/Auckland"],
    ["0 22-1 29 2,3 *", "UTC"],
    ["cron(0 18 L * ? *)", "Europe/Berlin"],
    ["cron(0 9 LW * ? *)", "Europe/Berlin"],
    ["cron(0 9 1W * ? *)", "Europe/Berlin"],
    ["cron(0 9 15W * ? *)", "Europe/Berlin"],
    ["cron(0 10 ? * 3#2 *)", "America/New_York"],
    ["cron(0 10 ? * 1#5 *)", "America/New_York"],
    ["cron(0 16 ? * 6L 2027,2029)", "Europe/London"],
  ])("fires %s in %s when dawnpost expects it", (cron, zone) => {
    expect(elapses(cron, zone, 100).map(iso)).toEqual(dueTimes(cron, zone, 100).map(iso));
  });

  test.each(["28W", "30W", "31W"])("misses no due time of %s", (date) => {
    const cron = `0 9 ${date} * *`;
    expect(elapses(cron, "UTC", 150)).toEqual(expect.arrayContaining(dueTimes(cron, "UTC", 60)));
  });
});

describe("a crontab line", () => {
  /** The first job's minutes, and a way to run its command as cron would at an instant. */
  function firstEntry(site) {
    const [, minutes, command] = /^([\d,]+) \* \* \* \* (.*)/m.exec(crontab(site));
    expect(command).not.toMatch(/(?<!\\)%|\\\\/);
    const stubs = 'date() { command date -d "@$NOW" "$@"; }; logger() { cat; }; sleep() { echo "slept $1"; }';
    const script = `${stubs}; ${command.replaceAll("\\%", "%")}`;
    const runAt = (at) => spawnSync("sh", ["-c", script], { env: { ...env, NOW: `${at / 1000}` }, encoding: "utf8" });
    return { minutes: minutes.split(",").map(Number), output: (at) => runAt(at).stdout };
  }

  test("waits its random delay, and passes awkward paths as text", () => {
    const site = awkwardSite([{ ...publish, randomDelaySeconds: 9 }]);
    const [delay, printed] = firstEntry(site).output(Date.parse("2027-07-01T05:40:00Z")).split("\n");
    expect(delay).toMatch(/^slept \d$/);
    expect(JSON.parse(printed)).toEqual(["run", "--scheduled", "--job", "publish", "--dir", site.dir]);
  });

  test("fires by the site's clock on a machine in another zone", () => {
    const { minutes, output } = firstEntry({
      ...plainSite([{ ...publish, cron: "40 0,7 * * TUE" }]),
      node: "/bin/echo",
    });
    const fired = [];
    for (let at = START; at < START + 3 * DAY; at += MINUTE)
      if (minutes.includes(new Date(wallClock(at, "Asia/Kathmandu")).getUTCMinutes()) && output(at))
        fired.push(iso(at));
    expect(fired).toEqual(["2027-01-04T23:40:00Z", "2027-01-05T06:40:00Z"]);
  });

  test.each(["0 9 L * *", "0 9 LW * *", "0 9 1W * *", "0 9 * * 5L", "0 9 * * 2#2"])(
    "misses no due time of %s",
    (cron) => {
      const { output } = firstEntry({ ...plainSite([{ ...publish, cron }]), node: "/bin/echo" });
      const due = dueTimes(cron, publish.timeZone, 26);
      expect(due.filter(output)).toEqual(due);
      expect(due.map((at) => at + 14 * DAY).filter(output)).toEqual([]);
    },
  );
});
