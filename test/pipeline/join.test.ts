import sharp from "sharp";
import { expect, test } from "vitest";
import { DAY } from "../../functions/platform/time.js";
import { siteWith } from "../owner/support.js";
import * as model from "../support/model-server.js";
import { filler, reshapingReply, shortNote } from "../support/reshaping.js";
import { HOMES, MODEL, note } from "../support/world.js";

const A = shortNote("Offline", "printers");
const B = shortNote("Ports", "printers");

async function siteWithNotes(notes, home = "local") {
  const world = await siteWith(home, {}, { writer: MODEL });
  world.model.reply = reshapingReply;
  for (const [name, text] of Object.entries(notes)) await world.drop(name, text);
  return Object.assign(world, {
    kinds: () => world.model.requests.map(({ kind }) => kind),
    offered: () => JSON.stringify(world.model.requests.flatMap(({ data }) => data.others ?? [])),
  });
}

test.each(HOMES)("two short notes on one subject become one post, and a third waits (%s)", async (home) => {
  const world = await siteWithNotes({ "a.md": A, "b.md": shortNote("Smoke", "bees"), "c.md": B }, home);
  expect(await world.run()).toBe("[posted] offline");
  expect(world.kinds()).toEqual(["write", "join", "write", "judge"]);
  expect(await world.page("posts/offline/index.html")).toContain("Ports");
  expect(await world.keys("done/")).toEqual(["a (2 notes).md", "a.md", "c.md"]);
  expect([await world.keys("inbox/"), await world.keys("set-aside/")]).toEqual([["b.md"], []]);
});

test("with no other note there is no further call, and the note is thin as ever", async () => {
  const world = await siteWithNotes({ "a.md": A });
  expect(await world.run()).toBe("[skipped] thin source");
  expect(world.kinds()).toEqual(["write"]);
});

test.each([
  ["none is on its subject", reshapingReply],
  [
    "the model's answer is of no use",
    (request) => (request.kind === "join" ? model.textReply("Sure!") : model.thinReply()),
  ],
])("when %s, each is thin as ever", async (_name, reply) => {
  const world = await siteWithNotes({ "a.md": A, "b.md": shortNote("Smoke", "bees") });
  world.model.reply = reply;
  expect(await world.run()).toBe("[skipped] thin source");
  expect(await world.keys("set-aside/")).toEqual(["a.md", "a.md.reason.txt", "b.md", "b.md.reason.txt"]);
});

test.each(HOMES)("a note that was set aside as thin comes back for a later one (%s)", async (home) => {
  const world = await siteWithNotes({ "a.md": A }, home);
  await world.run();
  world.advance(29 * DAY);
  await world.drop("b.md", B);
  expect(await world.run()).toBe("[posted] ports");
  expect([await world.keys("set-aside/"), await world.text("done/a.md")]).toEqual([[], A]);
});

test.each([
  ["is over 30 days old", (world) => world.advance(31 * DAY)],
  ["has been edited since", (world) => world.write({ "set-aside/a.md": `${A}More.` })],
  ["has another reason by now", (world) => world.write({ "set-aside/a.md.reason.txt": "You rejected its article." })],
  [
    "was set aside before the upgrade",
    async (world) => {
      const key = `evidence/objections/${(await world.keys("evidence/objections/"))[0]}`;
      await world.write({ [key]: JSON.stringify({ ...JSON.parse(await world.text(key)), thin_at: undefined }) });
    },
  ],
])("one that %s does not", async (_name, change) => {
  const world = await siteWithNotes({ "a.md": A });
  await world.run();
  await change(world);
  await world.drop("b.md", B);
  expect(await world.run()).toBe("[skipped] thin source");
  expect(world.kinds()).not.toContain("join");
});

test.each([
  ["published", (world) => world.run()],
  ["still waiting", () => {}],
])("a note whose longer, corrected version is %s is not joined", async (_name, then) => {
  const world = await siteWithNotes({ "a.md": `${A}We pay 8 euros.` });
  await world.run();
  const mended = `${A.replace("A jotting", "A word")}We pay 18 euros.\n\n${filler("more", 200)}`;
  await world.drop("mended.md", mended);
  await then(world);
  world.advance();
  await world.drop("next/b.md", B);
  await world.run();
  expect(world.kinds()).not.toContain("join");
  expect(await world.keys("set-aside/")).toEqual(expect.arrayContaining(["a.md", "b.md"]));
});

test("no model is offered a note that is private, not due or long", async () => {
  const world = await siteWithNotes({
    "a.md": A,
    "b.md": `CONFIDENTIAL\n\n${shortNote("Secret", "printers")}`,
    "Private/c.md": shortNote("Hidden", "printers"),
    "2099-01-01 d.md": shortNote("Future", "printers"),
    "e.md": note("Long", "word ".repeat(200)),
    "f.md": `${B}\nCall +44 20 7123 4567.`,
  });
  await world.run();
  expect(world.offered()).toContain("Ports");
  expect(world.offered()).not.toMatch(/Secret|Hidden|Future|Long|7123/);
});

test("joined notes keep their dates, briefs and pictures", async () => {
  const noise = { type: "gaussian", mean: 128, sigma: 30 };
  const world = await siteWithNotes({
    "a.md": `---\ndate: 2026-01-05\n---\n${A}`,
    "b.md": `${B}\n![A port](port.jpg)\n`,
    "b.md.brief.txt": "For beginners.",
    "port.jpg": await sharp({ create: { width: 400, height: 300, channels: 3, noise } })
      .jpeg()
      .toBuffer(),
  });
  expect(await world.run()).toMatch(/^\[posted\]/);
  const writer = world.model.requests.at(-2);
  expect(writer.prompt).toMatch(/For beginners[\s\S]*2026-01-05/);
  expect(writer.data.pictures).toMatchObject([{ description: "A port" }]);
  expect(await world.keys("inbox/")).toEqual([]);
});

test("a note that is removed while the model chooses is not joined", async () => {
  const world = await siteWithNotes({ "a.md": A, "b.md": B });
  world.model.reply = async (request) => {
    if (request.kind === "join") await world.remove("inbox/b.md");
    return reshapingReply(request);
  };
  expect(await world.run()).toBe("[skipped] thin source");
  expect(await world.keys("done/")).toEqual([]);
});

test("a joined note that is added again is not used twice", async () => {
  const world = await siteWithNotes({ "a.md": A, "b.md": B });
  await world.run();
  world.advance();
  await world.drop("again.md", B);
  expect(await world.run()).toBe("[skipped] unusable source");
  expect(await world.text("set-aside/again.md.reason.txt")).toMatch(/joined/);
});
