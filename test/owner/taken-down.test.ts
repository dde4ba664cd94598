import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isConflictCopy, possibleOriginalOf } from "../../functions/content/copies.js";
import { sha256 } from "../../functions/platform/text.js";
import { drawing } from "../site/support.js";
import { scratch } from "../support/scratch.js";
import { HOMES, note, startWorld } from "../support/world.js";
import { BUILD, ownPost, siteWith } from "./support.js";

const TWO = { "posts/alder.md": ownPost("Alder"), "posts/birch.md": ownPost("Birch", { date: "2027-02-02" }) };

describe.each(HOMES)("on %s seams", (home) => {
  test("retracting a bundle takes all of its files along, and publishes none", async () => {
    const bundle = {
      "posts/cedar/index.md": ownPost("Cedar", { body: "![Cedar](map.svg)" }),
      "posts/cedar/map.svg": drawing("map"),
      "posts/cedar/first-try.md": ownPost("Cedar, rough"),
      "posts/cedar/notes/empty.md": "",
    };
    const site = await siteWith(home, { ...TWO, ...bundle });
    expect(await site.retract("cedar")).toBe("[retracted] cedar");
    expect(await site.publicText()).not.toMatch(/cedar/i);
    expect(await site.keys("posts/")).toEqual(["alder.md", "birch.md"]);
    expect(Object.values(await site.takeAway("evidence/retracted/")).sort()).toEqual(Object.values(bundle).sort());
    expect(site.heard()).toEqual([]);
  });

  test("broken files stop only a build, and the owner hears of them once", async () => {
    const site = await siteWith(home, TWO);
    await site.write({ "posts/Untitled.md": "", "pages/latin.md": Buffer.from("# Größe", "latin1") });
    expect(await site.retract("alder")).toBe("[retracted] alder");
    for (const name of ["a", "b"]) {
      await site.drop(`${name}.md`);
      expect(await site.run()).toBe(`[posted] ${name}`);
      site.advance();
    }
    expect(site.messages[0].body).toMatch(/pages\/latin.md is not UTF-8.*\nposts\/Untitled.md, line 1/);
    expect(site.heard()).toEqual(["2 files cannot be published"]);
    expect(await site.run(BUILD)).toMatch(/^\[failed\] 2 files cannot.*latin.md.*Untitled.md/);
    expect(site.heard()).toEqual([]);
  });

  test("a post whose file is broken can be retracted, and its file is kept", async () => {
    const site = await siteWith(home, TWO);
    await site.write({ "posts/alder.md": "---\ntitle: [Alder\n---\nHalf an edit" });
    expect(await site.retract("alder")).toBe("[retracted] alder");
    expect(await site.publicText()).not.toMatch(/alder/i);
    expect(Object.values(await site.takeAway("evidence/retracted/"))).toEqual(
      expect.arrayContaining([expect.stringContaining("Half an"), expect.stringContaining("All about Alder.")]),
    );
  });

  test("a post whose file was just deleted can be retracted, and what its page said is kept", async () => {
    const site = await siteWith(home, TWO);
    await site.remove("posts/alder.md");
    expect(await site.retract("alder")).toBe("[retracted] alder");
    expect(await site.live()).toEqual(["birch"]);

    const [kept] = Object.values(await site.takeAway("evidence/retracted/"));
    await site.write({ "posts/alder.md": kept });
    await site.run(BUILD);
    expect(await site.page("posts/alder/index.html")).toMatch(/<h1>Alder[\s\S]*<p>All about Alder/);
  });

  test("no copy of a post is published, before its retraction or after it", async () => {
    const copies = {
      "posts/alder.sync-conflict-20270301-081500-ABCDEFG.md": ownPost("Alder", { body: "From the laptop." }),
      "posts/alder (laptop's conflicted copy 2027-03-01).md": ownPost("Alder again"),
      "posts/alder 2.md": ownPost("Alder", { body: "From the phone." }),
    };
    const site = await siteWith(home, { ...TWO, ...copies });
    expect([await site.live(), site.heard()]).toEqual([["alder", "birch"], ["3 copied files not published"]]);
    await site.retract("alder");
    await site.run();
    expect(await site.publicText()).not.toMatch(/alder/i);
    expect(site.heard()).toEqual([]);
  });

  test("a retracted post that a backup brings back stays down, in any revision and under any name", async () => {
    const site = await siteWith(home, TWO);
    const corrected = ownPost("Alder", { body: "Reworded." });
    await site.write({ "posts/alder.md": corrected });
    await site.retract("alder");
    await site.write({ "posts/alder.md": TWO["posts/alder.md"], "posts/old/Renamed.md": corrected });
    await site.drop("a.md", note("Alder"));
    expect(await site.run()).toBe("[posted] alder-2");
    expect(await site.run(BUILD)).toMatch(/^\[built\]/);
    expect(await site.live()).toEqual(["alder-2", "birch"]);
    expect(site.heard()).toEqual(["2 retracted posts back in posts/"]);

    await site.remove("posts/old/Renamed.md");
    await site.takeAway("evidence/retracted/");
    await site.run();
    expect(await site.live()).toContain("alder");
  });
});

test("a retraction by the first release holds for its very text, and not for a post that was written anew", async () => {
  const retracted = { alder: TWO["posts/alder.md"], birch: ownPost("Birch", { body: "The first try." }) };
  const kept = Object.entries(retracted).map(([slug, text]) => [
    `evidence/retracted/${slug}.${sha256(text).slice(0, 8)}.md`,
    text,
  ]);
  const site = await siteWith("local", { ...TWO, ...Object.fromEntries(kept) });
  expect(await site.live()).toEqual(["birch"]);
});

describe("a file that was held back because of another", () => {
  const BUNDLE = { "posts/cedar/index.md": ownPost("Cedar"), "posts/cedar/rough.md": ownPost("Rough") };

  test("stays unpublished when its bundle's index goes, until it is renamed", async () => {
    const site = await siteWith("local", { ...TWO, ...BUNDLE });
    await site.drop("a.md");
    await site.run();
    await site.remove("posts/cedar/index.md");
    for (const _ of [1, 2]) await site.run(BUILD);
    expect(await site.live()).toEqual(["a", "alder", "birch"]);
    expect(site.heard()).toContain("1 file left of a bundle, and not published");

    await site.takeAway("posts/cedar/");
    await site.write({ "posts/rough.md": ownPost("Rough") });
    await site.run();
    expect(await site.live()).toContain("rough");
  });

  test("stays unpublished when it comes back without its retracted index", async () => {
    const site = await siteWith("local", { ...TWO, ...BUNDLE });
    await site.retract("cedar");
    await site.write({ "posts/cedar/rough.md": BUNDLE["posts/cedar/rough.md"] });
    await site.run();
    expect(await site.live()).toEqual(["alder", "birch"]);
  });

  test("stays a copy when its original changes or goes, until it has a title of its own", async () => {
    const site = await siteWith("local", { ...TWO, "posts/alder 2.md": TWO["posts/alder.md"] });
    await site.correct("alder", "Renamed.", ownPost("Black alder"));
    await site.remove("posts/alder.md");
    await site.run();
    expect(await site.live()).toEqual(["birch"]);
    await site.write({ "posts/alder 2.md": ownPost("Grey alder") });
    await site.run();
    expect(await site.live()).toEqual(["alder-2", "birch"]);
  });
});

test("posts with numbered names are not copies, and stay when the first is retracted", async () => {
  const site = await siteWith("local", { "posts/lesson.md": ownPost("One"), "posts/lesson 2.md": ownPost("Two") });
  await site.retract("lesson");
  expect(await site.live()).toEqual(["lesson-2"]);
});

test.each([
  "posts/a (conflicted copy 2027-03-01 081500).md",
  "posts/a (Case Conflict 1).md",
  "posts/a (In Konflikt stehende Kopie von Laptop 2027-03-01).md",
  "posts/a (SFConflict me 2027-03-01-08-15-00).md",
  "posts/a_conflict-20270301-081500.md",
  "posts/a_LAPTOP_Mar-01-081500-2027_Conflict.md",
  "posts/a (conflicted copy)/index.md",
])("%s is a conflict copy", (key) => {
  expect([isConflictCopy(key), isConflictCopy("posts/on-conflict (a copy of a talk).md")]).toEqual([true, false]);
});

test.each(["a 2", "a (1)", "a(1)", "a copy", "a copy 2", "a - Copy (2)", "a - Kopie", "a (copy)", "a-DESKTOP-4F7K2QP"])(
  '"%s" may be a copy of "a"',
  (name) => {
    expect(possibleOriginalOf(`posts/${name}.md`)).toBe("posts/a.md");
    expect(possibleOriginalOf(`posts/${name}/index.md`)).toBe("posts/a/index.md");
  },
);

test("export, retract and import leave a post down, and a build names every broken file", async () => {
  const world = await startWorld("local", {}, { start: null });
  await world.drop("alder.md");
  await world.cli("run");
  const backup = join(scratch(), "backup");
  for (const command of [["export", backup], ["retract", "alder"], ["import", backup], ["build"]]) {
    expect((await world.cli(...command)).code).toBe(0);
  }
  expect(await world.publicText()).not.toMatch(/alder/i);

  const names = Array.from({ length: 20 }, (_, number) => `posts/Untitled ${number}.md`);
  for (const name of names) await world.platform.files.put(name, "");
  const { code, stderr } = await world.cli("build");
  expect([code, names.filter((name) => !stderr.includes(name))]).toEqual([1, []]);
  expect(stderr).not.toContain("Run failed");
});
