import { describe, expect, test } from "vitest";
import { requestCorrection } from "../../functions/actions/correct.js";
import { requestRetraction } from "../../functions/actions/retract.js";
import { siteContextFor } from "../../functions/pipeline/site-context.js";
import { openTarget } from "../../functions/targets/open.js";
import { FIRST_DAY, nameOfRequest, useWordPress } from "../support/wordpress.js";
import { HOMES, MODEL, note } from "../support/world.js";

const { blog } = useWordPress();

async function blogWithSource(options = {}) {
  const made = await blog(options);
  await made.world.drop("a.md", note("Alder"));
  return made;
}

const ownPost = (wordpress, fields) =>
  wordpress.asOwner("posts", { title: "Mine", content: "By hand.", status: "publish", ...fields });

/** A cache that keeps the first answer for each page, and gives the function that empties it. */
function cachePages(wordpress) {
  const pages = new Map();
  wordpress.around = async (request, pass) => {
    if (request.method !== "GET") return pass();
    if (!pages.has(request.url)) pages.set(request.url, await pass());
    return pages.get(request.url);
  };
  return () => pages.clear();
}

test.each(HOMES)("a post, its correction and its retraction are each verified, on %s seams", async (home) => {
  const { wordpress, world } = await blogWithSource({ home, writer: MODEL });
  expect(await world.run()).toBe("[posted] alder");
  expect((await wordpress.page("/alder/")).text).toMatch(/all 4 hives[\s\S]*dawnpost-ai-note/);
  expect(await world.keys("done/")).toEqual(["a.md"]);
  expect(await world.run()).toBe("[skipped] already posted");
  expect(await world.run({}, "site-check")).toBe("[done] the latest post is served");

  await requestCorrection(world.platform, "alder", "It was 5.", "There were 5 hives, not 4.", { asIs: true });
  expect(await world.run({ errand: "amend" })).toBe("[corrected] alder");
  expect((await wordpress.page("/alder/")).text).toMatch(/There were 5 hives[\s\S]*It was 5\.[\s\S]*dawnpost-ai-note/);

  await requestRetraction(world.platform, "alder");
  expect(await world.run({ errand: "amend" })).toBe("[retracted] alder");
  expect([(await wordpress.page("/alder/")).status, await wordpress.posts()]).toEqual([404, []]);

  const readers = wordpress.requests.filter((request) => nameOfRequest(request).startsWith("page "));
  expect(readers.map(({ url }) => url)).toContain("/alder/");
  expect(readers.filter(({ headers }) => headers.authorization || headers.cookie)).toEqual([]);
});

test("the real CLI publishes, and takes up an edit made in WordPress", async () => {
  const { wordpress, world } = await blogWithSource({ start: null });
  expect((await world.cli("run")).stdout).toBe("[posted] alder\n");
  const [{ id, content }] = await wordpress.posts();
  await wordpress.asOwner(`posts/${id}`, { content: content.raw.replace("darkest", "oldest") });
  expect((await world.cli("correct", "alder", "--note", "A better word.")).stdout).toBe("[corrected] alder\n");
  expect((await wordpress.page("/alder/")).text).toMatch(/oldest comb[\s\S]*A better word/);
});

test.each([
  ["Pacific/Auckland", "2026-02-28T19:40:00Z"],
  ["America/Los_Angeles", "2026-03-02T06:00:00Z"],
])("a post is dated for its day in %s, and so is one for a past day", async (timeZone, start) => {
  const { wordpress, world } = await blogWithSource({ schedule: { timeZone }, start });
  await wordpress.setOption("timezone_string", timeZone);
  await world.drop("b.md", note("Birch"));
  expect([await world.run(), await world.run({ date: "2026-02-20" })]).toEqual(["[posted] alder", "[posted] birch"]);
  expect((await wordpress.posts()).map(({ date }) => date.slice(0, 10))).toEqual([FIRST_DAY, "2026-02-20"]);
});

describe("the owner's own posts", () => {
  test("one of today takes the day, and a draft or a private one does not", async () => {
    const { wordpress, world } = await blogWithSource();
    const { id } = await ownPost(wordpress, { date_gmt: `${FIRST_DAY}T06:00:00` });
    expect(await world.run()).toBe("[skipped] already posted");
    await wordpress.asOwner(`posts/${id}`, { status: "private" });
    await ownPost(wordpress, { status: "draft", date_gmt: `${FIRST_DAY}T06:00:00` });
    expect(await world.run()).toBe("[posted] alder");
  });

  test("one that is scheduled for tonight takes the day, until it has missed its time", async () => {
    const { wordpress, world } = await blogWithSource();
    const { id } = await ownPost(wordpress, { date_gmt: `${FIRST_DAY}T18:00:00` });
    await wordpress.server.sql(`UPDATE blog.wp_posts SET post_status = 'future' WHERE ID = ${id}`);
    expect(await world.run()).toBe("[skipped] already posted");
    world.setTime(`${FIRST_DAY}T20:00:00Z`);
    expect(await world.run()).toBe("[posted] alder");
  });

  test("an older one keeps its slug and its text", async () => {
    const { wordpress, world } = await blogWithSource();
    await ownPost(wordpress, { slug: "alder", date_gmt: "2020-01-01T00:00:00" });
    expect(await world.run()).toBe("[posted] alder-2");
    expect((await wordpress.page("/alder/")).text).toContain("By hand.");
  });

  test("the writer learns the site's tags, links and style, and nothing that readers cannot see", async () => {
    const { wordpress, world } = await blog({ permalinks: "" });
    const prose = "I walked down the row before breakfast, and listened at each door as my mother used to do.";
    const tagged = async (name) => ({ tags: [(await wordpress.asOwner("tags", { name })).id] });
    const date_gmt = "2026-01-01T00:00:00";
    const { id } = await ownPost(wordpress, {
      title: "Varroa mites",
      content: prose,
      date_gmt,
      ...(await tagged("Mites")),
    });
    const secret = { title: "SECRET varroa mites", content: `SECRET ${prose}`, date_gmt, ...(await tagged("SECRET")) };
    for (const hiding of [{ status: "private" }, { status: "draft" }, { password: "bees" }]) {
      await ownPost(wordpress, { ...secret, ...hiding });
    }
    const target = await openTarget(world.platform);
    expect(await siteContextFor(target, (await target.survey()).posts, "We counted varroa mites.")).toEqual({
      tagsInUse: ["Mites"],
      styleSample: [prose],
      earlierPosts: [{ title: "Varroa mites", description: prose, address: `/?p=${id}` }],
    });
  });
});

test.each([
  ["editor", "publish"],
  ["editor", "private"],
  ["author", "publish"],
])("a post keeps clear of the address of a page, as an %s, if that has the status %s", async (role, status) => {
  const { wordpress, world } = await blogWithSource({ role });
  await wordpress.asOwner("pages", { title: "Alder", status });
  expect(await world.run()).toBe("[posted] alder");
  expect((await wordpress.page("/alder-2/")).text).toContain("all 4 hives");
});

describe("verifying", () => {
  test("follows the address that WordPress assigns, and not a page of the owner's at the expected one", async () => {
    const { wordpress, world } = await blogWithSource();
    wordpress.addPlugin(
      "rename",
      "add_filter('wp_unique_post_slug', fn($slug) => $slug === 'alder' ? 'alder-7' : $slug);",
    );
    expect(await world.run()).toBe("[posted] alder");
    expect(wordpress.requests.map(({ url }) => url)).toContain("/alder-7/");
    expect(await world.run()).toBe("[skipped] already posted");
  });

  test("is not fooled by a cached 404, a cached old revision or a cached retracted page", async () => {
    const { wordpress, world } = await blogWithSource();
    const clearCache = cachePages(wordpress);
    async function expectOnlyAfterClearing(input, line) {
      expect(await world.run(input)).toMatch(/^\[failed\] .*If your site has a cache, clear it/);
      clearCache();
      expect(await world.run(input)).toBe(line);
    }
    await fetch(`${wordpress.url}alder/`);
    await expectOnlyAfterClearing({}, "[posted] alder");
    await requestCorrection(world.platform, "alder", "We said so.");
    await expectOnlyAfterClearing({ errand: "amend" }, "[corrected] alder");
    expect((await wordpress.posts()).map(({ content }) => content.raw.split("We said so.").length - 1)).toEqual([1]);
    await requestRetraction(world.platform, "alder");
    await expectOnlyAfterClearing({ errand: "amend" }, "[retracted] alder");
  });

  test.each([
    ["pending", "pending review"],
    ["future", "scheduled"],
  ])("fails while WordPress leaves the post as %s, and a later run publishes that post", async (status, words) => {
    const { wordpress, world } = await blogWithSource({ writer: MODEL });
    const holdBack = `$post['post_status'] === 'publish' ? ['post_status' => '${status}'] + $post : $post`;
    const removePlugin = wordpress.addPlugin("hold", `add_filter('wp_insert_post_data', fn($post) => ${holdBack});`);
    expect(await world.run()).toMatch(new RegExp(`^\\[failed\\] .*the post is ${words} in WordPress`));
    expect(await world.keys("inbox/")).toEqual(["a.md"]);
    removePlugin();
    expect(await world.run()).toBe("[posted] alder");
    expect([(await wordpress.posts()).length, world.model.requests.length]).toEqual([1, 2]);
  });

  test("fails if readers get only the opening", async () => {
    const { wordpress, world } = await blogWithSource();
    wordpress.addPlugin("paywall", "add_filter('the_content', fn($html) => strstr($html, '</p>', true), 99);");
    expect(await world.run()).toMatch(/^\[failed\] .*not with this revision/);
  });
});

test("a post stays a draft if a plugin changes its text", async () => {
  const { wordpress, world } = await blogWithSource();
  wordpress.addPlugin(
    "rewrite",
    "add_filter('content_save_pre', fn($html) => str_replace('4 hives', '40 hives', $html));",
  );
  expect(await world.run()).toMatch(/^\[failed\] .*does not hold the text that was sent/);
  expect((await wordpress.posts()).map(({ status }) => status)).toEqual(["draft"]);
});

test("a post that the owner has unpublished stays down, and its day stays used", async () => {
  const { wordpress, world } = await blogWithSource();
  await world.run();
  await world.drop("b.md", note("Birch"));
  const [{ id }] = await wordpress.posts();
  await wordpress.asOwner(`posts/${id}`, { status: "draft" });
  expect(await world.run()).toBe("[skipped] already posted");
  world.advance();
  expect(await world.run()).toBe("[posted] birch");
  expect((await wordpress.posts()).map(({ status }) => status)).toEqual(["draft", "publish"]);
});

test("a run makes as many requests on 1,000 posts as on 100, and still sees the owner's changes", async () => {
  async function secondDayOn(count) {
    const { wordpress, world } = await blogWithSource();
    await wordpress.addOldPosts(count);
    await world.run();
    await world.drop("b.md", note("Birch"));
    world.advance();
    const before = wordpress.requests.length;
    expect(await world.run()).toBe("[posted] birch");
    return { wordpress, world, requests: wordpress.requests.length - before };
  }
  const small = await secondDayOn(100);
  const { wordpress, world, requests } = await secondDayOn(1000);
  expect(requests).toBe(small.requests);

  const [renamed, deleted] = await wordpress.posts();
  await wordpress.asOwner(`posts/${renamed.id}`, { title: "Renamed" });
  await wordpress.asOwner(`posts/${deleted.id}?_method=DELETE&force=1`, {});
  const { posts } = await (await openTarget(world.platform)).survey();
  expect([posts.length, posts.some(({ title }) => title === "Renamed")]).toEqual([1001, true]);
});
