import { createServer } from "node:http";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { searcherFor } from "../../functions/targets/hosted/search/query.js";
import { staticHandler } from "../../functions/targets/hosted/static-server.js";
import { drawing, folderSite, postText, serve } from "./support.js";

/** Searches as the site's search page does. The function that it gives answers with slugs. */
async function searchAt(origin) {
  const page = await (await fetch(`${origin}/search/`)).text();
  const setting = (name) => new RegExp(`data-${name}="([^"]*)"`).exec(page)[1];
  const search = searcherFor(origin + setting("base"), setting("periods").split(" "), Number(setting("buckets")));
  return async (query) => Promise.all((await search(query)).map(async ({ card }) => (await card())[0]));
}

async function searchOf(site) {
  await rebuildSite(site);
  return searchAt(await serve(site));
}

const siteOf = (posts, settings = {}) =>
  folderSite(
    Object.fromEntries(Object.entries(posts).map(([slug, fields]) => [`posts/${slug}.md`, postText(fields)])),
    settings,
  );

const searchFiles = async ({ publicFiles }) => {
  const keys = (await publicFiles.list("search/")).map(({ key }) => key);
  return Object.fromEntries(
    await Promise.all(keys.map(async (key) => [key, Buffer.from((await publicFiles.get(key)).body).toString("hex")])),
  );
};

const FULL_POST = {
  title: "Heading",
  description: "Summary",
  tags: ["Label"],
  corrections: [{ date: "2026-06-02", note: "Mended" }],
  body: `## Section

Un**broken** [linked](https://example.com/unseen) text.

- first
- second

| Left | Right |
|-|-|
| cell | neighbour |

\`\`\`js
const variable = 1;
\`\`\`

![Caption](chart.svg)

${"Filler. ".repeat(3000)} Last`,
};

test("a word is found wherever a reader sees it in a post, and markup is not", async () => {
  const site = siteOf({ full: FULL_POST, other: {} });
  await site.files.put("posts/chart.svg", drawing("chart"));
  const search = await searchOf(site);
  const seen = "heading summary label mended section unbroken linked second cell neighbour variable caption last";
  for (const word of seen.split(" ")) expect(await search(word), word).toEqual(["full"]);
  for (const word of ["unseen", "hljs", "strong", "", "?!"]) expect(await search(word), word).toEqual([]);
});

test("a query finds the posts with all its words, and a word's start is enough", async () => {
  const search = await searchOf(siteOf({ both: { body: "Grafting pears." }, one: { body: "Grafting apples." } }));
  expect(await search("pears graft")).toEqual(["both"]);
  expect(await search("pears apples")).toEqual([]);
});

test.each([
  ["don’t", "don't", "dont"],
  ["l'été", "l’ete", "L'ÉTÉ"],
  ["„Honig“", '"honig"', "«Honig»", "honig?"],
  ["e-mail", "email", "e‑mail"],
  ["1,250", "1250", "۱٬۲۵۰"],
  ["۱۴۰۵", "1405", "١٤٠٥"],
  ["می‌روم", "میروم", "مي‌روم"],
  ["کیک", "كيك"],
  ["Bär", "Baer", "Ba\u0308r"],
  ["Größe", "Groesse"],
  ["Größenänderung", "Groessenänderung", "Groessenaenderung"],
  ["Öl-Preis", "Oelpreis"],
  ["smørrebrød", "smoerrebroed"],
  ["cœur", "coeur"],
])("%s is found however it is written or typed", async (...spellings) => {
  const posts = Object.fromEntries(spellings.map((spelling, number) => [`p${number}`, { body: `So ${spelling}.` }]));
  const search = await searchOf(siteOf({ ...posts, other: {} }));
  for (const query of spellings) expect((await search(query)).sort(), query).toEqual(Object.keys(posts));
});

test("an umlaut may be left out, but an e that was typed counts", async () => {
  const posts = { umlaut: "Über", plain: "Uber", shoe: "Shoes, a toe", show: "To show trust", poet: "A true poet" };
  const search = await searchOf(
    siteOf(Object.fromEntries(Object.entries(posts).map(([slug, body]) => [slug, { body }]))),
  );
  for (const query of ["über", "uber"]) expect((await search(query)).sort(), query).toEqual(["plain", "umlaut"]);
  for (const query of ["shoe", "toe"]) expect(await search(query), query).toEqual(["shoe"]);
  expect(await search("true")).toEqual(["poet"]);
  expect(await search("pot")).toEqual([]);
});

test("a half-space and a space find each other, and isolated runs are found", async () => {
  const posts = { half: { body: "کتاب‌ها" }, whole: { body: "کتاب ها" }, runs: { body: "دما -3.2 در .NET" } };
  const search = await searchOf(siteOf(posts, { language: "fa" }));
  for (const query of ["کتاب‌ها", "کتاب ها"]) expect((await search(query)).sort()).toEqual(["half", "whole"]);
  expect(await search("۳٫۲ net")).toEqual(["runs"]);
});

test("a word is found in a script without spaces", async () => {
  const search = await searchOf(siteOf({ bees: { body: "私は蜜蜂を飼っています。" }, other: { body: "蜂蜜" } }));
  expect(await search("蜜蜂")).toEqual(["bees"]);
  expect(await search("飼")).toEqual(["bees"]);
});

test("title matches come first, and then the newest", async () => {
  const search = await searchOf(
    siteOf({
      "old-title": { date: "2015-01-01", title: "Quinces" },
      "old-text": { date: "2016-01-01", body: "A quince." },
      "new-title": { date: "2026-01-01", title: "One quince" },
      "newer-text": { date: "2026-02-01", body: "A quince." },
      "newest-text": { date: "2026-03-01", description: "A quince." },
    }),
  );
  expect(await search("quince")).toEqual(["new-title", "old-title", "newest-text", "newer-text", "old-text"]);
});

test("`site.search: titles` keeps to titles, descriptions and tags", async () => {
  const search = await searchOf(siteOf({ full: FULL_POST }, { search: "titles" }));
  expect(await search("heading summary label")).toEqual(["full"]);
  expect(await search("section")).toEqual([]);
});

test("a new post changes one search file", async () => {
  const site = siteOf(Object.fromEntries([2019, 2021, 2023, 2026].map((year) => [year, { date: `${year}-01-01` }])));
  await rebuildSite(site);
  const before = await searchFiles(site);
  await site.files.put("posts/new.md", postText({ body: "Medlars." }));
  expect(await (await searchOf(site))("medlars")).toEqual(["new"]);
  const after = await searchFiles(site);
  expect(Object.keys(after).filter((path) => after[path] !== before[path])).toEqual(["search/2026.bin"]);
});

test("a damaged search file is not built upon", async () => {
  const site = siteOf({ old: { body: "Medlars." } });
  await rebuildSite(site);
  await site.publicFiles.put("search/2026.bin", "Not an index.");
  await site.files.put("posts/new.md", postText({ date: "2026-06-02", body: "Medlars." }));
  expect(await (await searchOf(site))("medlars")).toEqual(["new", "old"]);
});

test("the search works on a host that ignores ranges", async () => {
  const site = siteOf({ full: FULL_POST, other: {} });
  await rebuildSite(site);
  const handler = staticHandler(`${site.dir}/public`, "/");
  const server = createServer((request, response) => {
    request.headers.range = undefined;
    handler(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const search = await searchAt(`http://127.0.0.1:${server.address().port}`);
  expect(await search("section last")).toEqual(["full"]);
});

test("after any edits, a word finds exactly the posts that hold it, in files equal to a full build's", async () => {
  // None is the start of another. The first three share a bucket.
  const words = ["plant", "plank", "place", "ox", "пчела", "زنبور", "2048"];
  const post = fc.record({
    date: fc.constantFrom("2023-05-01", "2026-01-01", "2026-02-01"),
    held: fc.subarray(words),
  });
  const posts = fc.dictionary(fc.constantFrom("a", "b", "c", "d", "e"), post, { minKeys: 3 });
  const keptOrNot = fc.subarray(["a", "b", "c", "d", "e"]);

  await fc.assert(
    fc.asyncProperty(posts, posts, keptOrNot, async (first, edited, kept) => {
      const last = { ...edited, ...Object.fromEntries(Object.entries(first).filter(([slug]) => kept.includes(slug))) };
      const textOf = ({ date, held }) => postText({ date, body: `Text: ${held.join(", ")}.` });
      const site = folderSite();
      for (const [slug, each] of Object.entries(first)) await site.files.put(`posts/${slug}.md`, textOf(each));
      await rebuildSite(site);
      for (const slug of Object.keys(first)) if (!last[slug]) await site.files.remove([`posts/${slug}.md`]);
      for (const [slug, each] of Object.entries(last))
        if (each !== first[slug]) await site.files.put(`posts/${slug}.md`, textOf(each));

      const search = await searchOf(site);
      for (const word of words) {
        const holders = Object.keys(last).filter((slug) => last[slug].held.includes(word));
        expect((await search(word)).sort(), word).toEqual(holders.sort());
      }
      const incremental = await searchFiles(site);
      await rebuildSite(site, { full: true });
      expect(await searchFiles(site)).toEqual(incremental);
    }),
    { numRuns: 10 },
  );
});
