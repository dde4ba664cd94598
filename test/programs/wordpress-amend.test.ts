import { describe, expect, test } from "vitest";
import { requestCorrection } from "../../functions/actions/correct.js";
import { slugMeantBy } from "../../functions/actions/find-post.js";
import { postNow } from "../../functions/actions/post-now.js";
import { requestRetraction } from "../../functions/actions/retract.js";
import { openTarget } from "../../functions/targets/open.js";
import { cameraJpeg, expectUprightAndClean, scene } from "../site/pictures.js";
import { signedIn } from "../support/desk.js";
import { useWordPress } from "../support/wordpress.js";
import { note } from "../support/world.js";

const { blog } = useWordPress();

const OWNERS_BLOCK = '<!-- wp:spacer {"height":"9px"} -->\n<div class="wp-block-spacer"></div>\n<!-- /wp:spacer -->';
const COPY = "posts/2026-03-01-alder.md";

function helpersFor({ wordpress, world }, id, slug) {
  const post = () => wordpress.asOwner(`posts/${id}`);
  return {
    wordpress,
    world,
    post,
    stored: async () => (await post()).content.raw,
    editInWordPress: async (change, fields = {}) =>
      wordpress.asOwner(`posts/${id}`, { content: change((await post()).content.raw), ...fields }),
    /** As the desk does: from the text as it is in WordPress now. */
    async requestFromDesk(change) {
      const target = await openTarget(world.platform);
      const listed = (await target.survey()).posts.find((each) => each.slug === slug);
      const options = { asIs: true, isFromCurrentText: true };
      await requestCorrection(world.platform, slug, "Mended.", change(await target.textOf(listed)), options);
    },
    /** From dawnpost's copy, which knows nothing of edits in WordPress. */
    requestFromFile: async (change) =>
      requestCorrection(world.platform, slug, "Mended.", change(await world.text(COPY)), { asIs: true }),
    amend: () => world.run({ errand: "amend" }),
    async retract() {
      await requestRetraction(world.platform, slug);
      return world.run({ errand: "amend" });
    },
  };
}

/** A site on which a run has published "alder", with two pictures. */
async function published(options = {}) {
  const site = await blog(options);
  // WordPress makes smaller copies of pictures this large.
  await site.world.drop("hive.jpg", await scene().resize(480).jpeg().toBuffer());
  await site.world.drop("chart.png", await scene(20).resize(480).png().toBuffer());
  await site.world.drop("a.md", `${note("Alder")}\n![A hive](hive.jpg)\n\n![A chart](chart.png)\n`);
  expect(await site.world.run()).toBe("[posted] alder");
  return helpersFor(site, (await site.wordpress.posts())[0].id, "alder");
}

async function withOwnPost(content, options = {}, fields = {}) {
  const site = await blog(options);
  const own = { title: "Mine", content, status: "publish", date_gmt: "2026-01-01T09:00:00", ...fields };
  return helpersFor(site, (await site.wordpress.asOwner("posts", own)).id, "mine");
}

const withoutNote = (html) =>
  html.replace(/<!-- wp:paragraph [^\n]*dawnpost-correction.*?\/wp:paragraph -->/s, "").trim();
const statusesOf = (wordpress, media) =>
  Promise.all(media.map(async ({ source_url }) => (await wordpress.page(source_url)).status));

describe("correct", () => {
  test.each(["requestFromDesk", "requestFromFile"])("keeps all that the owner has edited, by %s", async (request) => {
    const site = await published();
    const tag = await site.wordpress.asOwner("tags", { name: "Own" });
    const head = { title: "Alder, again", slug: "moved", sticky: true, tags: [tag.id], featured_media: 0 };
    const edit = (html) => `${OWNERS_BLOCK}\n\n${html.replace("good order", "<strong>fine</strong> order")}`;
    const before = await site.editInWordPress(edit, head);

    await site[request]((text) => text.replace(/4 hives(?![\s\S]*4 hives)/, "5 hives"));
    expect(await site.amend()).toBe("[corrected] alder");
    expect(withoutNote(await site.stored())).toBe(before.content.raw.replace("4 hives", "5 hives"));
    expect(await site.post()).toMatchObject({ ...head, title: before.title, date: before.date });
  });

  test("refuses to change words that the owner has changed too", async () => {
    const site = await published();
    const { content } = await site.editInWordPress((html) => html.replace("darkest", "oldest"));
    const request = site.requestFromFile((text) => text.replace("darkest", "blackest"));
    await expect(request).rejects.toThrow(/also changed in WordPress.*:\n.*the oldest comb/);
    expect([await site.world.keys("drafts/amendments/"), await site.stored()]).toEqual([[], content.raw]);
  });

  test("keeps an edit that the owner makes while the correction waits", async () => {
    const site = await published();
    await site.requestFromFile((text) => text.replace("darkest", "blackest"));
    await site.editInWordPress((html) => html.replace("sunny", "warm"));
    expect(await site.amend()).toBe("[corrected] alder");
    expect(await site.stored()).toMatch(/blackest comb.*warm end/);
  });

  test("keeps an edit that the owner makes while the desk's form is open", async () => {
    const site = await published({ desk: true });
    const editor = await (await signedIn(site.world)).go("correct?slug=alder");
    await site.editInWordPress((html) => html.replace("sunny", "warm"));
    const warned = await editor.press("Publish the correction", { title: "Alder Lane", note: "The name." });
    expect(warned.text).toContain("has been changed since");
    await warned.press("Publish the correction");
    expect((await site.post()).title.raw).toBe("Alder Lane");
    expect(await site.stored()).toMatch(/warm end.*The name\./s);
  });

  test("takes a dropped picture off the site, and features the next", async () => {
    const site = await published();
    const media = await site.wordpress.media();
    await site.requestFromDesk((text) => text.replace(/!\[A hive.*/, ""));
    expect(await site.amend()).toBe("[corrected] alder");
    expect(await statusesOf(site.wordpress, media)).toEqual([404, 200]);
    expect((await site.post()).featured_media).toBe(media[1].id);
  });

  test("swaps a picture whose file was overwritten, without the new one's metadata", async () => {
    const site = await published({ start: null });
    const { world, wordpress } = site;
    const media = await wordpress.media();
    const [key] = /pictures\/\w+\.\w+/.exec(
      await world.text((await world.platform.files.list("posts/")).find(({ key }) => key.endsWith(".md")).key),
    );
    await world.platform.files.put(`posts/${key}`, await cameraJpeg());
    // Only the built command has the picture library that users get.
    for (const why of ["Another photo.", "And again."]) {
      expect((await world.cli("correct", "alder", "--note", why)).stdout).toBe("[corrected] alder\n");
    }
    const [kept, swapped, ...others] = await wordpress.media();
    expect([await statusesOf(wordpress, media), kept.id, others]).toEqual([[404, 200], media[1].id, []]);
    expect((await site.stored()).match(/(?<=wp-image-)\d+/g)).toEqual([swapped.id, kept.id].map(String));
    await expectUprightAndClean(Buffer.from(await (await fetch(swapped.source_url)).arrayBuffer()));
  });

  test("keeps a picture whose file was cleared away, until its line is dropped", async () => {
    const site = await published();
    const media = await site.wordpress.media();
    const { files } = site.world.platform;
    await files.remove((await files.list("posts/pictures/")).map(({ key }) => key));
    await site.requestFromDesk((text) => text.replace(/!\[A hive.*/, ""));
    expect(await site.amend()).toBe("[corrected] alder");
    expect(await statusesOf(site.wordpress, media)).toEqual([404, 200]);
    expect(await site.stored()).toContain(media[1].source_url);
  });

  test("changes one word of the owner's classic post, and leaves it classic", async () => {
    const classic =
      'We have <em>4</em> hives.\nAnd a "cat".\n\n[gallery ids="1"]\n\n<p style="color: red">It took 3 days.</p>';
    const site = await withOwnPost(classic);
    await site.requestFromDesk((text) => text.replace("3 days", "6 days"));
    expect(await site.amend()).toBe("[corrected] mine");
    const [body, addition] = (await site.stored()).split(/\n\n(?=<p class="dawnpost-correction)/);
    expect([body, addition]).toEqual([classic.replace("3 days", "6 days"), expect.not.stringContaining("wp:")]);
  });

  test.each([
    [{ password: "bees" }, "is behind a password"],
    [{ status: "draft" }, "is a draft"],
  ])("refuses a post with %o, which no reader gets", async (fields, words) => {
    const site = await published();
    await site.editInWordPress((html) => html, fields);
    await expect(site.requestFromFile((text) => text)).rejects.toThrow(words);
  });

  test("refuses an author's correction that would cost the owner an embedded frame", async () => {
    const site = await published({ role: "author" });
    await site.editInWordPress((html) => `${html}\n\n<!-- wp:html --><iframe src="/map"></iframe><!-- /wp:html -->`);
    await expect(site.requestFromDesk((text) => text)).rejects.toThrow(/<iframe>.*the role Editor/);
  });
});

describe("retract", () => {
  test("takes the post and every size of its pictures off the site, and keeps the owner's edits", async () => {
    const site = await published();
    await site.editInWordPress((html) => html.replace("darkest", "oldest"), { slug: "moved" });
    const media = await site.wordpress.media();
    const sizes = media.flatMap(({ media_details }) => Object.values(media_details.sizes));
    expect(new Set(await statusesOf(site.wordpress, sizes))).toEqual(new Set([200]));

    expect(await site.retract()).toBe("[retracted] alder");
    expect(new Set(await statusesOf(site.wordpress, [...media, ...sizes]))).toEqual(new Set([404]));
    for (const address of ["/", "/feed/", "/moved/", "/alder/"]) {
      expect((await site.wordpress.page(address)).text).not.toContain("hives");
    }
    expect(await site.post()).toMatchObject({ status: "trash", content: { raw: expect.stringContaining("oldest") } });
    expect((await site.world.keys("evidence/retracted/")).join()).toMatch(/\.jpg/);
  });

  test("is refused at once if the role may not do it, and holds up no post", async () => {
    const site = await withOwnPost("By hand.", { role: "author" });
    await expect(site.retract()).rejects.toThrow(/does not let author change "mine".*the role Editor/);
    await site.world.drop("a.md", note("Alder"));
    expect(await site.world.run()).toBe("[posted] alder");
  });

  test("can be undone in WordPress, and then the post can be corrected and retracted again", async () => {
    const site = await published();
    await site.retract();
    await site.editInWordPress((html) => html, { status: "publish" });
    await site.requestFromDesk((text) => text.replace("darkest", "oldest"));
    expect(await site.amend()).toBe("[corrected] alder");
    expect(await site.retract()).toBe("[retracted] alder");
    expect(await site.wordpress.posts()).toEqual([]);
  });

  const inText = ({ source_url }) => ({ content: `<img src="${source_url}">` });
  const asFeatured = ({ id }) => ({ content: "Mine.", featured_media: id });
  const scheduled = { status: "future", date_gmt: "2099-01-01T00:00:00" };

  test.each([
    ["a post", "editor", "posts", inText, {}],
    ["a page", "author", "pages", inText, {}],
    ["a scheduled post, as its featured one,", "editor", "posts", asFeatured, scheduled],
    ["a scheduled page", "editor", "pages", inText, scheduled],
  ])("leaves a picture that %s shows, as an %s, and says so", async (_name, role, route, use, fields) => {
    const site = await published({ role });
    const media = await site.wordpress.media();
    await site.wordpress.asOwner(route, { status: "publish", ...use(media[1]), ...fields });
    expect(await site.retract()).toBe("[retracted] alder");
    expect(await statusesOf(site.wordpress, media)).toEqual([404, 200]);
    const told = site.world.messages.filter(({ subject }) => subject.endsWith("A picture is still public"));
    expect(told.map(({ body }) => body.split("\n")[0])).toEqual([media[1].source_url]);
  });

  test("finds a picture whose slug the owner has changed, and leaves the site's logo", async () => {
    const site = await published();
    const media = await site.wordpress.media();
    await site.wordpress.asOwner(`media/${media[0].id}`, { slug: "harbour", title: "Harbour" });
    await site.wordpress.asOwner("settings", { site_logo: media[1].id });
    expect(await site.retract()).toBe("[retracted] alder");
    expect(await statusesOf(site.wordpress, media)).toEqual([404, 200]);
  });

  test.each([
    ["moved to the trash", "_method=DELETE"],
    ["deleted for good", "_method=DELETE&force=1"],
  ])("removes the pictures of a post that the owner has %s", async (_name, query) => {
    const site = await published();
    const media = await site.wordpress.media();
    await site.wordpress.asOwner(`posts/${(await site.post()).id}?${query}`, {});
    expect(await site.retract()).toBe("[retracted] alder");
    expect(await statusesOf(site.wordpress, media)).toEqual([404, 404]);
    await expect(site.retract()).rejects.toThrow("is retracted already");
  });

  test("makes the owner's post a draft on a site that has no trash", async () => {
    const site = await withOwnPost("By hand.");
    site.wordpress.addPlugin("no-trash", "define('EMPTY_TRASH_DAYS', 0);");
    expect(await site.retract()).toBe("[retracted] mine");
    expect(await site.post()).toMatchObject({ status: "draft", content: { raw: "By hand." } });
  });
});

test("a command takes a post's present slug, and asks when a name could mean two posts", async () => {
  const site = await published({ start: null });
  const { world, wordpress } = site;
  const ours = await site.editInWordPress((html) => html, { slug: "moved" });
  expect((await world.cli("correct", "moved", "--note", "Moved.")).stdout).toBe("[corrected] alder\n");

  const own = await wordpress.asOwner("posts", {
    title: "Mine",
    slug: "alder",
    content: "By hand.",
    status: "publish",
  });
  const { code, stderr } = await world.cli("retract", "alder");
  expect([code, stderr]).toEqual([2, expect.stringMatching(`moved-${ours.id} .*Alder\n *alder-${own.id} .*Mine`)]);
  expect((await postNow(world.platform, `alder-${own.id}`)).address).toBe(own.link);

  expect((await world.cli("retract", `moved-${ours.id}`)).stdout).toBe("[retracted] alder\n");
  expect((await wordpress.posts()).map(({ id }) => id)).toEqual([own.id]);
  expect((await world.cli("retract", "alder")).stdout).toBe(`[retracted] alder-${own.id}\n`);
  expect(await wordpress.posts()).toEqual([]);
});

test.each(["", "/archives/%post_id%", "/%postname%.html"])(
  "with permalinks %j, an address names a post",
  async (permalinks) => {
    const site = await published({ permalinks });
    const { link } = await site.post();
    for (const name of [link, link.split("/").at(-1)])
      expect(await slugMeantBy(site.world.platform, name)).toBe("alder");
  },
);
