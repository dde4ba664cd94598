import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { takeDryRun } from "../../cli/dry-run.js";
import { assessInbox } from "../../functions/actions/assess-inbox.js";
import { release } from "../../functions/actions/release.js";
import { findSuperseded } from "../../functions/actions/supersede.js";
import { surveyInbox } from "../../functions/actions/survey-inbox.js";
import { advanceDraft, listDrafts } from "../../functions/records/draft-store.js";
import { scratch } from "../support/scratch.js";
import { HOMES, note, startWorld } from "../support/world.js";
import { siteWith } from "./support.js";

const minutes = (day = "Tuesday") => `# Allotment meeting

The committee met in the shed and agreed that the water will be turned on again on ${day}, once the frost has gone.

The east gate needs a new hinge, and two members have offered to fit one. Compost will be delivered to the car park,
where everyone may take three barrows. Plots that stay untended through the summer go to people on the waiting list.
`;
const SECRET = `${note("Plans")}\nCONFIDENTIAL\n`;

/** In this order by time, also where files keep whole seconds. */
async function dropInTurn(site, files) {
  for (const [name, text] of Object.entries(files)) {
    await site.drop(name, text);
    site.advance(2000);
    await sleep(site.aws ? 1050 : 15);
  }
}

async function kinds(platform, options?) {
  const assessment = await assessInbox(platform, await surveyInbox(platform), options);
  return Object.fromEntries([...assessment].map(([key, { kind }]) => [key.slice("inbox/".length), kind]));
}

/** A platform that calls `onRead` in place of fetching each file of the inbox. */
function watching({ platform }, onRead) {
  const get = (key) => (key.startsWith("inbox/") && onRead(key)) || platform.files.get(key);
  return { ...platform, files: Object.assign(Object.create(platform.files), { get }) };
}

const allPosts = async (site) =>
  (await Promise.all((await site.keys("posts/")).map((key) => site.text(`posts/${key}`)))).join("\n");

describe.each(HOMES)("on %s", (home) => {
  test("the newest of three versions is used, and the others leave with their briefs and what differs", async () => {
    const site = await siteWith(home);
    await dropInTurn(site, {
      "next/a.md": minutes("Monday"),
      "next/a.md.brief.txt": "Keep it short.",
      "2030-01-01 b.md": minutes("Friday"),
      "c.md": minutes("Sunday"),
    });
    expect(await site.run()).toMatch(/^\[posted\]/);
    expect(await allPosts(site)).toContain("Sunday");
    expect(await site.keys("inbox/")).toEqual([]);
    const reason = await site.text("set-aside/2030-01-01 b.md.reason.txt");
    expect(reason).toMatch(/superseded by inbox\/c\.md.*Was:.*Friday.*Now:.*Sunday/s);
    expect(JSON.stringify([site.messages, site.logs, site.history])).not.toContain("frost");
  });

  test("an approved article of the older version does not go out, and the owner is told", async () => {
    const site = await siteWith(home, {}, { review: "always" });
    await dropInTurn(site, { "a.md": minutes("Monday") });
    await site.run();
    const [held] = await listDrafts(site.platform.files);
    const decision = { verdict: "approved", at: "2027-03-01T09:00:00Z" };
    await advanceDraft(site.platform.files, held, { stage: "decided", decision });
    await dropInTurn(site, { "copy.md": minutes("Monday") });
    expect(await kinds(site.platform)).toEqual({ "a.md": "usable", "copy.md": "superseded" });

    await dropInTurn(site, { "b.md": minutes("Sunday") });
    expect(await site.run()).toBe("[skipped] awaiting review");
    expect(await site.keys("inbox/")).toEqual(["b.md"]);
    expect(site.heard()).toContain("An approved article was not published");
  });

  test("a release overrules it, while the newer version waits for its day", async () => {
    const site = await siteWith(home);
    await dropInTurn(site, { "a.md": minutes("Monday"), "2027-03-03 b.md": minutes("Sunday") });
    expect(await site.run()).toBe("[skipped] unusable source");
    expect((await release(site.platform, "a.md")).overrules).toBe("source");
    expect(await kinds(site.platform)).toEqual({ "a.md": "usable", "2027-03-03 b.md": "unusable" });
    site.advance();
    expect(await site.run()).toMatch(/^\[posted\]/);
    expect(await allPosts(site)).toContain("Monday");
    site.advance();
    expect(await site.run()).toBe("[skipped] unusable source");
  });

  test("the notice, the metric and the digest count what can be used", async () => {
    const site = await siteWith(home);
    await dropInTurn(site, { "a.md": note("First"), "b.md": note("Second") });
    await site.write({
      "inbox/secret.md": SECRET,
      "inbox/thin.md": "Buy more jars.",
      "inbox/torn.docx": "no document",
      "inbox/unfinished.md": `---\ndraft: true\n---\n${note("Unfinished")}`,
    });
    await site.run();
    expect(site.subjects()).toContain("Only 1 usable source left in the inbox");
    if (home === "aws") expect(site.logs.findLast((line) => "sources_left" in line).sources_left).toBe(1);
    await site.drop("late.md");
    await site.run({}, "digest");
    const { body = site.messages.at(-1).Message } = site.messages.at(-1);
    expect(body).toMatch(/Material for up to 2 posts.* Not read yet: 1\. To be set aside: 4\./);
    expect(body).toContain("thin.md: It is too thin");
    expect(body + (await site.text(".dawnpost/inbox/sources.json"))).not.toContain("jars");
  });
});

test("a newest version that cannot be used supersedes nothing", async () => {
  const site = await siteWith("local");
  await dropInTurn(site, { "a.md": minutes("Monday"), "b.md": `${minutes("Sunday")}\nWrite to ann@harbour.test.\n` });
  await site.run();
  expect(await allPosts(site)).toContain("Monday");
});

test("but one that is marked as confidential withdraws the version before it", async () => {
  const site = await siteWith("local");
  await dropInTurn(site, { "a.md": minutes("Monday"), "b.md": `CONFIDENTIAL\n\n${minutes("Monday")}` });
  expect(await site.run()).toBe("[skipped] unusable source");
  expect([await allPosts(site), await site.keys("inbox/")]).toEqual(["", []]);
});

test.each(HOMES)("of versions that are added together, the one that was saved last is used (%s)", async (home) => {
  const site = await startWorld(home, {}, { start: null });
  const [fixed, old] = ["a fixed.md", "a old.md"].map((name) => join(scratch(), name));
  writeFileSync(fixed, minutes("Sunday"));
  writeFileSync(old, minutes("Monday"));
  utimesSync(old, new Date(2020, 0), new Date(2020, 0));
  expect((await site.cli("add", fixed, old)).stderr).toContain("set inbox/a old.md aside");
});

test("a release publishes the older version after the newer one too", async () => {
  const site = await siteWith("local");
  await dropInTurn(site, { "a.md": minutes("Monday"), "b.md": minutes("Sunday") });
  await site.run();
  await release(site.platform, "a.md");
  site.advance();
  await site.run();
  expect(await allPosts(site)).toMatch(/Sunday.*Monday/s);
});

test("a known file stops counting once another version of it is published", async () => {
  const site = await siteWith("local");
  await dropInTurn(site, { "a.md": minutes("Monday"), "2030-01-01 b.md": minutes("Sunday") });
  await site.run();
  await release(site.platform, "a.md");
  site.advance();
  await site.run();
  expect(await kinds(site.platform)).toEqual({ "2030-01-01 b.md": "unusable" });
});

test("an unchanged inbox costs a run no read of a waiting file, and few requests for the cache", async () => {
  const site = await siteWith("aws");
  await dropInTurn(site, { "a.md": note("First"), "b.md": note("Second"), "c.md": minutes() });
  await site.run();
  site.advance();
  const paths = [];
  site.aws.intercept = (request, pass) => {
    paths.push(request.url);
    return pass();
  };
  expect(await site.run()).toBe("[posted] second");
  expect(paths.filter((path) => path.includes("inbox/c.md"))).toEqual([]);
  expect(paths.filter((path) => path.includes(".dawnpost/inbox/"))).toHaveLength(3);
});

test("a conflict copy of the same time gives way", async () => {
  const site = await siteWith("local");
  for (const [name, day] of [
    ["a.md", "Monday"],
    ["a.sync-conflict-1.md", "Sunday"],
  ]) {
    await site.drop(name, minutes(day));
    utimesSync(join(site.dir, "inbox", name), 1e9, 1e9);
  }
  expect(await kinds(site.platform)).toEqual({ "a.md": "usable", "a.sync-conflict-1.md": "superseded" });
});

test("a dry run shows the same, and moves nothing", async () => {
  const site = await siteWith("local");
  await dropInTurn(site, { "a.md": minutes("Monday"), "b.md": minutes("Sunday") });
  const execution = await site.start({ dryRun: true });
  await site.ended(execution);
  const { report } = await takeDryRun(site.platform, execution);
  expect(report).toMatch(/Would be set aside\. It is superseded by inbox\/b\.md/);
  expect(report).toMatch(/--- b\.md ---\n\nTitle: Allotment meeting/);
  expect([await site.keys("inbox/"), await site.keys("drafts/")]).toEqual([["a.md", "b.md"], []]);
});

test("a file is read again only when something that bears on it has changed", async () => {
  const site = await siteWith("local", { "inbox/a.md": minutes(), "inbox/b.md": note("Bees") });
  async function filesRead() {
    const keys = [];
    await kinds(watching(site, (key) => void keys.push(key)));
    return keys.sort();
  }
  expect(await filesRead()).toEqual(["inbox/a.md", "inbox/b.md"]);
  expect(await filesRead()).toEqual([]);
  await site.drop("b.md.brief.txt", "Keep it short.");
  expect(await filesRead()).toEqual(["inbox/b.md", "inbox/b.md.brief.txt"]);
  site.change({ privacy: { never: ["hinge"] } });
  expect((await kinds(site.platform))["a.md"]).toBe("unusable");
  await site.write({ ".dawnpost/inbox/sources.json": "{" });
  expect(await kinds(site.platform)).toEqual({ "a.md": "unusable", "b.md": "usable" });
});

test("a file whose reading never comes back is given up, and the others are read", async () => {
  const site = await siteWith("local", { "inbox/a.md": minutes(), "inbox/b.md": note("Bees") });
  for (let death = 0; death < 2; death++) {
    await new Promise((died) => {
      const never = (key) => key === "inbox/a.md" && new Promise(() => died());
      kinds(watching(site, never));
    });
  }
  expect(await kinds(site.platform)).toEqual({ "a.md": "unusable", "b.md": "usable" });
});

test("a file that is still being written, or for which there was no time, is not judged", async () => {
  const world = await startWorld("local", {}, { start: null });
  await world.drop("a.md");
  writeFileSync(join(world.dir, "inbox/b.md"), "# Half");
  expect(await kinds(world.platform, { until: 0 })).toEqual({ "a.md": "unread", "b.md": "unread" });
  expect(await kinds(world.platform)).toEqual({ "a.md": "usable", "b.md": "unread" });
});

test("add says what it supersedes, and queue marks it", async () => {
  const world = await startWorld("local", {}, { start: null });
  await world.drop("a.md", minutes("Monday"));
  writeFileSync(join(world.dir, "a.md"), minutes("Sunday"));
  writeFileSync(join(world.dir, "secret.md"), SECRET);
  const { stdout, stderr } = await world.cli("add", "a.md", "secret.md");
  expect(stderr).toContain("a run will set inbox/a.md aside. It is superseded by inbox/a (2).md");
  expect(stdout).toMatch(/^Added 2 files\. Material for 1 post, until \S+ To be set aside: 2\./);
  expect(readFileSync(join(world.dir, ".dawnpost/inbox/sources.json"), "utf8")).toContain("inbox/secret.md");
  expect(JSON.parse((await world.cli("queue", "--json")).stdout)).toMatchObject([
    { source: "a (2).md" },
    { source: "secret.md", date: null, note: expect.stringMatching(/^to be set aside/) },
    { source: "a.md", date: null, note: expect.stringContaining("superseded") },
  ]);
});

test("of any versions one is kept, and each other gives way to a kept one that is no older", () => {
  const file = fc.record({ hash: fc.nat(8), modified: fc.nat(3), links: fc.array(fc.nat(8), { maxLength: 2 }) });
  const property = fc.property(fc.array(file), (files) => {
    const versions = files.map(({ hash, modified, links }, index) => {
      const text = { sha256: `${hash}`, otherVersions: links.map(String) };
      return { key: `inbox/${index}.md`, modified, isClaimed: false, text };
    });
    const pairs = findSuperseded(versions);
    const kept = versions.filter((version) => !pairs.some(({ older }) => older === version));
    for (const { older, newer } of pairs) {
      expect(kept).toContain(newer);
      expect(newer.modified).toBeGreaterThanOrEqual(older.modified);
    }
    for (const { text } of kept) {
      const family = [text.sha256, ...text.otherVersions];
      expect(kept.filter((other) => family.includes(other.text.sha256))).toHaveLength(1);
    }
  });
  fc.assert(property, { seed: 16 });
});
