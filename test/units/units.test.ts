import { expect, test } from "vitest";
import { crontab, systemdUnits } from "../../cli/units/index.js";
import { plainSite, publish } from "./site.js";

const unit = (units, suffix) => units.find(({ name }) => name.endsWith(suffix)).content.split("\n");

test("a job gets a oneshot service and a persistent timer in its zone", () => {
  const units = systemdUnits(plainSite([{ ...publish, randomDelaySeconds: 600 }]));
  expect(unit(units, "publish.service")).toEqual(
    expect.arrayContaining([
      "Type=oneshot",
      "User=daemon",
      "TimeoutStartSec=1800",
      "After=network-online.target time-sync.target",
      `ExecStart=${process.execPath} /opt/main.js run --scheduled --job publish --dir /srv/notes`,
      expect.stringMatching(/^EnvironmentFile=-\/etc\/dawnpost\/notes-\w{6}\.env$/),
    ]),
  );
  expect(unit(units, "publish.timer")).toEqual(
    expect.arrayContaining(["OnCalendar=*-*-* 07:40:00 Europe/Berlin", "RandomizedDelaySec=600", "Persistent=true"]),
  );
});

test("the watchdog may take as long as the longest job", () => {
  const site = plainSite([publish, { ...publish, name: "digest", timeoutSeconds: 4000 }]);
  expect(unit(systemdUnits(site), "watchdog.service")).toContain("TimeoutStartSec=4000");
  expect(crontab(site)).toMatch(/^\*\/5 \* \* \* \* .*timeout -k 90 4000 .* check --dir \/srv\/notes\)/m);
});

test("no two sites or jobs share a unit", () => {
  const jobs = [publish, { ...publish, name: "watchdog" }];
  const units = ["/a/notes", "/b/notes", "/日記", "/手紙"].flatMap((dir) => systemdUnits({ ...plainSite(jobs), dir }));
  expect(new Set(units.map(({ name }) => name)).size).toBe(24);
});

test.each([
  [{ dir: "notes" }, /absolute path/],
  [{ dir: "/srv/a\nUser=root" }, /no line break/],
  [{ user: "a b" }, /cannot name a user/],
  [{ jobs: [{ ...publish, name: "../x" }] }, /cannot name a user or job/],
  [{ jobs: [{ ...publish, timeZone: "Berlin; ls" }] }, /not a time zone/],
])("refuses %j", (change, remedy) => {
  for (const make of [systemdUnits, crontab]) expect(() => make({ ...plainSite(), ...change })).toThrow(remedy);
});

test("refuses a line that cron would not take", () => {
  expect(() => crontab({ ...plainSite(), dir: "/folder".repeat(150) })).toThrow(/too long for cron/);
});
