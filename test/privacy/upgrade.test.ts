import { expect, test } from "vitest";
import { formatPost } from "../../functions/content/post.js";
import { sha256 } from "../../functions/platform/text.js";
import { withReviewPage } from "../support/desk.js";
import { MODEL, note, startWorld } from "../support/world.js";

/** A draft as the first release held it, which knew neither these marks nor withheld names. */
async function heldBeforeUpgrade(overrides, source = note("Bees")) {
  const world = withReviewPage(await startWorld("local", { review: "always", ...overrides }));
  await world.drop("a.md", note("Bees"));
  await world.run();
  await world.drop("a.md", source);
  const key = `drafts/${await world.keys("drafts/")}`;
  const { screening, withheld, ...draft } = JSON.parse(await world.text(key));
  draft.source = { ...draft.source, size: Buffer.byteLength(source), sha256: sha256(source) };
  await world.platform.files.put(key, JSON.stringify(draft));
  return world;
}

test("a waiting draft whose source asks not to be published is set aside, and approving it says so", async () => {
  const world = await heldBeforeUpgrade({}, note("Bees", "This is off the record."));
  const approval = await world.cli("review", "approve", "bees");
  expect(approval).toMatchObject({ code: 1, stderr: expect.stringContaining("It was not published") });
  expect([await world.keys("posts/"), await world.keys("set-aside/")]).toEqual([[], ["a.md", "a.md.reason.txt"]]);
});

test.each([
  ["a model's article", { writer: MODEL }, note("Bees"), "before articles were checked"],
  ["draft: true", {}, `---\ndraft: true\n---\n${note("Bees")}`, "may not be finished"],
])("%s gets a doubt, and goes out only by the owner's word", async (_what, overrides, source, doubt) => {
  const world = await heldBeforeUpgrade(overrides, source);
  expect(await world.run()).toBe("[skipped] awaiting review");
  expect((await world.open()).body).toContain(doubt);
  world.platform.settings.review = "never";
  expect(await world.run()).toBe("[skipped] unusable source");
  await world.cli("release", "a.md");
  expect(await world.run()).toBe("[posted] bees");
});

test("a post that the first release wrote with a lone comment sign still builds, whole", async () => {
  const world = await startWorld("local");
  const body = "Type %% or {% comment %} first.";
  const post = { slug: "a", date: "2020-01-01", title: "A", description: "", tags: [], corrections: [], body };
  await world.platform.files.put("posts/a.md", formatPost(post));
  await world.run();
  expect(await world.page("posts/a/index.html")).toContain(body);
});
