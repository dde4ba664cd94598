import { describe, expect, test, vi } from "vitest";
import { requestRetraction } from "../../functions/actions/retract.js";
import { formatPost, parsePost, postKey } from "../../functions/content/post.js";
import { applyAmendment } from "../../functions/pipeline/apply-amendment.js";
import { findAmendment } from "../../functions/records/amendment.js";
import { previewArticle } from "../../functions/targets/hosted/theme/index.js";
import { openTarget } from "../../functions/targets/open.js";
import { settingsOf } from "../site/support.js";
import { AFTER, BEFORE, partsOf, pictureContents, RICH_BODY, RICH_CODE } from "../support/rich-post.js";
import { HOMES } from "../support/world.js";
import { AMEND, BUILD, ownPost, siteWith } from "./support.js";

const post = {
  slug: "stands",
  date: "2027-03-01",
  title: "New stands",
  description: "Two hives.",
  tags: [],
  corrections: [],
  body: RICH_BODY,
};
const key = postKey(post);
const text = formatPost(post);

async function filesOfPost() {
  const pictures = [...(await pictureContents())].map(([name, content]) => [`posts/pictures/${name}`, content]);
  return { ...Object.fromEntries(pictures), [key]: text };
}

const publicPictures = (world) => world.keys("posts/stands/pictures/", world.platform.publicFiles);

describe.each(HOMES)("on %s seams", (home) => {
  test("the daily path publishes a post's pictures without listing posts/, and waits for them", async () => {
    const world = await siteWith(home, { "posts/old.md": ownPost("Old") });
    const target = await openTarget(world.platform);
    await target.survey();
    await world.write(await filesOfPost());
    const listings = vi.spyOn(world.platform.files, "list");
    const change = { kind: "post", slug: post.slug, key };
    await target.build(change, {});
    await target.deploy(change, {});
    expect(listings.mock.calls.map(([folder]) => folder)).not.toContain("posts/");
    expect(await publicPictures(world)).toEqual([BEFORE, AFTER]);
    expect((await target.survey()).upToDate).toBe(true);

    const expected = { ...post, key, text, isRetracted: false };
    expect(await target.whyNotLive(expected)).toBeUndefined();
    await world.platform.publicFiles.remove([`posts/stands/pictures/${AFTER}`]);
    expect(await target.whyNotLive(expected)).toMatch(/the picture .*png answered 40/);
  });

  test("a retraction takes the pictures along, and undoing it as for a bundle brings them back", async () => {
    const world = await siteWith(home, await filesOfPost());
    const { files } = world.platform;
    const request = await requestRetraction(world.platform, "stands");
    // As by a run that died after this step.
    await applyAmendment(world.platform, await findAmendment(files, request));
    expect(await world.run(AMEND)).toBe("[retracted] stands");
    expect([await world.keys("posts/"), await publicPictures(world)]).toEqual([[], []]);

    for (const { key: kept, version } of await files.list("evidence/retracted/")) {
      const name = kept.endsWith(".md") ? "index.md" : kept.split("/").slice(3).join("/");
      await files.move(kept, `posts/2027-03-01-stands/${name}`, version);
    }
    await world.run(BUILD);
    expect(await publicPictures(world)).toEqual([BEFORE, AFTER]);
  });
});

test("the page and the feed show exact code, pictures and captions, and the first picture is the preview", async () => {
  const site = { title: "Notes", url: "https://example.com/blog/" };
  const world = await siteWith("local", await filesOfPost(), { site, verify: { publicUrl: false } });
  const page = await world.page("posts/stands/index.html");
  const folder = "/blog/posts/stands/pictures/";
  expect(partsOf(page)).toEqual({
    code: RICH_CODE,
    pictures: [
      { src: folder + BEFORE, alt: 'The "old" stand [north] {1} <b>' },
      { src: folder + AFTER, alt: "The new stand" },
    ],
  });
  expect(page).toContain("<figcaption>Before, in March.</figcaption></figure>");
  expect(page).toContain(`<meta property="og:image" content="https://example.com${folder}${BEFORE}">`);
  expect(page).toContain('"og:image:alt" content="The &quot;old&quot; stand [north] {1} &lt;b&gt;">');
  expect(page).toContain('content="summary_large_image"');
  expect(await world.page("feed.xml")).toContain(`https://example.com${folder}${AFTER}`);
});

test("a picture that a correction removes leaves the site", async () => {
  const world = await siteWith("local", await filesOfPost());
  const edited = `Only one.\n\n![The new stand](pictures/${AFTER})`;
  expect(await world.correct("stands", "One picture was wrong.", edited, { asIs: true })).toBe("[corrected] stands");
  expect(await publicPictures(world)).toEqual([AFTER]);
});

test("a picture that another post or a page shows stays in posts/pictures/", async () => {
  const page = `---\ntitle: About\n---\n![A stand](../posts/pictures/${AFTER})`;
  const world = await siteWith("local", { ...(await filesOfPost()), "pages/about.md": page });
  await world.retract("stands");
  expect([await world.keys("posts/pictures/"), await publicPictures(world)]).toEqual([[AFTER], []]);
});

test("a preview takes each picture from the URL that it is given", () => {
  const urls = new Map([[BEFORE, "?token=a&picture=1"]]);
  const html = previewArticle(settingsOf(), parsePost(key, text, "UTC"), urls);
  expect(partsOf(html).pictures.map(({ src }) => src)).toEqual(["?token=a&picture=1"]);
});
