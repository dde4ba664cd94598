import { execFileSync } from "node:child_process";
import { chmodSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { DAY } from "../../functions/platform/time.js";
import { brokenLinks, drawing, published } from "../site/support.js";
import { serve } from "../support/http.js";
import { cliOfPlainUser } from "../support/plain-user.js";
import { scratch } from "../support/scratch.js";
import { HOMES, startWorld } from "../support/world.js";
import { BUILD, ownPost, siteWith } from "./support.js";

const TREES = ["alder", "birch", "cedar", "damson", "elm", "fir", "gum", "hazel"];
const postsOf = (slugs) =>
  Object.fromEntries(
    slugs.map((slug, day) => [
      `posts/${slug}.md`,
      ownPost(slug, { date: `2027-02-0${day + 1}`, fields: `tags: [${slug} & co]` }),
    ]),
  );
const keysOf = (slugs) => slugs.map((slug) => `posts/${slug}.md`);
const WITH_PICTURE = {
  "posts/map.md": ownPost("Map", { date: "2027-01-01", body: "The way in. ![The way](map.svg)" }),
  "posts/map.svg": drawing("map"),
};

describe.each(HOMES)("on %s seams", (home) => {
  test("when posts/ is moved away, every page stays, and all else goes on", async () => {
    const contents = { ...postsOf(TREES.slice(0, 2)), ...WITH_PICTURE, "pages/about.md": "# About\n\nUs." };
    const site = await siteWith(home, contents);
    const before = await published(site.platform);
    const moved = await site.takeAway("posts/");
    await site.drop("new.md");
    expect(await site.run()).toBe("[posted] new");
    expect(await site.live()).toEqual(["alder", "birch", "map", "new"]);
    expect(await site.page("posts/alder/index.html")).toBe(before["posts/alder/index.html"]);
    expect(await site.page("feed.xml")).toMatch(/The way in. &lt;img src=&quot;http[^ ]*\/posts\/map\/map.svg/);
    expect(site.heard()).toEqual(["3 files missing, and the pages kept"]);

    site.change({ site: { ...site.platform.settings.site, accent: "#123456" } });
    expect(await site.retract("birch")).toBe("[retracted] birch");
    expect(await site.publicText()).not.toContain("birch");
    expect(brokenLinks(await published(site.platform), "http://localhost/")).toEqual([]);
    expect(await site.run({}, "site-check")).toMatch(/^\[done\]/);
    expect(await site.run(BUILD)).toMatch(/^\[built\] .*Kept 2 pages.*build --prune/);

    await site.write({ "posts/alder.md": moved["posts/alder.md"] });
    await site.run({ ...BUILD, prune: true });
    expect([await site.live(), await site.page("posts/map/map.svg")]).toEqual([["alder", "new"], undefined]);
    expect(site.heard()).toEqual([]);
  });

  test("a run removes five pages and says so, but keeps six", async () => {
    const site = await siteWith(home, postsOf(TREES));
    await site.remove(...keysOf(TREES.slice(0, 6)));
    await site.run();
    expect([await site.live(), site.heard()]).toEqual([TREES, ["6 files missing, and the pages kept"]]);

    await site.write(postsOf(TREES));
    await site.run();
    await site.remove(...keysOf(TREES.slice(0, 5)));
    await site.run();
    expect(site.messages[0].body).toContain("/posts/elm/: its file is gone");
    expect([await site.live(), site.heard()]).toEqual([TREES.slice(5), ["5 pages removed from the site"]]);
  });

  test("expiry and private flags apply to any number of posts, also while others are missing", async () => {
    const expiring = { "posts/sale.md": ownPost("Sale", { fields: "expiryDate: 2027-03-02" }) };
    const site = await siteWith(home, { ...postsOf(TREES), ...expiring });
    const all = await site.takeAway("posts/");
    await site.run();
    for (const key of keysOf(TREES.slice(1)))
      await site.write({ [key]: all[key].replace("tags", "private: true\ntags") });
    site.advance();
    await site.run();
    expect(site.messages.at(-1).body).toMatch(/\/posts\/sale\/[\s\S]*birch.md is marked as .* private/);
    expect(await site.live()).toEqual(["alder"]);
  });

  test("a file that is broken or only in iCloud keeps its page and its picture", async () => {
    const site = await siteWith(home, { ...postsOf(TREES.slice(0, 2)), ...WITH_PICTURE });
    await site.remove("posts/alder.md", "posts/map.svg");
    await site.write({ "posts/.alder.md.icloud": "stub", "posts/.map.svg.icloud": "stub", "posts/birch.md": "" });
    site.change({ schedule: { timeZone: "Asia/Tokyo" } });
    await site.drop("new.md");
    expect(await site.run()).toBe("[posted] new");
    expect(await site.page("posts/alder/index.html")).toContain("All about alder.");
    expect(await site.page("posts/birch/index.html")).toContain("All about birch.");
    expect(await site.page("posts/map/map.svg")).toBe(drawing("map"));
    expect(site.heard()).toEqual(["1 file only in iCloud", "1 file cannot be published"]);

    await site.write({ "posts/birch.md": ownPost("Birch", { body: "Mended." }) });
    await site.run();
    expect(await site.page("posts/birch/index.html")).toContain("Mended.");
  });

  test("a live post stays when the zone or the clock moves back, and one that was never live waits", async () => {
    const site = await siteWith(home, { "posts/soon.md": ownPost("Soon", { date: "2027-03-02" }) });
    await site.drop("a.md");
    await site.run();
    site.change({ schedule: { timeZone: "Pacific/Honolulu" } });
    await site.run(BUILD);
    site.advance(-3 * DAY);
    await site.run();
    expect(await site.live()).toEqual(["a"]);
    expect(await site.correct("a", "A typo.")).toBe("[corrected] a");
  });
});

test.each(["draft: ture", "private: true\ntags: [a", "published = false\n  x: y"])(
  "a live post that is broken by %j comes down",
  async (fields) => {
    const site = await siteWith("local", postsOf(["alder", "birch"]));
    await site.write({ "posts/alder.md": ownPost("alder", { fields }) });
    await site.run();
    expect(await site.live()).toEqual(["birch"]);
  },
);

test("with the caches lost as well, the pages themselves say what was live", async () => {
  const site = await siteWith("local", { ...postsOf(TREES.slice(0, 3)), ...WITH_PICTURE });
  const before = await published(site.platform);
  await site.takeAway("posts/");
  await site.takeAway(".dawnpost/site/");
  await site.run();
  const after = await published(site.platform);
  expect(Object.keys(after)).toEqual(Object.keys(before));
  for (const path of ["archive/index.html", "posts/birch/index.html"]) expect(after[path]).toBe(before[path]);
  const cardsAndWordsIn = (files) => files["search/2026.bin"].slice(files["search/2026.bin"].indexOf('["alder"'));
  expect(cardsAndWordsIn(after)).toBe(cardsAndWordsIn(before));
});

test("a second file with a live post's slug, and a missing logo, stop no run", async () => {
  const settings = { site: { title: "T", logo: "theme/logo.svg" } };
  const site = await siteWith("local", { ...postsOf(["alder"]), "theme/logo.svg": drawing("logo") }, settings);
  await site.write({ "posts/2027-02-01-alder.md": "# Rival\n\nText." });
  await site.remove("theme/logo.svg");
  await site.drop("a.md");
  expect(await site.run()).toBe("[posted] a");
  expect(await site.page("posts/alder/index.html")).toContain("All about alder.");
  expect(site.heard()).toEqual(["2 files cannot be published"]);
});

test.each(["", ownPost("Year")])("an index.md that holds %j does not hide the live posts beside it", async (text) => {
  const site = await siteWith("local", { "posts/2026/alder.md": ownPost("Alder") });
  await site.write({ "posts/2026/index.md": text });
  for (const _ of [1, 2]) await site.run();
  expect(await site.live()).toEqual(["alder"]);
  expect(site.messages.map(({ body }) => body).join()).toContain("index.md would make its folder a bundle");
});

test("a notice that cannot be sent stops nothing, and the next run sends it", async () => {
  const site = await siteWith("local", postsOf(TREES.slice(0, 3)));
  await site.remove("posts/alder.md");
  await site.write({ "posts/Untitled.md": "" });
  const { messages } = site.platform;
  site.platform.messages = { send: () => Promise.reject(new Error("The webhook is down.")) };
  await site.drop("a.md");
  expect(await site.run()).toBe("[posted] a");
  site.platform.messages = messages;
  await site.run();
  expect(site.heard()).toEqual(["1 file cannot be published", "1 page removed from the site"]);
});

describe("a post whose day is claimed but which is not verified yet", () => {
  async function withOpenClaim() {
    const site = await siteWith("local");
    for (const name of ["a.md", "b.md"]) await site.drop(name);
    site.around = (step, call) => (step === "Deploy" ? Promise.reject(new Error("Down.")) : call());
    await site.run();
    site.around = (_step, call) => call();
    return site;
  }

  test("goes live although the clock has moved back", async () => {
    const site = await withOpenClaim();
    await site.remove("inbox/b.md");
    site.advance(-DAY);
    expect(await site.run()).toBe("[posted] a");
  });

  test.each(["", ownPost("a", { fields: "draft: true" })])(
    "stops no later day if its file becomes %j",
    async (text) => {
      const site = await withOpenClaim();
      await site.write({ "posts/2027-03-01-a.md": text });
      expect(await site.run()).toBe("[skipped] already posted");
      site.advance();
      expect(await site.run()).toBe("[posted] b");
      expect([await site.live(), await site.keys("done/")]).toEqual([["b"], ["a.md", "b.md"]]);
      expect(site.heard()).toContain("A post was changed before it was verified");
    },
  );
});

describe("a backup that is laid over the site", () => {
  const copy = (from, to) => execFileSync("cp", ["-a", `${from}/.`, to]);

  test("brings back no page that was retracted or made private", async () => {
    const site = await siteWith("local", postsOf(TREES.slice(0, 3)));
    const backup = scratch();
    copy(site.dir, backup);
    await site.write({ "posts/birch.md": ownPost("birch", { fields: "private: true" }) });
    await site.retract("alder");
    copy(site.dir, backup);
    copy(backup, site.dir);
    await site.remove("posts/alder.md");
    await site.run();
    expect(await site.publicText()).not.toMatch(/alder|birch/);
  });

  test("leaves the site as its files say, although it holds no public/", async () => {
    const site = await siteWith("local", postsOf(TREES.slice(0, 3)));
    const backup = scratch();
    copy(site.dir, backup);
    execFileSync("rm", ["-r", join(backup, "public")]);
    await site.write({ "posts/alder.md": ownPost("alder", { body: "Edited." }) });
    await site.run();
    copy(backup, site.dir);
    await site.run();
    expect(await site.page("posts/alder/index.html")).toContain("All about alder.");
  });
});

test("with site.url set, a post is verified there, unless verify.publicUrl is false", async () => {
  const nothing = await serve(() => [404, ""]);
  const site = { title: "T", url: nothing.url };
  const lines = [];
  for (const verify of [{ timeoutSeconds: 1 }, { publicUrl: false }]) {
    const world = await startWorld("local", { site, verify });
    await world.drop("a.md");
    lines.push(await world.run(), await world.run({}, "site-check"));
  }
  expect(lines.map((line) => line.split(" ")[0])).toEqual(["[failed]", "[failed]", "[posted]", "[done]"]);
});

test("posts that may not be read keep their pages, doctor names them, and they can be retracted", async () => {
  const world = await startWorld("local", {}, { start: null });
  const cli = cliOfPlainUser(world.dir);
  const posts = { "locked.md": "Locked", "closed/inside.md": "Inside", "fine.md": "Fine" };
  for (const [name, title] of Object.entries(posts)) {
    await world.platform.files.put(`posts/${name}`, ownPost(title, { date: "2026-01-01" }));
  }
  await cli("build");
  utimesSync(join(world.dir, "posts/locked.md"), 1, 1);
  for (const name of ["locked.md", "closed"]) chmodSync(join(world.dir, "posts", name), 0o000);
  onTestFinished(() => chmodSync(join(world.dir, "posts/closed"), 0o755));

  await world.drop("a.md");
  expect((await cli("run")).stdout).toBe("[posted] a\n");
  expect((await published(world.platform))["search/2026.bin"]).toMatch(/Inside.*Locked/);
  expect((await cli("doctor")).stdout).toMatch(/FAILED +posts[\s\S]*posts\/closed\/: [\s\S]*posts\/locked.md: /);
  for (const slug of ["locked", "inside"]) expect((await cli("retract", slug)).stdout).toBe(`[retracted] ${slug}\n`);
  expect(await world.publicText()).not.toMatch(/Inside|Locked/);
});
