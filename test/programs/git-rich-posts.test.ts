import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { formatPost, postKey } from "../../functions/content/post.js";
import { siteContextFor } from "../../functions/pipeline/site-context.js";
import { openTarget } from "../../functions/targets/open.js";
import { gitHost } from "../support/git-host.js";
import { AFTER, BEFORE, partsOf, pictureContents, RICH_BODY, RICH_CODE } from "../support/rich-post.js";
import { startWorld } from "../support/world.js";

const post = {
  slug: "stands",
  date: "2026-03-10",
  title: "New stands",
  description: "Two hives.",
  tags: [],
  corrections: [],
  body: RICH_BODY,
};
const key = postKey(post);
const withoutPicture = (text, name) => text.replace(new RegExp(String.raw`!\[.*${name}\) *\n.*`), "");

async function blog(generator, { git = {}, ...options } = {}) {
  const host = await gitHost({ generator, basePath: "/blog/", ...options });
  const target = { git: { url: host.url, generator, stagingBranch: "preview", ...git } };
  const settings = { site: { title: "Blog", url: host.siteUrl }, target, review: "always" };
  const world = await startWorld("local", settings, { start: null });
  vi.stubEnv("DAWNPOST_GIT_TOKEN", "");
  const { files } = world.platform;
  const contents = await pictureContents();
  for (const [name, content] of contents) await files.put(`posts/pictures/${name}`, content);
  await files.put(key, formatPost(post));
  const opened = await openTarget(world.platform);
  return {
    host,
    world,
    files,
    contents,
    target: opened,
    deploy: (kind) => opened.deploy({ kind, slug: post.slug, key }, {}),
    whyNotLive: async () => opened.whyNotLive({ ...post, key, text: await world.text(key), isRetracted: false }),
    page: async () => (await fetch(await opened.addressOf(post))).text(),
    pictures: (branch?) => host.paths(branch).filter((path) => /\.(jpg|png)/.test(path)),
  };
}

// GENERATORS=jekyll tries one that the usual run does not install.
describe.each(process.env.GENERATORS?.split(",") ?? ["hugo", "eleventy"])("%s", (generator) => {
  test("shows exact code and pictures below a path, from one commit, and reads the post back", async () => {
    const { host, world, target, contents, deploy, whyNotLive, page } = await blog(generator);
    await deploy("post");
    const { code, pictures } = partsOf(await page());
    expect(code, host.buildLog()).toEqual(RICH_CODE);
    expect(pictures.map(({ alt }) => alt)).toEqual([expect.stringContaining("stand"), "The new stand"]);
    for (const [index, content] of [...contents.values()].entries()) {
      const served = await fetch(new URL(pictures[index].src, await target.addressOf(post)));
      expect(Buffer.from(await served.arrayBuffer()).equals(content)).toBe(true);
    }
    expect(await whyNotLive()).toBeUndefined();

    await deploy("post");
    expect(host.subjects()).toEqual(["Publish stands", "Owner's change"]);
    expect(await world.text(key)).toBe(formatPost(post));
  });

  test("a picture goes with a correction that drops it, and the rest with the retraction", async () => {
    const { host, files, deploy, whyNotLive, pictures } = await blog(generator);
    await deploy("post");
    await files.put(key, withoutPicture(formatPost(post), BEFORE));
    await deploy("correct");
    expect([pictures().join(), await whyNotLive()]).toEqual([expect.not.stringContaining(BEFORE), undefined]);
    expect(pictures().join()).toContain(AFTER);
    await deploy("retract");
    await deploy("retract");
    expect([pictures(), host.subjects().length]).toEqual([[], 4]);
  });

  test("a picture from another site is a link, with no mark before it", async () => {
    const { files, deploy, page, whyNotLive } = await blog(generator);
    const body = "See ![a map](https://example.com/a.png), ![a plan][p] and wow![1].\n\n[p]: https://example.com/p.png";
    await files.put(key, formatPost({ ...post, body }));
    await deploy("post");
    const html = await page();
    expect([partsOf(html).pictures, await whyNotLive()]).toEqual([[], undefined]);
    const text = html.replace(/<[^>]*>|\u2060|&#x02060;/g, "").replace("&#x00021;", "!");
    expect(text).toContain("See a map, a plan and wow![1].");
  });

  test("any code in a step comes out exact", async () => {
    const { files, deploy, page, whyNotLive } = await blog(generator);
    const pieces = ["<b>", "{{ a }}", "{% b %}", "{{< c >}}", "$$", "%%", "<!-- d -->", "`", "|", "\\", "- ", "1. "];
    const piece = fc.constantFrom(...pieces, "# ", "> ", "[e]: f", "{: g}", "\n", "\n\n", "\n    ", "^", "&amp;", "h");
    const anyCode = fc.array(piece, { maxLength: 12 }).map((parts) => `a ${parts.join("")} z`);
    const samples = fc.sample(anyCode, { numRuns: 120, seed: 15 }).filter((code) => !code.includes("```"));
    const steps = samples.map((code, index) => {
      const marker = `${index + 1}. `;
      const block = `\`\`\`text\n${code}\n\`\`\``.replace(/^(?=.)/gm, " ".repeat(marker.length));
      return `${marker}Run this.\n\n${block}`;
    });
    await files.put(key, formatPost({ ...post, body: steps.join("\n\n") }));
    await deploy("post");
    const lines = (code) => code.replace(/^ +$/gm, "");
    expect(partsOf(await page()).code.map(lines)).toEqual(samples.map(lines));
    expect(await whyNotLive()).toBeUndefined();
  });
});

test.each([
  ["hugo", "site/hugo.toml", "site/content/posts", "site/static", `images: ["URL/pictures/${BEFORE}"]`],
  ["astro", "astro.config.mjs", "src/content/blog", "public", `](/blog/pictures/${BEFORE})`],
  ["jekyll", "docs/_config.yml", "docs/news/_posts", "docs/assets", `image: "URL/assets/pictures/${BEFORE}"`],
])("%s gets pictures beside its %s", async (generator, config, folder, home, reference) => {
  const { host, deploy, pictures } = await blog(generator, { build: false, files: { [config]: "" }, git: { folder } });
  await deploy("post");
  expect(pictures()).toEqual([`${home}/pictures/${BEFORE}`, `${home}/pictures/${AFTER}`]);
  const file = host.file(host.paths().find((path) => path.endsWith("stands.md")));
  expect(file).toContain(reference.replace("URL/", host.siteUrl));
});

test("a post is not live while a picture is not served", async () => {
  const { host, deploy, whyNotLive } = await blog("hugo");
  await deploy("post");
  host.commit({ [`static/pictures/${AFTER}`]: "<p>Not found</p>" });
  expect(await whyNotLive()).toMatch(/not with a picture/);
  host.commit({ [`static/pictures/${AFTER}`]: undefined });
  expect(await whyNotLive()).toMatch(/the picture .*png answered 404/);
});

test("a staged draft has its pictures, and one that the owner took out there leaves after the merge", async () => {
  const { host, world, target, contents, deploy, whyNotLive, pictures } = await blog("hugo");
  await target.staging.stage(post, contents);
  expect([pictures().length, pictures("preview").length]).toEqual([0, 2]);
  const path = "content/posts/stands.md";
  host.commit({ [path]: withoutPicture(host.file(path, "preview"), AFTER) }, "preview");
  host.merge("preview");
  await deploy("post");
  expect([pictures(), await whyNotLive()]).toEqual([[`static/pictures/${BEFORE}`], undefined]);
  expect(await world.text(key)).toContain(`](pictures/${BEFORE})\n*Before`);
});

test("a picture that the owner took out in the repository goes with the correction, preview and all", async () => {
  const { host, files, target, deploy, pictures } = await blog("hugo");
  await deploy("post");
  const path = "content/posts/stands.md";
  host.commit({ [path]: withoutPicture(host.file(path), BEFORE) });
  await files.put(key, await target.textOf({ ...post, published: true }));
  await deploy("correct");
  expect(pictures()).toEqual([`static/pictures/${AFTER}`]);
  expect(host.file(path)).toMatch(new RegExp(`images: .*${AFTER}`));
});

test("a picture that another post shows stays", async () => {
  const own = `---\ntitle: Own\ndate: 2026-01-01\n---\n![A](/blog/pictures/${AFTER})`;
  const { deploy, pictures } = await blog("hugo", { files: { "content/posts/own.md": own } });
  await deploy("post");
  await deploy("retract");
  expect(pictures()).toEqual([`static/pictures/${AFTER}`]);
});

test("the writer is offered only links that the site serves, and nothing of a future post", async () => {
  const prose = "I walked down the row before breakfast, and listened at each door as my mother used to do.";
  const own = (title, fields = "date: 2026-01-01") => `---\ntitle: ${title}\n${fields}\n---\n${prose}<!-- SECRET -->`;
  const files = {
    "content/posts/mites.md": own("Varroa mites"),
    "content/posts/moved.md": own("Varroa counts", "date: 2026-01-02\nurl: /bees/(counts)/"),
    "content/posts/deep/er.md": own("Varroa boards"),
    "content/posts/later.md": own("SECRET varroa mites", "date: 2999-01-01\ntags: [SECRET]"),
  };
  const { target } = await blog("hugo", { files });
  const source = "Our varroa counts: the boards held few mites.";
  const context = await siteContextFor(target, (await target.survey()).posts, source, "en");
  const addresses = context.earlierPosts.map(({ address }) => address).sort();
  expect(addresses).toEqual(["/blog/bees/%28counts%29/", "/blog/posts/mites/"]);
  expect([context.tagsInUse, context.styleSample]).toEqual([[], [prose, prose]]);
});
