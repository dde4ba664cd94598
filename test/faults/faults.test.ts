import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { HOUR } from "../../functions/platform/time.js";
import { INVENTED_SENTENCE } from "../support/model-server.js";
import { HOMES, startWorld } from "../support/world.js";
import { brokenPromises } from "./promises.js";
import { startCliTrial } from "./real-cli.js";
import { retract } from "./scenarios.js";
import { startSite } from "./site.js";
import { sweep } from "./sweep.js";
import { startTrial } from "./trial.js";
import { playDays } from "./year.js";

test.each([
  ["local", "a set-aside, then a post", "die", /files\.move|send.*set aside/],
  ["local", "holding for review", "die", /send.*awaits/],
  ["local", "the first post", "die", /404\.html/],
  ["local", "a repair round", "lose", /model repair|step Check/],
  ["local", "a rejection", "stall", /files\.move/],
  ["local", "a retraction", "stall", /put index\.html/],
  ["aws", "a post", "die", /DELETE content\/inbox/],
  ["aws", "a post", "lose", /COPY/],
])("on %s seams, %s survives: %s at %s", async (home, name, mode, where) => {
  const chosen = (places, effects) => places.filter((at) => where.test(effects[at]));
  const { counts, problems } = await sweep(home, name, [mode], chosen);
  expect(problems).toEqual([]);
  expect(counts[mode]).toBeGreaterThan(0);
});

test("two weeks of faults give a post each day", async () => {
  expect(await playDays("local", 14)).toMatchObject({ problems: [], counts: { daysPosted: 14 } });
});

test("the checker sees each promise broken", async () => {
  const { site, act, begin } = await startTrial("local", "a post");
  const { files, publicFiles } = site.world.platform;
  const draft = { stage: "written", source: { key: "inbox/c.md" }, article: {} };
  const breaches = [
    ["1: two posts have one date", () => files.put("posts/2027-03-01-c.md", "title: c")],
    ["1: two posts have one title", () => files.put("posts/2027-03-02-b-2.md", "title: b")],
    ["2: [posted] b was logged", () => site.memory.verified.clear()],
    ["3: c.md is lost", () => files.put("inbox/c.md", "overwritten")],
    [
      "3: c.md was set aside with no reason",
      async () => files.put("set-aside/c.md", await site.world.text("inbox/c.md")),
    ],
    [
      '4: "write c" was saved, and paid for again',
      async () => {
        await files.put("drafts/c.json", JSON.stringify(draft));
        await brokenPromises(site);
        site.memory.paid.push("write c");
      },
    ],
    ["4: index.html links to the missing posts/b/", () => publicFiles.remove(["posts/b/index.html"])],
    ["5: leak.txt shows", () => publicFiles.put("leak.txt", INVENTED_SENTENCE)],
    ["5: index.html shows posts/b/", () => site.memory.withheld.add("b")],
    ["6: the owner never heard", () => site.world.messages.splice(0)],
  ] as const;
  for (const [expected, breach] of breaches) {
    await begin(expected);
    await act(site);
    const options = { settled: true, owed: /1 source left/ };
    expect(await brokenPromises(site, options)).toEqual([]);
    await breach();
    expect((await brokenPromises(site, options)).join("\n")).toContain(expected);
  }
});

test("the real CLI tells the webhook of a full disk or a damaged ledger, and the next run finishes", async () => {
  const trial = await startCliTrial("a set-aside, then a post");
  const { world } = trial.site;
  expect(await trial.runOnFullDisk({ FULL_FROM: "1" })).toBe(true);
  await trial.recover();
  expect(trial.problems).toEqual([]);

  const [entry] = (await world.keys(".dawnpost/ledger/jobs/publish/")).filter((name) => name.endsWith(".json"));
  writeFileSync(`${world.dir}/.dawnpost/ledger/jobs/publish/${entry}`, "{");
  expect((await trial.cli()).line).toMatch(/^\[failed\] .* is damaged/);
  expect(world.messages.at(-1).body).toMatch(/is damaged/);
});

/** Plays `act` until an effect whose name matches, and lets that one go wrong. */
async function failAt({ site, act, begin }, mode, where, onStall = undefined) {
  site.tap.arm();
  await act(site);
  const at = site.tap.effects.findIndex((effect) => where.test(effect));
  await begin(mode);
  site.tap.arm(mode, at, onStall);
  await act(site);
}

test("a page that a stalled run writes after its retraction is taken down by the next run", async () => {
  const trial = await startTrial("local", "a post");
  const { site } = trial;
  let stalled;
  const wake = await new Promise<() => void>((onStall) => {
    stalled = failAt(trial, "stall", /put posts\/b\/index/, onStall);
  });
  site.world.advance(HOUR);
  expect([await site.run(), await retract(site, "b")]).toEqual(["[posted] b", "[retracted] b"]);
  wake();
  await stalled;
  expect(await site.world.page("posts/b/index.html")).toBeDefined();
  expect(await site.run()).toBe("[skipped] already posted");
  expect(await site.world.publicText()).not.toContain("posts/b/");
});

test("a verified post that is retracted before its run has finished keeps its day and its source", async () => {
  const trial = await startTrial("local", "a post");
  const { site } = trial;
  await failAt(trial, "die", /evidence\/sources\/index\//);
  site.tap.disarm();
  expect([await retract(site, "b"), await site.run()]).toEqual(["[retracted] b", "[skipped] already posted"]);
  expect(await site.world.keys("done/")).toEqual(["b.md"]);
});

describe.each(HOMES)("on %s seams", (home) => {
  test("a source that kills its reader three times is set aside, and the run goes on", async () => {
    const site = await startSite(home);
    const { world } = site;
    for (const title of ["a", "b"]) await site.drop(title);
    let [reads, crash] = [0, (_error) => {}];
    const { files } = world.platform;
    const get = (key) => (key === "inbox/a.md" ? new Promise(() => crash(++reads)) : files.get(key));
    world.platformFor = () => ({
      ...world.platform,
      files: new Proxy(files, { get: (_, name) => (name === "get" ? get : files[name]) }),
    });
    world.around = (_step, call) =>
      new Promise((resolve, reject) => {
        crash = () => reject(Object.assign(new Error("Killed"), { name: "Runtime.OutOfMemory" }));
        call().then(resolve, reject);
      });
    expect([await site.run(), reads]).toEqual(["[posted] b", 3]);
    expect(await world.text("set-aside/a.md.reason.txt")).toMatch(/crashed or timed out 3 times/);
  });
});

test("a name in daily use soon stops counting up, and no earlier file is lost", async () => {
  const world = await startWorld("local");
  for (let copy = 0; copy < 8; copy++) await world.drop(`${copy}/film.mov`, `film ${copy}`);
  expect(await world.run()).toBe("[skipped] unusable source");
  const names = (await world.keys("set-aside/")).filter((name) => name.endsWith(".mov"));
  expect(names).toHaveLength(8);
  expect(names.filter((name) => /\(\d{3,}\)/.test(name))).toHaveLength(3);
});
