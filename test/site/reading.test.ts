import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { isolatedHtml, isolatedProse, isolatedText, withoutIsolates } from "../../functions/content/prose/direction.js";
import { escapeText, unescapeText } from "../../functions/content/prose/html-text.js";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { dataUrl, scene, tagged } from "./pictures.js";
import { drawing, folderSite, postText, published } from "./support.js";

async function built(post, otherFiles = {}, settings = {}) {
  const site = folderSite({ "posts/a.md": typeof post === "string" ? post : postText(post), ...otherFiles }, settings);
  await rebuildSite(site);
  const files = await published(site);
  return { site, files, page: files["posts/a/index.html"] };
}

const ownPost = (body) => `---\ntitle: A post\ndate: 2026-06-01\n---\n\n${body}\n`;
const picture = (width, height) => scene().resize(width, height);
const RUNS = ["-3.2", "1 250 000", "۱ ۲۵۰ ۰۰۰", "+98 21 1234 5678", "1405-10-14", "10 Downing Street", "C++", ".NET"];

test("on a Persian site, signs, figures and Latin names are isolated in pages, lists and the feed", async () => {
  const text = `این ${RUNS.join(" و ")} است`;
  const post = { title: text, description: `شرح ${text}`, body: `متن ${text}` };
  const { files, page } = await built(post, {}, { language: "fa" });
  const within = (html, name) => new RegExp(`<${name}\\b[^>]*>(.*?)</${name}>`, "s").exec(html)[1];
  const entry = within(files["feed.xml"], "entry");
  const feedContent = unescapeText(within(entry, "content"));
  const markup = [within(page, "h1"), page.split('class="prose"')[1], within(files["index.html"], "h2"), feedContent];
  const plain = [within(page, "title"), within(entry, "title"), within(entry, "summary")];
  for (const run of RUNS) {
    for (const html of markup) expect(html).toContain(`<bdi dir="ltr">${run}</bdi>`);
    for (const each of plain) expect(each).toContain(`\u2066${run}\u2069`);
  }
  expect(feedContent).toMatch(/^<div dir="rtl">/);
});

test("code, and a site that runs from left to right, get no isolates", async () => {
  const persian = await built({ body: "کد `x = -3.2` است" }, {}, { language: "fa" });
  expect(persian.page).toContain("<code>x = -3.2</code>");
  const { files, page } = await built({ title: "C++ at -3.2", body: RUNS.join(" and ") });
  expect(page + files["feed.xml"]).not.toMatch(/bdi|\u2066/);
});

test("isolating changes no text", () => {
  const piece = fc.constantFrom(...RUNS, "باغ", "word", "۱۲", "7", ..." -+.,()<>&\"'/#\n");
  const texts = fc.array(piece, { maxLength: 20 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      expect(withoutIsolates(isolatedText(text))).toBe(text);
      expect(withoutIsolates(isolatedHtml(text))).toBe(escapeText(text));
      const paragraph = `<p>${escapeText(text)}</p>`;
      expect(withoutIsolates(isolatedProse(paragraph))).toBe(paragraph);
    }),
    { numRuns: 500 },
  );
});

test("code is highlighted if its language is known, and stays text either way", async () => {
  const code = 'const tag = "<script>";';
  const { page } = await built({ body: ["js", "unheard-of"].map((name) => `~~~${name}\n${code}\n~~~`).join("\n\n") });
  const [known, unknown] = page.match(/<pre.*?<\/pre>/gs);
  expect(known).toContain('<span class="hljs-keyword">const</span>');
  expect(unknown).not.toContain("<span");
  for (const block of [known, unknown]) expect(unescapeText(block.replace(/<[^>]*>/g, "")).trim()).toBe(code);
});

test("every picture has the size at which it shows", async () => {
  const embedded = dataUrl("image/png", await picture(30, 10).png().toBuffer());
  const body = `![](a.png) ![](turned.jpg) ![](b.webp) ![](c.svg) ![](${embedded}) <img src="a.png" width="20">`;
  const { site, page } = await built(ownPost(body), {
    "posts/a.png": await picture(40, 20).png().toBuffer(),
    "posts/turned.jpg": await tagged(picture(60, 30), 6).jpeg().toBuffer(),
    "posts/b.webp": await picture(50, 25).webp().toBuffer(),
    "posts/c.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 70 35"/>',
  });
  const sizesIn = (html) => [...html.matchAll(/ width="(\d+)" height="(\d+)"/g)].map(([, w, h]) => `${w}x${h}`);
  expect(sizesIn(page)).toEqual(["40x20", "30x60", "50x25", "70x35", "30x10", "20x10"]);

  await site.files.put("posts/a.png", await picture(40, 40).png().toBuffer());
  await rebuildSite(site);
  expect(sizesIn((await published(site))["posts/a/index.html"])[0]).toBe("40x40");
});

test.each([
  ["the owner's", ownPost],
  ["a model's", (body) => postText({ body, ai: "reviewed" })],
])("a bare address in %s post is a link, without the punctuation after it", async (_whose, postOf) => {
  const body = "See https://example.com/a_b. Or (https://example.com/c), but not `https://example.com/d` or notes.md.";
  const { page } = await built(postOf(body));
  const prose = /<div class="prose">.*?<\/div>/s.exec(page)[0];
  expect(prose.match(/(?<=href=")[^"]*/g)).toEqual(["https://example.com/a_b", "https://example.com/c"]);
});

const previewOf = (page) => /property="og:image" content="https:\/\/notes.example.com\/([^"]*)"/.exec(page)[1];

test("a shared link shows the front matter's picture, or else the first that can be shared", async () => {
  const png = await picture(40, 20).png().toBuffer();
  const pictures = { "posts/c.svg": drawing("c"), "posts/first.png": png, "posts/cover.png": png };
  const text = postText({ body: "![](c.svg) ![The hive](first.png)" });

  const shown = await built(text, pictures);
  expect(previewOf(shown.page)).toMatch(/first\.png$/);
  expect(shown.page).toContain('<meta property="og:image:alt" content="The hive">');

  const named = await built(text.replace("---\n", "---\nimage: cover.png\n"), pictures);
  expect(previewOf(named.page)).toMatch(/cover\.png$/);
  for (const { files, page } of [shown, named]) expect(files).toHaveProperty([previewOf(page)]);
});

test("a shared link to a page with no picture shows one in the site's accent", async () => {
  const { site, page } = await built({}, {}, { accent: "#0a6" });
  const { body } = await site.publicFiles.get(previewOf(page));
  const { data, info } = await sharp(body).raw().toBuffer({ resolveWithObject: true });
  expect(info).toMatchObject({ width: 1200, height: 630 });
  expect([...data.subarray(0, 3)]).toEqual([0x00, 0xaa, 0x66]);
});
