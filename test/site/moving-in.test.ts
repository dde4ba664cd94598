import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { reportOf } from "../../functions/targets/hosted/report.js";
import { drawing, folderSite, ownPost, postText, proseIn, published } from "./support.js";

async function build(site) {
  await rebuildSite(site);
  return published(site);
}

const leadsTo = (page) => /http-equiv="refresh" content="0; ?url=([^"]*)"/.exec(page)?.[1];
const dated = (title, fields = "") => `---\ntitle: ${title}\n${fields}\n---\nText.`;

describe("an old address", () => {
  test("leads to its post until the post no longer states it", async () => {
    const site = folderSite({ "posts/a.md": ownPost("Text.", "permalink: /2015/a.html\naliases: [/old/]") });
    const files = await build(site);
    expect([files["2015/a.html"], files["old/index.html"]].map(leadsTo)).toEqual(["/posts/a/", "/posts/a/"]);
    await site.files.put("posts/a.md", ownPost("Text.", "aliases: [/old/]"));
    expect(await build(site)).not.toHaveProperty(["2015/a.html"]);
  });

  test("comes from the site's pattern, but not for a draft", async () => {
    const contents = { "posts/2014-3-9-ramp.md": dated("R"), "posts/2014-3-8-plan.md": dated("P", "draft: true") };
    const files = await build(folderSite(contents, { oldUrlPattern: "/:year/:month/:day/:slug/" }));
    expect(Object.keys(files).filter((path) => path.startsWith("2014"))).toEqual(["2014/03/09/ramp/index.html"]);
    expect(leadsTo(files["2014/03/09/ramp/index.html"])).toBe("/posts/ramp/");
  });

  test.each([
    ["/blog/:slug/", "posts/2019-01-01-setup.md", "blog/setup"],
    ["/:title/", "posts/2019-01-01-other.md", "setup"],
  ])("from %s stays with its post when %s is added", async (oldUrlPattern, newcomer, address) => {
    const site = folderSite({ "posts/2020-01-01-setup.md": dated("New machine") }, { oldUrlPattern });
    await build(site);
    await site.files.put(newcomer, dated("Setup"));
    expect(leadsTo((await build(site))[`${address}/index.html`])).toBe("/posts/setup/");
  });

  test("and a slug may be written in percent codes", async () => {
    const files = await build(
      folderSite({ "posts/a.md": ownPost("A.", "slug: '%d8%b3%d9%84%d8%a7%d9%85'") }, { oldUrlPattern: "/:slug/" }),
    );
    expect(decodeURI(leadsTo(files["سلام/index.html"]))).toBe("/posts/سلام/");
  });

  test.each(["status: auto-draft", "isDraft: true"])("is not made for a post with %s", async (field) => {
    const files = await build(folderSite({ "posts/a.md": ownPost("secret", `url: /old/\n${field}`) }));
    expect(JSON.stringify(files)).not.toMatch(/secret|old\/index/);
  });

  test.each(["/", "/archive/", "/posts/b/", "/../outside/", "/?p=1"])("%s is refused and listed", async (address) => {
    const site = folderSite({ "posts/a.md": ownPost("A.", `url: "${address}"`), "posts/b.md": ownPost("B.") });
    expect(Object.values(await build(site)).filter(leadsTo)).toEqual([]);
    expect(await reportOf(site)).toEqual([expect.stringContaining(`posts/a.md: the old address ${address} `)]);
  });
});

describe("of two posts with one slug", () => {
  const [earlier, later] = [
    { "posts/2025-01-01-frost.md": dated("Old") },
    { "posts/2026-01-01-frost.md": dated("New") },
  ];

  test("the earlier keeps it, and the other keeps its own when the first goes", async () => {
    const site = folderSite({ ...earlier, ...later });
    const files = await build(site);
    expect(files["posts/frost/index.html"]).toContain("<title>Old");
    expect(files["posts/frost-2026-01-01/index.html"]).toContain("<title>New");
    await site.files.remove(Object.keys(earlier));
    expect((await build(site))["posts/frost-2026-01-01/index.html"]).toContain("<title>New");
  });

  test("the published one keeps it", async () => {
    const site = folderSite(later);
    await build(site);
    await site.files.put(...Object.entries(earlier)[0]);
    const files = await build(site);
    expect(files["posts/frost/index.html"]).toContain("<title>New");
    expect(files["posts/frost-2025-01-01/index.html"]).toContain("<title>Old");
  });
});

test.each([
  { "posts/a.md": ownPost("secret", "status: draft") },
  { "posts/a.md": ownPost("secret", "password: open") },
  { "posts/a.md": ownPost("secret", "headless: true") },
  { "posts/a.md": ownPost("secret", "build: { render: never }") },
  { "posts/_a.md": ownPost("secret") },
  { "posts/wip/a.md": ownPost("secret"), "posts/wip/_index.md": "---\ncascade: { draft: true }\n---\n" },
])("what the old blog kept back stays back: %j", async (contents) => {
  const files = JSON.stringify(await build(folderSite({ ...contents, "posts/b.md": ownPost("Shown.") })));
  expect(files).toContain("Shown.");
  expect(files).not.toContain("secret");
});

test("drafts as a blog's default hold back each own article that does not say otherwise, while that lasts", async () => {
  const cascade = "---\ncascade: { draft: true }\n---\n";
  const site = folderSite({
    "posts/plan.md": ownPost("secret"),
    "posts/shown.md": ownPost("Shown.", "draft: false"),
    "posts/never.md": ownPost("Never.", "draft: true"),
    "posts/2026-03-01-daily.md": postText({ slug: "daily", date: "2026-03-01" }),
    "pages/about.md": "# About\n\nsecret",
  });
  const articlesIn = (files) => Object.keys(files).filter((path) => /^(posts|about)\//.test(path));
  const whole = await build(site);
  expect(articlesIn(whole)).toHaveLength(4);

  for (const folder of ["posts", "pages"]) await site.files.put(`${folder}/_index.md`, cascade);
  const held = await build(site);
  expect(articlesIn(held).sort()).toEqual(["posts/daily/index.html", "posts/shown/index.html"]);
  expect(JSON.stringify(held)).not.toContain("secret");
  expect(await reportOf(site)).toContain("posts/plan.md: passed over, as its folder's _index.md makes it a draft");

  await site.files.remove(["posts/_index.md", "pages/_index.md"]);
  expect(await build(site)).toEqual(whole);
});

test("pictures in static/ are published only while a post shows them", async () => {
  const pictures = { "static/img/a.svg": drawing("a"), "static/img/unused.svg": drawing("b") };
  const files = await build(folderSite({ "posts/a.md": ownPost("![A](/img/a.svg)"), ...pictures }));
  expect(Object.keys(files).filter((path) => path.startsWith("img/"))).toEqual(["img/a.svg"]);
});

test("links to a bundle's folder and to the site's own path resolve", async () => {
  const contents = {
    "posts/a.md": ownPost("[1](b/) [2](/blog/posts/b/) [3](/posts/b)"),
    "posts/b/index.md": ownPost("B"),
  };
  const site = folderSite(contents, { url: "https://notes.example.com/blog/" });
  const prose = proseIn((await build(site))["posts/a/index.html"]);
  expect(prose.match(/(?<=href=")[^"]*/g)).toEqual(Array(3).fill("/blog/posts/b/"));
  expect(await reportOf(site)).toEqual([]);
});

test("the build lists what it could not carry over, with file and line", async () => {
  const text = "---\ntitle: A\ndate: 2026-06-01\n---\n[x](gone.md) [y](/archive/)\n\n![x](gone.png)\n\n{{< map 1 >}}";
  const site = folderSite({ "posts/a.md": text, "posts/b.rst": "Text" });
  await build(site);
  expect(await reportOf(site)).toEqual([
    "posts/a.md, line 5: broken link gone.md",
    "posts/a.md, line 7: missing picture gone.png",
    "posts/a.md, line 9: unknown shortcode or tag {{< map 1 >}}",
    "posts/b.rst: passed over, as it is no Markdown, HTML or picture",
  ]);
});

describe.skipIf(!process.env.SHARED_DIR)("public files", () => {
  function postsIn(path) {
    const folder = join(process.env.SHARED_DIR, path);
    return Object.fromEntries(readdirSync(folder).map((name) => [`posts/${name}`, readFileSync(join(folder, name))]));
  }

  test("the sample cases build", async () => {
    const files = await build(folderSite(postsIn("cases/posts")));
    expect(files["posts/ramp/index.html"]).toContain("March 9, 2014");
    expect(files["posts/astro-published-date/index.html"]).toContain("January 6, 2026");
    expect(proseIn(files["posts/html-in-post/index.html"])).toMatch(/^(?!.*&lt;).*The ramp.*line<br>second/s);
    for (const path of ["2015/04/pier.html", "old-pier/index.html"])
      expect(leadsTo(files[path])).toBe("/posts/old-address/");
  });

  test("a real blog shows no tag or shortcode, and each old address leads to its post", async () => {
    const posts = postsIn("data/blog/posts");
    const site = folderSite(posts, { oldUrlPattern: "/:year/:month/:day/:slug/" });
    const files = await build({ ...site, now: () => Date.parse("2027-01-01") });
    const texts = Object.entries(posts).flatMap(([key, bytes]) => (key === "posts/_index.md" ? [] : String(bytes)));
    const pages = texts.map((text) => {
      const day = /^date: ["']?([\d-]{10})/m.exec(text)[1].replaceAll("-", "/");
      const slug = /^slug: *["']?([^"'\r\n]*)/m.exec(text)[1].trim().toLowerCase();
      return files[`${leadsTo(files[`${day}/${slug}/index.html`]).slice(1)}index.html`];
    });
    expect(new Set(pages).size).toBe(121);
    for (const page of pages)
      expect(proseIn(page).replace(/<code.*?<\/code>/gs, "")).not.toMatch(/&lt;\/?[a-z]+[ &]|\{\{|\{%/);
  });
});
