import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { requestCorrection } from "../../functions/actions/correct.js";
import { forecastQueue } from "../../functions/actions/forecast.js";
import { requestRetraction } from "../../functions/actions/retract.js";
import { forecast } from "../../functions/inbox/queue.js";
import { pause } from "../../functions/jobs/pause.js";
import { addDays } from "../../functions/platform/time.js";
import { serve } from "../support/http.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

const AMEND = { errand: "amend" };

async function withPosts(home, titles, overrides = {}) {
  const world = await startWorld(home, overrides);
  for (const title of titles) {
    await world.drop(`${title}.md`);
    await world.run();
    world.advance();
  }
  return world;
}

describe.each(HOMES)("on %s seams", (home) => {
  test("a correction goes live with a dated note, and keeps earlier notes", async () => {
    const world = await withPosts(home, ["Alder"], { writer: MODEL });
    const key = "posts/2027-03-01-alder.md";
    await world.platform.files.put(key, (await world.text(key)).replaceAll("4 hives", "5 hives"));
    await requestCorrection(world.platform, "alder", "There are 5 <hives>.");
    expect(await world.run(AMEND)).toBe("[corrected] alder");
    world.advance();
    await requestCorrection(world.platform, "alder", "Shortened.", "Only this is left.");
    expect(await world.run(AMEND)).toBe("[corrected] alder");
    const page = await world.page("posts/alder/index.html");
    expect(page).toMatch(/2027-03-02.*There are 5 &lt;hives&gt;[\s\S]*2027-03-03.*Shortened\.[\s\S]*Only this is left/);
    expect(page).toContain("AI");
    if (home === "aws") expect(world.aws.invalidations.size).toBe(3);
  });

  test("a retraction works while paused, leaves no public trace, and keeps the text, its slug and its day", async () => {
    const world = await withPosts(home, ["Alder", "Birch"]);
    await pause(world.platform, world.jobs.publish.spec);
    await requestRetraction(world.platform, "birch");
    expect(await world.run(AMEND)).toBe("[retracted] birch");
    expect(await world.publicText()).not.toMatch(/birch/i);
    const [kept] = await world.keys("evidence/retracted/");
    expect(await world.text(`evidence/retracted/${kept}`)).toContain('title: "Birch"');

    await world.platform.parameters.remove("paused/publish");
    await world.drop("again.md", note("Again").replace("Again", "Birch"));
    expect(await world.run({ date: "2027-03-02" })).toBe("[skipped] already posted");
    expect(await world.run()).toBe("[posted] birch-2");
  });

  test("the digest lists the week's posts and set-asides, the material left and the spend", async () => {
    const world = await startWorld(home, { writer: MODEL }, { start: null });
    await world.drop("a.bin", Buffer.from([0, 1, 255]));
    for (const name of ["b.md", "c.md"]) await world.drop(name);
    await world.run();
    expect(await world.run({}, "digest")).toBe("[done] digest sent");
    expect(world.messages.at(-1).body).toMatch(
      / b\n +http.*\/posts\/b\/\n[\s\S]*- a\.bin: \w+[\s\S]*Material for 1 post, until[\s\S]*\$0\.01 of \$10\.00/,
    );
  });

  test("the site check fails when the latest post or the feed is not served", async () => {
    const world = await startWorld(home);
    expect(await world.run({}, "site-check")).toBe("[skipped] no post yet");
    await world.drop("a.md");
    await world.run();
    expect(await world.run({}, "site-check")).toBe("[done] the latest post and the feed are served");
    await world.platform.publicFiles.remove(["feed.xml"]);
    expect(await world.run({}, "site-check")).toMatch(/^\[failed\] The feed is not served/);
    await world.platform.publicFiles.put("posts/a/index.html", "Parked domain");
    expect(await world.run({}, "site-check")).toMatch(/^\[failed\] .*not with the latest revision/);
  });
});

test("a correction with private details or another date is refused, and nothing is stored", async () => {
  const world = await withPosts("local", ["Alder"]);
  const text = await world.text("posts/2027-03-01-alder.md");
  await expect(requestCorrection(world.platform, "alder", "Ask me@harbour.test")).rejects.toThrow(/private details/);
  await expect(requestCorrection(world.platform, "alder", "Moved", text.replace("03-01", "02-01"))).rejects.toThrow(
    /keeps the post's/,
  );
  await expect(requestRetraction(world.platform, "../alder")).rejects.toThrow(/no post/);
  expect(await world.keys("drafts/")).toEqual([]);
});

test("a corrected file's front matter is found wherever a post's would be", async () => {
  const world = await withPosts("local", ["Alder"]);
  const text = await world.text("posts/2027-03-01-alder.md");
  await requestCorrection(world.platform, "alder", "Renamed.", `\n${text.replace('"Alder"', '"Elder"')}`);
  expect(await world.run(AMEND)).toBe("[corrected] alder");
  const page = await world.page("posts/alder/index.html");
  expect(page).toContain("<h1>Elder</h1>");
  expect(page).not.toContain("tags:");
});

test("a retraction that a cache still serves fails, and the next daily run finishes it", async () => {
  const cache = new Map();
  const site = await serve(async ({ url }) => {
    const page = cache.get(url) ?? (await world.page(`${url.slice(1)}index.html`));
    cache.set(url, page);
    return [page ? 200 : 404, page];
  });
  const world = await startWorld("local", { site: { title: "T", url: site.url }, verify: { publicUrl: true } });
  await world.drop("a.md");
  await world.run();
  await requestRetraction(world.platform, "a");
  expect(await world.run(AMEND)).toMatch(/^\[failed\] .*still answered 200/);
  cache.clear();
  world.advance();
  await world.drop("b.md");
  expect(await world.run()).toBe("[posted] b");
  expect(await world.keys("drafts/")).toEqual([]);
  expect(world.subjects()).toContain("publish: Recovered: Change not live");
});

test("retracting a post that can never be verified frees the queue and the day", async () => {
  const site = await serve(async ({ url }) =>
    url.includes("/b/") ? [200, await world.page("posts/b/index.html")] : [404, ""],
  );
  const world = await startWorld("local", { site: { title: "T", url: site.url }, verify: { publicUrl: true } });
  for (const name of ["a.md", "b.md"]) await world.drop(name);
  expect(await world.run()).toMatch(/^\[failed\]/);
  await requestRetraction(world.platform, "a");
  expect(await world.run(AMEND)).toBe("[retracted] a");
  expect(await world.keys("set-aside/")).toEqual(["a.md", "a.md.reason.txt"]);
  expect(await world.run()).toBe("[posted] b");
});

test("the queue's forecast is what then happens, with one notice at three left and one at none", async () => {
  const world = await startWorld(
    "local",
    { schedule: { cron: "40 7 * * MON-FRI" } },
    { start: "2027-03-04T07:00:00Z" },
  );
  for (const name of ["2027-03-09 x.md", "a.md", "b.md", "c.md", "next/d.md", "2027-03-14 y.md"])
    await world.drop(name);
  await world.platform.files.put("posts/2027-03-10-mine.md", "# Mine\n\nBy hand.\n");
  const plan = await forecastQueue(world.platform);
  expect(plan.map(({ date }) => date.slice(8))).toEqual(["04", "05", "08", "09", "11", "15"]);
  for (const { key, date } of plan) {
    world.setTime(`${date}T07:40:00Z`);
    await world.run();
    expect(await world.keys("done/")).toContain(key.split("/").at(-1));
  }
  world.advance();
  expect(await world.run()).toBe("[skipped] no source");
  expect(world.subjects()).toEqual(["Only 3 sources left in the inbox", "The inbox is empty"]);
});

test("a forecast gives each source one day of its own, never before the day in its name", () => {
  const day = fc.integer({ min: -5, max: 30 }).map((days) => addDays("2027-03-01", days));
  fc.assert(
    fc.property(fc.array(fc.option(day, { nil: "" })), (prefixes) => {
      const queue = prefixes.map((prefix, index) => ({ key: `inbox/${prefix} ${index}.md` }));
      const plan = forecast(queue, "2027-03-01", (date, inclusive) => addDays(date, inclusive ? 0 : 1));
      expect(plan.map(({ key }) => key).sort()).toEqual(queue.map(({ key }) => key).sort());
      expect(new Set(plan.map(({ date }) => date)).size).toBe(plan.length);
      for (const { key, date } of plan) expect(date >= key.slice(6).split(" ")[0]).toBe(true);
    }),
  );
});
