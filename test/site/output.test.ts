import { parseAtomFeed } from "feedsmith";
import { HtmlValidate } from "html-validate";
import { expect, test } from "vitest";
import { parsePost, revisionOf, showsRevision } from "../../functions/content/post.js";
import { buildSite, rebuildSite } from "../../functions/targets/hosted/build.js";
import { surveySite } from "../../functions/targets/hosted/catalog.js";
import { sitemapsOf } from "../../functions/targets/hosted/outputs.js";
import { previewArticle } from "../../functions/targets/hosted/theme/index.js";
import { sample } from "./samples.js";
import { brokenLinks, drawing, folderSite, postText, published, settingsOf } from "./support.js";

async function built(contents, settings?) {
  const site = folderSite(contents, settings);
  await rebuildSite(site, { strict: true });
  return published(site);
}

const validator = new HtmlValidate({ extends: ["html-validate:standard"] });
const invalid = async (html) =>
  (await validator.validateString(html)).results.flatMap(({ messages }) => messages.map(({ message }) => message));

test.each(["en", "fa"])("a site in %s under a sub-path is valid HTML, with no broken link", async (language) => {
  const { contents, site } = sample(language);
  const url = "https://example.com/my%20blog/";
  const files = await built(contents, { ...site, url });
  expect(brokenLinks(files, url)).toEqual([]);
  for (const path of ["", "posts/note-5/", "archive/", "archive/1/", "tags/", "about/", "search/"]) {
    expect(await invalid(files[`${path}index.html`])).toEqual([]);
  }
  expect(await invalid(files["404.html"])).toEqual([]);
  const { entries } = parseAtomFeed(files["feed.xml"]);
  expect(entries).toHaveLength(20);
  expect(entries[5]).toMatchObject({
    id: `${url}posts/note-5/`,
    published: "2026-06-10T00:00:00Z",
    updated: "2026-06-14T00:00:00Z",
  });
  expect(JSON.stringify(entries[5].content)).toContain(`${url}posts/note-5/slope.svg`);
  const listed = ["archive/", "archive/2/", "archive/1/"].flatMap((path) =>
    files[`${path}index.html`].match(/note-\d+/g),
  );
  expect(listed).toEqual(Array.from({ length: 52 }, (_, age) => `note-${age}`));
});

test("an empty site is whole", async () => {
  const files = await built({});
  expect(brokenLinks(files)).toEqual([]);
  expect(files["index.html"]).toContain("Nothing has been published yet.");
});

test("awkward text stays text in every output", async () => {
  const text = `"a": & ]]> </script><script>alert(1)</script> $& 'b'`;
  const post = postText({
    title: text,
    description: text,
    tags: [text],
    body: `${text}\u0008`,
    corrections: [{ date: "2026-06-02", note: text }],
  });
  const files = await built(
    { "posts/a.md": post, "pages/b.md": post },
    { title: text, description: text, author: text },
  );
  for (const [path, content] of Object.entries(files))
    if (/\.(html|xml)$/.test(path)) expect(content).not.toMatch(/<script>|]]>/);
  const page = files["posts/a/index.html"];
  expect(await invalid(page)).toEqual([]);
  expect(JSON.parse(/ld\+json">(.*?)<\/script>/.exec(page)[1]).headline).toBe(text);
  expect(parseAtomFeed(files["feed.xml"]).entries[0].title.value).toBe(text);
  expect(files["feed.xml"]).not.toContain("\u0008");
  expect(showsRevision(page, revisionOf(post))).toBe(true);
  expect(showsRevision(page, revisionOf(`${post} `))).toBe(false);
});

test.each([
  ["en", "ltr", "June 1, 2026", "not reviewed by a person"],
  ["en-GB", "ltr", "1 June 2026", "not reviewed by a person"],
  ["de", "ltr", "1. Juni 2026", "von keinem Menschen"],
  ["ru", "ltr", "1 июня 2026", "не проверялась"],
  ["fa", "rtl", "۱۱ خرداد ۱۴۰۵", "بازبینی نکرده"],
])("dates and words follow the language %s", async (language, direction, date, words) => {
  const text = postText({ ai: "unreviewed" });
  const page = (await built({ "posts/a.md": text }, { language }))["posts/a/index.html"];
  for (const part of [`dir="${direction}"`, date, words]) expect(page).toContain(part);
  expect(page).toContain(previewArticle(settingsOf({ language }), parsePost("posts/a.md", text, "UTC")));
});

test("nothing unpublished, and no file but an article's images, reaches the site", async () => {
  const body =
    "![a](<my pic.png>) ![b](../shared.jpg) ![c](../hidden/secret.png) ![far](https://cdn.example.org/x.png) [n](notes.md) [d](../hidden/index.md) [p](../../pages/about.md#top)";
  const site = folderSite({
    "posts/trip/index.md": postText({ body }),
    "posts/trip/my pic.png": drawing("picture"),
    "posts/trip/notes.md": "SECRET",
    "posts/trip/notes.pdf": "SECRET",
    "posts/shared.jpg": drawing("shared"),
    "posts/unused.jpg": "SECRET",
    "posts/hidden/index.md": postText({ title: "SECRET", draft: true, body: "![](secret.png)" }),
    "posts/hidden/secret.png": "SECRET",
    "posts/later.md": postText({ title: "SECRET", date: "2026-06-16", tags: ["SECRET"] }),
    "posts/gone.md": postText({ title: "SECRET", expires: "2026-06-15" }),
    "posts/_drafts/idea.md": postText({ title: "SECRET" }),
    "posts/.#trip.md": "SECRET",
    "pages/about.md": "# About",
    "pages/draft.md": "---\ntitle: SECRET\ndraft: true\n---\n",
  });
  await rebuildSite(site);
  const files = await published(site);
  expect(JSON.stringify(files)).not.toMatch(/secret/i);
  expect(files).toMatchObject({
    "posts/trip/my pic.png": drawing("picture"),
    "posts/trip/_/shared.jpg": drawing("shared"),
  });
  expect(files["posts/trip/index.html"]).toContain(
    'c <a href="https://cdn.example.org/x.png">far</a> n d <a href="/about/#top">p</a>',
  );
  expect(brokenLinks(files)).toEqual([]);
  expect((await surveySite(site)).posts.map(({ slug, published }) => `${slug} ${published}`)).toEqual([
    "gone false",
    "hidden false",
    "trip true",
    "later false",
  ]);
});

test("the owner's logo, accent and CSS are used, from theme/ only", async () => {
  const contents = { "theme/logo.svg": drawing("logo"), "theme/my.css": "body { margin: 1px }", "my.css": "" };
  const files = await built(contents, { logo: "theme/logo.svg", css: "theme/my.css", accent: "#123456" });
  const linked = (pattern) => files[pattern.exec(files["index.html"])[1]];
  expect(linked(/<img src="\/(.*?)"/)).toBe(drawing("logo"));
  expect(linked(/stylesheet" href="\/(.*?)"/)).toMatch(/--accent: #123456;.*body \{ margin: 1px \}$/s);
  await expect(built(contents, { css: "my.css" })).rejects.toThrow(
    "site.css is my.css, but must be in the folder theme/",
  );
  await expect(built(contents, { logo: "theme/no.png" })).rejects.toThrow("there is no such file");
});

test.each([
  ["posts/b.md", "---\ntitle: B\ndate: soon\n---\n", "posts/b.md, line 3"],
  ["posts/2026-06-02-a.md", postText(), "would have the same address as posts/"],
  ["pages/tags.md", "# Tags", "pages/tags.md would have the same address as the site itself"],
  ["posts/b.md", Buffer.from("# Größe", "latin1"), "posts/b.md is not UTF-8"],
])("a broken %s is named, and the live site stays as it was", async (key, content, message) => {
  const site = folderSite({ "posts/a.md": postText() });
  await rebuildSite(site);
  const before = await published(site);
  await site.files.put("posts/fine.md", postText());
  await site.files.put(key, content);
  for (const step of [buildSite, rebuildSite]) await expect(step(site, { strict: true })).rejects.toThrow(message);
  expect(await published(site)).toEqual(before);
});

test("the sitemap splits past 50,000 addresses", () => {
  const sitemaps = (length) =>
    sitemapsOf(
      { theme: { url: "https://a.example/" } },
      Array.from({ length }, (_, n) => ({ path: `${n}/` })),
    );
  const counts = (length) => sitemaps(length).map(({ path, render }) => [path, render().split("<loc>").length - 1]);
  expect(counts(50_000)).toEqual([["sitemap.xml", 50_000]]);
  expect(counts(50_001)).toEqual([
    ["sitemap-1.xml", 50_000],
    ["sitemap-2.xml", 1],
    ["sitemap.xml", 2],
  ]);
});
