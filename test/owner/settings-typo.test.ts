import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "../../functions/platform/settings-file.js";
import { serve } from "../support/http.js";
import { scratch } from "../support/scratch.js";
import { dawnpost, startWorld } from "../support/world.js";

const ALERT = "[dawnpost] Settings not valid";
const RECOVERED = "[dawnpost] Recovered: Settings not valid";

/** A site with a webhook, which a timer has seen with valid settings. */
async function watchedSite() {
  const hook = { isUp: true, texts: [] };
  const { url } = await serve(({ body }) => {
    if (!hook.isUp) return [503, ""];
    hook.texts.push(JSON.parse(body).text);
    return [200, "ok"];
  });
  const world = await startWorld("local", { alerts: { webhook: `${url}/T0PSECRET` } }, { start: null });
  const file = join(world.dir, "dawnpost.yaml");
  const valid = fs.readFileSync(file, "utf8");
  expect((await world.cli("check")).code).toBe(0);
  return Object.assign(world, {
    hook,
    url,
    file,
    valid,
    heard: () => hook.texts.map((text) => text.split("\n")[0]),
    save: (text) => fs.writeFileSync(file, text),
    mistype: () => fs.writeFileSync(file, valid.replace("review:", "reveiw:")),
  });
}

test("a typo makes one alert from all the timers, and one message when it is mended", async () => {
  const site = await watchedSite();
  const timers = [["check"], ["run", "--scheduled"], ["run", "--scheduled", "--job", "digest"]];
  site.mistype();
  const results = await Promise.all(timers.map((args) => site.cli(...args)));
  results.push(await site.cli("check"));
  for (const result of results) expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("reveiw") });
  expect(site.heard()).toEqual([ALERT]);
  expect(site.hook.texts[0]).toMatch(/"reveiw" is not a setting[\s\S]*dawnpost doctor --dir/);

  site.save(site.valid);
  await Promise.all([site.cli("check"), site.cli("check")]);
  expect(site.heard()).toEqual([ALERT, RECOVERED]);
  site.mistype();
  await site.cli("run", "--scheduled");
  expect(site.heard()).toEqual([ALERT, RECOVERED, ALERT]);
});

test("a message that could not be sent is sent by the next timer, and stops nothing", async () => {
  const site = await watchedSite();
  for (const [change, code, heard] of [
    [site.mistype, 2, [ALERT]],
    [() => site.save(site.valid), 0, [ALERT, RECOVERED]],
  ]) {
    change();
    site.hook.isUp = false;
    expect(await site.cli("check")).toMatchObject({ code, stderr: expect.stringContaining("An alert was not sent") });
    site.hook.isUp = true;
    await site.cli("check");
    expect(site.heard()).toEqual(heard);
  }
});

test("a bad schedule, a missing file and an unreadable one are each a cause of their own", async () => {
  const site = await watchedSite();
  for (const [change, fault] of [
    [() => site.save(`${site.valid}schedule: { cron: "61 * * * *" }\n`), "schedule.cron"],
    [() => fs.rmSync(site.file), "It is missing."],
    [() => fs.mkdirSync(site.file), "It cannot be read (EISDIR)."],
  ]) {
    change();
    expect((await site.cli("check")).code).toBe(2);
    expect(site.hook.texts.at(-1)).toContain(fault);
  }
  expect(site.heard()).toEqual([ALERT, ALERT, ALERT]);
});

test("the last valid settings decide: off sends nothing, and otherwise the variable's webhook counts", async () => {
  for (const [alerts, heard] of [
    ["alerts: off", []],
    ["", [ALERT]],
  ]) {
    const site = await watchedSite();
    const env = { ...process.env, DAWNPOST_WEBHOOK: `${site.url}/variable` };
    site.save(`site: { title: Notes }\n${alerts}`);
    await site.cli("status");
    site.mistype();
    expect((await dawnpost(["check", "--dir", site.dir], { env })).code).toBe(2);
    expect(site.heard()).toEqual(heard);
  }
});

test("a person's command shows only the error", async () => {
  const site = await watchedSite();
  site.mistype();
  for (const command of ["run", "status"]) {
    expect(await site.cli(command)).toMatchObject({ code: 2, stderr: expect.stringMatching(/^dawnpost.yaml: .*\n$/) });
  }
  expect(site.heard()).toEqual([]);
});

const canOpenTerminal = spawnSync("script", ["-qec", "true", "/dev/null"]).status === 0;

test.runIf(canOpenTerminal)("a timer's command that is typed at a terminal shows only the error", async () => {
  const site = await watchedSite();
  site.mistype();
  const check = `"${process.execPath}" "${resolve("dist/cli/main.js")}" check`;
  const atTerminal = spawnSync("script", ["-qec", check, "/dev/null"], { cwd: site.dir, encoding: "utf8" });
  expect(atTerminal).toMatchObject({ status: 2, stdout: expect.stringMatching(/^dawnpost.yaml: .*\r\n$/) });
  expect(site.heard()).toEqual([]);
  await site.cli("check");
  expect(site.heard()).toEqual([ALERT]);
});

test("what is kept is private and ignored by git, and a folder that is no site is left alone", async () => {
  const site = await watchedSite();
  site.mistype();
  await site.cli("check");
  const kept = await site.keys(".dawnpost/last-settings/");
  const modes = kept.map((key) => fs.statSync(join(site.dir, ".dawnpost/last-settings", key)).mode & 0o777);
  expect(modes).toEqual([0o600, 0o600, 0o600]);
  expect(await site.text(".dawnpost/.gitignore")).toMatch(/^\*$/m);
  expect(site.hook.texts.join()).not.toContain("T0PSECRET");

  const empty = scratch();
  expect((await dawnpost(["check", "--dir", empty])).code).toBe(2);
  expect(fs.readdirSync(empty)).toEqual([]);
});

test.each([
  ["alerts:\n  webhook:https://hooks.example.com/T0PSECRET: x", "A key is not a setting"],
  ["alerts:\n  T0PSECRET: x", "you can set: email, webhook"],
  ['"one\\nT0PSECRET\\ntwo": x', "A key is not a setting"],
  ["alerts: { webhok: https://hooks.example.com/T0PSECRET }", '"webhok" is not a setting'],
  ["alerts: { webhook: htps://hooks.example.com/T0PSECRET }", "alerts.webhook must be a URL"],
  ["alerts: { webhook: *T0PSECRET }", "not valid YAML"],
  ["alerts:\n  webhook: |T0PSECRET\n    x", "not valid YAML at line 3"],
  ['alerts:\n  webhook: "https://hooks.example.com/T0PSECRET', "not valid YAML at line 3"],
])("the alert for %j names the fault and no secret", (lines, fault) => {
  const dir = scratch();
  fs.writeFileSync(join(dir, "dawnpost.yaml"), `site: { title: Notes }\n${lines}`);
  expect(() => loadSettings(dir)).toThrow(expect.objectContaining({ summary: expect.stringContaining(fault) }));
  expect(() => loadSettings(dir)).toThrow(expect.objectContaining({ summary: expect.not.stringContaining("SECRET") }));
});
