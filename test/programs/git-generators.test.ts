import fc from "fast-check";
import { Parser } from "htmlparser2";
import { describe, expect, test } from "vitest";
import { localDate } from "../../functions/platform/time.js";
import { showsText } from "../../functions/targets/git/live.js";
import { gitPostUrl } from "../../functions/targets/git/presets.js";
import { openRepository } from "../../functions/targets/git/repository.js";
import { writeFile } from "../../functions/targets/git/write-file.js";
import { hostileCode, hostileParagraphs, hostileText, NOW, post, siteFor } from "../git/posts.js";
import { gitHost } from "../support/git-host.js";

async function blog(generator, { git = {}, timeZone = undefined, now = NOW, ...options } = {}) {
  const host = await gitHost({ generator, ...options });
  const site = siteFor({ url: host.url, generator, ...git }, { url: host.siteUrl, timeZone });
  const page = async (post) => (await fetch(gitPostUrl(site, post))).text();
  const isLive = async (post) => showsText(await page(post), post, site);
  return { host, site, page, isLive, repository: await openRepository(site, { now }) };
}

/** Whatever in a page came from text that ran. */
function activeParts(html) {
  const found = html.match(/42042/g) ?? [];
  new Parser({
    onopentag(tag, attributes) {
      if (tag === "script" || tag === "img") found.push(tag);
      found.push(...Object.keys(attributes).filter((name) => name.startsWith("on")));
      if (/^javascript:/i.test(attributes.href?.replace(/^\s+|[\t\n\r]/g, "") ?? "")) found.push(attributes.href);
    },
  }).end(html);
  return found;
}

// GENERATORS=jekyll tries one that the usual run does not install.
describe.each(process.env.GENERATORS?.split(",") ?? ["hugo", "eleventy"])("%s", (generator) => {
  test("serves a post, its correction and its retraction", async () => {
    const { repository, isLive, page } = await blog(generator);
    expect(await isLive(post)).toBe(false);
    await repository.publish(post);
    expect(await isLive(post)).toBe(true);
    expect(await repository.read(post.slug)).toEqual(post);
    expect(await page(post)).not.toContain("\u2060keel");

    const corrected = {
      ...post,
      body: post.body.replace("1.5", "15"),
      corrections: [{ date: "2026-03-11", note: "It is *15* {{ m }} <b>." }],
    };
    expect(await isLive(corrected)).toBe(false);
    await repository.publish(corrected);
    expect([await isLive(corrected), await isLive(post)]).toEqual([true, false]);

    await repository.remove(post.slug);
    expect(await page(post)).toBe("Not found");
  });

  test.each([
    'Stop!"Now" said A | B.\nWrite to desk@example.com or www.example.com, ~~soon~~ at 7:30.\n\nTwo  \nlines, 5--6 m, 1,000 €.',
    "Steps:\n1. One\n   - nested\n   - [ ] open\n2. Two\n\n   ```sh\n   echo <a> $b\n   ```\n\n---\n\n> Quote\n>\n> - item",
    "## First\nA claim.[^a] ![Map](https://example.com/map.png) too.\n\n    indented <b> code\n\nEnd.\n\n[^a]: The log says so.",
    "«Прилив» — 1,5 м.\n\nمی‌شود ۱۲ متر.\n\n潮位は1.5mです。 🌊",
  ])("sees other Markdown live (%#)", async (body) => {
    const { repository, isLive } = await blog(generator);
    await repository.publish({ ...post, body });
    expect(await isLive({ ...post, body })).toBe(true);
  });

  test("a broken build leaves the commit pushed but not live", async () => {
    const { host, repository, isLive } = await blog(generator);
    host.breakBuild();
    await repository.publish(post);
    expect([host.subjects()[0], await isLive(post)]).toEqual(["Publish tide-tables", false]);
    host.fixBuild();
    expect(await isLive(post)).toBe(true);
  });

  test.each([
    ["Pacific/Kiritimati", "Pacific/Pago_Pago", 0],
    ["Pacific/Pago_Pago", "Pacific/Kiritimati", 0],
    ["Europe/Berlin", "UTC", 3],
  ])("a site in %s built in %s has its dated URL %i days ahead", async (timeZone, buildZone, days) => {
    const now = Date.now();
    const git = { urlPattern: "/:year/:month/:day/:slug/" };
    const { repository, isLive } = await blog(generator, { timeZone, buildZone, now, git });
    const dated = { ...post, slug: "прилив", date: localDate(now + days * 86_400_000, timeZone) };
    await repository.publish(dated);
    expect(await isLive(dated)).toBe(true);
    expect(await repository.posts()).toMatchObject([{ slug: dated.slug, date: dated.date }]);
  });

  test("shows templates, HTML and script links as text", async () => {
    const { repository, isLive, page } = await blog(generator);
    const hostile = { ...post, title: "{{ 6 | times: 7007 }} <script>alert(1)</script>", body: hostileParagraphs };
    await repository.publish(hostile);
    expect(activeParts(await page(hostile))).toEqual([]);
    expect(await isLive(hostile)).toBe(true);
    expect(await repository.read(post.slug)).toEqual(hostile);
  });

  test.each([
    ["markup", hostileText],
    ["code", hostileCode],
  ])("runs nothing in randomly mixed %s", async (_kind, text) => {
    const { host, site, page } = await blog(generator);
    const bodies = fc.sample(text, Number(process.env.FUZZ_POSTS ?? 400));
    const posts = bodies.map((body, index) => ({ ...post, slug: `p${index}`, title: body, body, tags: [] }));
    const files = posts.map((post) => writeFile(post, site, { isTaken: () => false, now: NOW }));
    host.commit(Object.fromEntries(files.map(({ path, text }) => [path, text])));
    const faults = [];
    for (const post of posts) {
      const html = await page(post);
      expect(html, host.buildLog()).toContain("Start");
      if (activeParts(html).length > 0) faults.push(post.body);
    }
    expect(faults).toEqual([]);
  });
});

test("the owner's shortcodes and pictures survive a correction, which is seen to be live", async () => {
  const body =
    'Our *own* words {{< param "title" >}} here.\n\n{{< figure src="a.png" caption="A pier" >}}\n\n![A boat](boat.png)\n\nA note.[^1]\n\n[^1]: From the log.';
  const files = { "content/posts/own/index.md": `+++\ntitle = "Own"\ndate = 2026-01-05\nweight = 3\n+++\n${body}\n` };
  const { host, repository, isLive } = await blog("hugo", { files });
  const corrected = {
    ...(await repository.read("own")),
    corrections: [{ date: "2026-03-10", note: "The pier is new." }],
  };
  expect(await isLive(corrected)).toBe(false);
  await repository.publish(corrected);
  expect(host.file("content/posts/own/index.md")).toMatch(/weight = 3/);
  expect(host.file("content/posts/own/index.md")).toContain(body);
  expect(await isLive(corrected)).toBe(true);
});
