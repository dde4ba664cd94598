import { rmSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { addDays, DAY } from "../../functions/platform/time.js";
import { buildSite, deploySite, rebuildSite } from "../../functions/targets/hosted/build.js";
import { surveySite } from "../../functions/targets/hosted/catalog.js";
import { drawing, folderSite, linksIn, messaging, NOW, postText, published, settingsOf } from "./support.js";

/** Files in memory, for the many builds of a property test. `around` wraps each change. */
function memoryFiles(entries = [], around = (change, _key?) => change()) {
  const stored = new Map(entries);
  const version = (key) => stored.get(key).toString("base64");
  return {
    stored,
    list: async (folder) =>
      [...stored.keys()]
        .filter((key) => key.startsWith(folder))
        .map((key) => ({ key, version: version(key), size: 1 })),
    stat: async (key) => (stored.has(key) ? { key, version: version(key), size: 1 } : undefined),
    get: async (key) => (stored.has(key) ? { body: stored.get(key), version: version(key) } : undefined),
    getStream: async (key) => (stored.has(key) ? Readable.from([stored.get(key)]) : undefined),
    put: async (key, body) => around(() => stored.set(key, Buffer.from(body)), key),
    remove: async (keys) => {
      for (const key of keys) around(() => stored.delete(key));
    },
  };
}

const daily = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `posts/p${n}.md`,
      postText({ title: `P${n}`, date: addDays("2026-06-14", n - count), tags: ["a", `t${n % 3}`] }),
    ]),
  );
const buffers = (contents) => Object.entries(contents).map(([key, text]) => [key, Buffer.from(text)]);
const inTwoSteps = async (site) => {
  await buildSite(site);
  return deploySite(site);
};

const key = fc.constantFrom(
  "posts/p0.md",
  "posts/p15.md",
  "posts/p28.md",
  "posts/x.md",
  "posts/y/index.md",
  "pages/about.md",
);
const post = fc.record({
  title: fc.constantFrom("One", "Two"),
  date: fc.constantFrom("2026-01-01", "2026-06-01", "2026-06-15"),
  tags: fc.subarray(["a", "A", "new"]),
  body: fc.constantFrom("Text.", "![a](a.png) ![b](y/a.png)", "[x](x.md) [about](../pages/about.md)"),
  draft: fc.constantFrom(false, false, true),
});
const change = fc.oneof(
  { weight: 4, arbitrary: fc.record({ key, text: post.map(postText) }) },
  { weight: 2, arbitrary: fc.record({ key }) },
  // A live post stays live if its date is put off, so only this one is ever in the future.
  fc.constant({ key: "posts/later.md", text: postText({ date: "2026-06-16" }) }),
  fc.record({
    key: fc.constantFrom("posts/a.png", "posts/y/a.png"),
    text: fc.constantFrom(drawing("1"), drawing("2")),
  }),
  fc.record({ accent: fc.constantFrom("#111", "#222") }),
  fc.record({ wipe: fc.constantFrom("public", "cache") }),
  fc.constant({ nextDay: true }),
);
const round = fc.record({
  changes: fc.array(change, { minLength: 1, maxLength: 3 }),
  build: fc.constantFrom(inTwoSteps, rebuildSite),
  diesAt: fc.option(fc.nat(40), { freq: 3 }),
});

test("after any changes and deaths, a build ends byte for byte as a full one, and the CDN has been cleared", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(round, { minLength: 1, maxLength: 5 }), async (rounds) => {
      let [now, life, cached] = [NOW, Infinity, undefined];
      const mortal = (action) => {
        if (life-- <= 0) throw new Error("died");
        action();
        if (life-- <= 0) throw new Error("died");
      };
      const [files, publicFiles] = [memoryFiles(buffers(daily(29)), mortal), memoryFiles([], mortal)];
      const invalidate = async () => mortal(() => (cached = new Map(publicFiles.stored)));
      const site = { settings: settingsOf(), files, publicFiles, invalidate, now: () => now, ...messaging([]) };
      await rebuildSite(site);
      for (const { changes, build, diesAt } of [...rounds, { changes: [], build: inTwoSteps, diesAt: null }]) {
        for (const { key, text, accent, wipe, nextDay } of changes) {
          if (text) files.stored.set(key, Buffer.from(text));
          else if (key) files.stored.delete(key);
          if (accent) site.settings = settingsOf({ accent });
          if (wipe === "public") publicFiles.stored.clear();
          // After a death, only the record knows of an image that no live page shows.
          if (wipe === "cache" && life >= 0)
            for (const name of ["catalog", "deployed"]) files.stored.delete(`.dawnpost/site/${name}.json`);
          if (nextDay) now += DAY;
        }
        life = diesAt ?? Infinity;
        const { upToDate } = await surveySite(site);
        const result = await build(site).catch((error) => expect(error.message).toBe("died"));
        if (life < 0) continue;
        if (upToDate) expect(result).toEqual({ written: 0, removed: 0 });
        const sources = [...files.stored].filter(([key]) => !key.startsWith("."));
        const fresh = { ...site, files: memoryFiles(sources), publicFiles: memoryFiles(), invalidate: async () => {} };
        await rebuildSite(fresh);
        const texts = (stored) => Object.fromEntries([...stored].map(([key, body]) => [key, body.toString()]));
        expect(texts(publicFiles.stored)).toEqual(texts(fresh.publicFiles.stored));
        expect(texts(cached)).toEqual(texts(fresh.publicFiles.stored));
        expect((await surveySite(site)).upToDate).toBe(true);
      }
    }),
    { numRuns: 30 },
  );
});

test("at no moment of a deploy can a reader reach a link to a missing file", async () => {
  const broken = new Set();
  const publicFiles = memoryFiles([], (change) => {
    change();
    const reached = new Set(
      ["index.html", "404.html", "sitemap.xml", "feed.xml"].filter((path) => publicFiles.stored.has(path)),
    );
    for (const path of reached) {
      if (!publicFiles.stored.has(path)) broken.add(path);
      else for (const link of linksIn(path, publicFiles.stored.get(path).toString())) reached.add(link);
    }
  });
  const files = memoryFiles(buffers(daily(29)));
  const site = {
    settings: settingsOf(),
    files,
    publicFiles,
    invalidate: async () => {},
    now: () => NOW,
    ...messaging([]),
  };
  await inTwoSteps(site);
  // Before a first deploy ends, the pages that lead into the site can only miss each other.
  expect([...broken].filter((path) => !["index.html", "feed.xml"].includes(path))).toEqual([]);
  broken.clear();
  await files.put("posts/a.png", drawing("a"));
  await files.put("posts/new.md", postText({ date: "2026-06-15", tags: ["a", "fresh"], body: "![a](a.png)" }));
  await inTwoSteps(site);
  await files.remove(["posts/new.md", "posts/p3.md"]);
  expect(await inTwoSteps(site)).toMatchObject({ removed: 6 });
  expect([...broken]).toEqual([]);
});

test("a new post reads one post, writes a few files with their headers, and clears the CDN once", async () => {
  const site = folderSite(daily(100));
  await rebuildSite(site);
  await site.files.put("posts/new.md", postText({ date: "2026-06-15", tags: ["a"] }));
  const [get, write, put] = [
    vi.spyOn(site.files, "get"),
    vi.spyOn(site.files, "put"),
    vi.spyOn(site.publicFiles, "put"),
  ];
  expect((await surveySite(site)).upToDate).toBe(false);
  expect(write).not.toHaveBeenCalled();
  await inTwoSteps(site);
  expect(new Set(get.mock.calls.flat().filter((key) => key.startsWith("posts/")))).toEqual(new Set(["posts/new.md"]));
  const written = Object.fromEntries(
    put.mock.calls.map(([key, , options]) => [key.replace("index.html", ""), options]),
  );
  expect(Object.keys(written).sort()).toEqual([
    "",
    "archive/",
    "feed.xml",
    "posts/new/",
    "posts/p99/",
    "search/2026.bin",
    "sitemap.xml",
    "tags/",
    "tags/a/",
  ]);
  expect(written["posts/new/"]).toEqual({
    contentType: "text/html; charset=utf-8",
    cacheControl: "public, max-age=60",
  });
  expect(await inTwoSteps(site)).toEqual({ written: 0, removed: 0 });
  expect(site.invalidations).toHaveLength(2);
  expect(new Set(site.invalidations).size).toBe(2);
});

test("with its caches lost, a build removes a retracted post and a cut-off write, but not the owner's files", async () => {
  const site = folderSite({
    "posts/a.md": postText(),
    "posts/gone.md": postText({ tags: ["gone"], body: "![](gone.png)" }),
    "posts/gone.png": drawing("gone"),
  });
  await rebuildSite(site);
  const owners = {
    CNAME: "x",
    "posts/mine/index.html": "mine",
    "posts/mine/a.png": "mine",
    "posts/a/mine.png": "mine",
    "assets/mine.css": "mine",
  };
  for (const [key, text] of Object.entries(owners)) await site.publicFiles.put(key, text);
  await site.publicFiles.put(`posts/a/.${crypto.randomUUID()}.tmp`, "gone");
  await site.files.remove(["posts/gone.md", ".dawnpost/site/deployed.json"]);
  await site.files.put(".dawnpost/site/catalog.json", "{ damaged");
  await inTwoSteps(site);
  expect(JSON.stringify(await published(site))).not.toContain("gone");
  expect(await published(site)).toMatchObject(owners);
});

test("a deleted site or file comes back, and a full build also mends an edited one", async () => {
  const site = folderSite(daily(3));
  await rebuildSite(site);
  const whole = await published(site);
  rmSync(join(site.dir, "public"), { recursive: true });
  expect((await surveySite(site)).upToDate).toBe(false);
  await inTwoSteps(site);
  await site.publicFiles.remove(["posts/p1/index.html"]);
  expect(await rebuildSite(site)).toEqual({ written: 1, removed: 0 });
  for (const full of [
    () => rebuildSite(site, { full: true }),
    () => buildSite(site, { full: true }).then(() => deploySite(site)),
  ]) {
    await site.publicFiles.put("feed.xml", "edited");
    await full();
    expect(await published(site)).toEqual(whole);
  }
});

test("a post that is edited between Build and Deploy goes out as it now is", async () => {
  const site = folderSite(daily(30));
  await buildSite(site);
  await site.files.put("posts/p0.md", postText({ title: "Edited" }));
  await deploySite(site);
  expect((await published(site))["posts/p0/index.html"]).toContain("<h1>Edited</h1>");
  expect((await surveySite(site)).upToDate).toBe(true);
});

test("a version of dawnpost with another theme rebuilds every page", async () => {
  const site = folderSite(daily(3));
  await rebuildSite(site);
  vi.resetModules();
  vi.doMock("../../functions/targets/hosted/fingerprint.js", () => ({ rendererFingerprint: () => "another" }));
  vi.doMock("../../functions/targets/hosted/theme/layout.js", async (original) => {
    const module = await original();
    return { ...module, layout: (...parts) => `${module.layout(...parts)}<!-- new -->` };
  });
  await (await import("../../functions/targets/hosted/build.js")).rebuildSite(site);
  expect((await published(site))["posts/p0/index.html"]).toContain("<!-- new -->");
});
