import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { approve } from "../../functions/actions/decide.js";
import { isPaused } from "../../functions/jobs/pause.js";
import { recentRuns } from "../../functions/jobs/run-log.js";
import { listDrafts } from "../../functions/records/draft-store.js";
import { withReviewPage } from "../support/desk.js";
import { MODEL, startWorld } from "../support/world.js";

/** A site as the first release left it, with one post and a held draft. Never rewrite it: add one for each new format. */
async function storedSite() {
  const world = await startWorld("local", { review: "first-week" }, { start: "2027-01-02T15:00:00Z" });
  const files = JSON.parse(readFileSync("test/fixtures/format-1.json", "utf8"));
  for (const [key, text] of Object.entries(files)) await world.platform.files.put(key, text);
  return Object.assign(world, { files });
}

test("a site of format 1 opens whole, and carries on", async () => {
  const world = await storedSite();
  expect(await recentRuns(world.platform, ["publish"], 9)).toHaveLength(3);
  expect(await isPaused(world.platform, world.jobs.digest.spec)).toBe(true);
  const [draft] = await listDrafts(world.platform.files);
  expect(await world.ended(await approve(world.platform, draft))).toBe("[skipped] already posted");
  expect(await world.page("index.html")).toContain("A compost heap");
  world.advance();
  expect(await world.run()).toBe("[posted] test-old-seed-before-you-order-new");
  expect(JSON.parse(await world.text("evidence/review.json")).decided).toHaveLength(2);
  world.advance();
  await world.drop("again.md", world.files["done/01-compost.md"]);
  expect(await world.run()).toBe("[skipped] unusable source");
});

test("a draft that the first release held opens by the link that it sent, and is published", async () => {
  const { link, stored_at, files } = JSON.parse(readFileSync("test/fixtures/format-1-in-review.json", "utf8"));
  const world = withReviewPage(
    await startWorld("local", { writer: MODEL, review: "first-week" }, { start: stored_at }),
  );
  for (const [key, text] of Object.entries(files)) await world.platform.files.put(key, text);
  expect(await world.run()).toBe("[skipped] awaiting review");

  const { statusCode, body } = await world.open(link);
  expect(statusCode).toBe(200);
  expect(body).toMatch(/class="sentence"[^>]*>Lay 10 seeds[\s\S]*Passage 3<\/small><div dir="auto">1\. Lay 10 seeds/);
  await world.open(link, { action: "approve" });
  expect(await world.page("posts/test-old-seed-first/index.html")).toContain("If 8 or more came up");
  expect([await world.keys("done/"), world.model.requests]).toEqual([["02-seed-test.md"], []]);
});

test("a record of a later format stops the run, and is left as it is", async () => {
  const world = await storedSite();
  const key = Object.keys(world.files).find((key) => key.startsWith("drafts/"));
  const later = world.files[key].replace('"format": 1', '"format": 2');
  await world.platform.files.put(key, later);
  expect(await world.run()).toMatch(/^\[failed\] .*has format 2.*Upgrade/);
  expect(await world.text(key)).toBe(later);
});
