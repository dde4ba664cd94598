import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { release } from "../../functions/actions/release.js";
import { siteWith } from "../owner/support.js";
import { withReviewPage } from "../support/desk.js";
import * as model from "../support/model-server.js";
import { HOMES, MODEL, note } from "../support/world.js";

const photo = (background, width) =>
  sharp({
    create: { width, height: width / 2, channels: 3, background, noise: { type: "gaussian", mean: 128, sigma: 9 } },
  })
    .withExif({ IFD0: { Artist: "Private Person" } })
    .jpeg()
    .toBuffer();
const PHOTOS = { "before.jpg": await photo("#a52", 2000), "after.jpg": await photo("#2a5", 600) };
const SOURCE = `${note("Hives")}\n![The old row](photos/before.jpg)\n\n![](photos/after.jpg)\n`;

function withBothPictures(request, caption = "We cleaned the floors.") {
  const pictures = [
    { kind: "picture", ref: 1, sentences: [{ text: "Two hives in the shade" }, { text: caption, cites: [3] }] },
    { kind: "picture", ref: 2, sentences: [{ text: "Hives in the sun" }] },
  ];
  return model.articleReply(request, { blocks: [...model.faithfulArticle(request).blocks.slice(0, 3), ...pictures] });
}

async function siteWithPhotos(judge, settings = {}, home = "local") {
  const world = withReviewPage(await siteWith(home, {}, { writer: MODEL, ...settings }));
  world.model.reply = (request) => (request.kind === "judge" ? judge(request) : withBothPictures(request));
  for (const [name, bytes] of Object.entries(PHOTOS)) await world.drop(`photos/${name}`, bytes);
  await world.drop("hives.md", SOURCE);
  return Object.assign(world, {
    /** The descriptions of the pictures on the post's page. */
    shown: async () =>
      [...(await world.page("posts/hives/index.html")).matchAll(/<img [^>]*alt="(.*?)"/g)].map(([, alt]) => alt),
    publicPictures: async () =>
      (await world.keys("posts/", world.platform.publicFiles)).filter((key) => /jpg|png/.test(key)),
    leftOut: async () => JSON.parse(await world.text("evidence/posts/hives.json")).pictures_left_out,
  });
}

test.each(HOMES)("pictures that the judge has cleared are published, and go with the post (%s)", async (home) => {
  const world = await siteWithPhotos(model.seeingReply, {}, home);
  expect(await world.run()).toBe("[posted] hives");
  expect(world.model.requests).toHaveLength(2);
  expect(await world.shown()).toEqual(["Two hives in the shade", "Hives in the sun"]);
  expect(await world.leftOut()).toEqual([]);

  const [, first] = /og:image" content=".*?(posts\/hives\/.*?)"/.exec(await world.page("posts/hives/index.html"));
  const { body } = await world.platform.publicFiles.get(first);
  expect(await sharp(body).metadata()).toMatchObject({ width: 1600, height: 800 });
  expect(Buffer.from(body).includes("Private Person")).toBe(false);

  world.advance();
  await world.run();
  expect([await world.keys("inbox/"), await world.keys("drafts/")]).toEqual([[], []]);
  await world.retract("hives");
  expect([await world.publicPictures(), await world.keys("posts/")]).toEqual([[], []]);
});

test("a picture that the judge finds private is left out with no repair, and the evidence says so", async () => {
  const world = await siteWithPhotos((request) => model.seeingReply(request, [1]));
  expect(await world.run()).toBe("[posted] hives");
  expect(world.model.requests).toHaveLength(2);
  expect(await world.shown()).toEqual(["Hives in the sun"]);
  expect([await world.publicPictures(), await world.keys("posts/pictures/")]).toMatchObject([
    { length: 1 },
    { length: 1 },
  ]);
  expect(await world.leftOut()).toMatchObject([
    { reason: expect.stringContaining("A face."), picture: "picture 1 (photos/before.jpg)" },
  ]);
  expect(world.heard()).toEqual(["1 picture left out of a post"]);
});

const NO_PICTURES = model.errorReply("ValidationException", "This model doesn't support the image content block.");

test.each([
  ["says nothing of them", model.verdictReply],
  ["clears them without seeing the test card", (request) => model.seeingReply(request, [], { testCard: ["red"] })],
  ["sees, and skips them", (request) => model.seeingReply(request, [], { pictures: [] })],
  ["refuses pictures", (request) => (request.pictures.size > 0 ? NO_PICTURES : model.verdictReply(request))],
])("with a judge that %s, the article goes out without its pictures", async (_name, judge) => {
  const world = await siteWithPhotos(judge);
  expect(await world.run()).toBe("[posted] hives");
  expect([await world.shown(), await world.publicPictures()]).toEqual([[], []]);
  expect((await world.leftOut()).map(({ reason }) => reason)).toEqual(
    Array(2).fill(expect.stringContaining("not see")),
  );
});

test("an invented figure in a caption is repaired, and the repair does not clear a private picture", async () => {
  const world = await siteWithPhotos(undefined);
  world.model.reply = (request) => {
    if (request.kind === "write") return withBothPictures(request, "We cleaned 90 floors.");
    if (request.kind === "repair") return withBothPictures(request);
    return model.seeingReply(request, world.model.requests.length === 2 ? [2] : []);
  };
  expect(await world.run()).toBe("[posted] hives");
  expect(world.model.requests[2].data.repair.findings).toMatchObject([{ sentence: "We cleaned 90 floors." }]);
  expect(await world.shown()).toEqual(["Two hives in the shade"]);
});

test("a released article keeps its pictures", async () => {
  const world = await siteWithPhotos(async (request) => {
    const verdicts = model.verdictOn(request).verdicts.map((verdict) => ({ ...verdict, discloses: verdict.id === 4 }));
    return model.seeingReply(request, [], { verdicts });
  });
  expect(await world.run()).toBe("[skipped] unusable source");
  await world.run();
  await release(world.platform, "hives.md");
  expect(await world.run()).toBe("[posted] hives");
  expect(await world.publicPictures()).toHaveLength(2);
});

test("verbatim shows them where the owner put them, each with a description", async () => {
  const world = await siteWithPhotos(undefined, { writer: { model: "verbatim" } });
  expect(await world.run()).toBe("[posted] hives");
  expect(await world.shown()).toEqual(["The old row", "Hives"]);
  expect(await world.publicPictures()).toHaveLength(2);
});

test.each([
  ["Private/scan.jpg", "![[scan.jpg]]"],
  ["plan CONFIDENTIAL.jpg", "![[plan CONFIDENTIAL.jpg]]"],
  ["Harbour Dental.jpg", "![[Harbour Dental.jpg]]"],
])("the picture %s is marked by its name or folder, and stays private", async (path, embed) => {
  const world = await siteWith("local", {}, { privacy: { never: ["Harbour Dental"] } });
  await world.drop(path, PHOTOS["after.jpg"]);
  await world.drop("a.md", note("A", embed));
  expect(await world.run()).toBe("[posted] a");
  expect(await world.keys("posts/")).toEqual(["2027-03-01-a.md"]);
  expect(await world.text("evidence/posts/a.json")).toContain("marked as private");
});

test("a correction that refers to a picture with no file is refused, and goes through once it has one", async () => {
  const world = await siteWithPhotos(model.seeingReply);
  await world.run();
  const correct = () =>
    world.correct("hives", "A better photo.", "The bees are well.\n\n![New](new%20one.jpg)", { asIs: true });
  await expect(correct()).rejects.toThrow("posts/new one.jpg");
  await world.write({ "posts/new one.jpg": PHOTOS["after.jpg"] });
  await correct();
  expect(await world.shown()).toEqual(["New"]);
});

describe("on the review page", () => {
  async function held(home = "local") {
    const world = await siteWithPhotos((request) => model.seeingReply(request, [2]), { review: "always" }, home);
    expect(await world.run()).toBe("[skipped] awaiting review");
    const { body: page } = await world.open();
    return { world, page, box: /type="checkbox" name="(.*?)"/.exec(page)[1] };
  }

  test.each(HOMES)("each picture shows, but only through the draft's link (%s)", async (home) => {
    const { world, page } = await held(home);
    const addresses = [...new Set([...page.matchAll(/<img src="(.*?)"/g)].map(([, src]) => src))];
    expect(addresses).toHaveLength(2);
    for (const address of addresses) {
      const { body, headers } = await world.open(new URL(address, world.link()).href);
      expect(headers["content-type"]).toBe(`image/${(await sharp(Buffer.from(body, "base64")).metadata()).format}`);
      expect((await world.open(`${world.link()}x${address}`)).statusCode).toBe(404);
    }
    expect((await world.open(`${world.link()}?picture=../../rules.md`)).statusCode).toBe(404);
    expect(await world.publicPictures()).toEqual([]);
  });

  test("approving the article does not publish a picture that was held back", async () => {
    const { world } = await held();
    await world.post({ action: "approve" });
    expect(await world.shown()).toEqual(["Two hives in the shade"]);
    expect(await world.publicPictures()).toHaveLength(1);
  });

  test("pictures that were deleted while the draft waited are prepared again", async () => {
    const { world } = await held();
    await world.remove(...(await world.keys("drafts/pictures/")).map((name) => `drafts/pictures/${name}`));
    await world.post({ action: "approve" });
    expect(await world.publicPictures()).toHaveLength(1);
  });

  test("ticking its box publishes a picture that was held back", async () => {
    const { world, box } = await held();
    await world.post({ action: "approve", [box]: "on" });
    expect(await world.shown()).toEqual(["Two hives in the shade", "Hives in the sun"]);
    expect(await world.leftOut()).toEqual([]);
  });

  test("an edit can take one picture out and choose another", async () => {
    const { world, box } = await held();
    await world.post({ action: "approve", title: "Hives", body: "The bees are well.", [box]: "on" });
    expect(await world.shown()).toEqual(["Hives in the sun"]);
    expect(await world.keys("posts/pictures/")).toHaveLength(1);
    expect(await world.leftOut()).toMatchObject([{ reason: "is not in your edit." }]);
  });
});
