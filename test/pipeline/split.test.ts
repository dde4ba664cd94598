import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { release } from "../../functions/actions/release.js";
import { listInbox, nameOf } from "../../functions/inbox/queue.js";
import { divisionFrom } from "../../functions/writing/division.js";
import { siteWith } from "../owner/support.js";
import * as model from "../support/model-server.js";
import { divisionReply, handbook, reshapingReply } from "../support/reshaping.js";
import { HOMES, MODEL, note } from "../support/world.js";

const BOOK = handbook(["Spring", "Summer", "Autumn"]);

async function siteWithBook(text = BOOK, settings = {}, home = "local") {
  const world = await siteWith(home, {}, { writer: MODEL, ...settings });
  world.model.reply = reshapingReply;
  await world.drop("book.md", text);
  const queue = async () => (await listInbox(world.platform.files)).queue.map(({ key }) => key);
  return Object.assign(world, {
    queue,
    names: async () => (await queue()).map(nameOf),
    writes: () => world.model.requests.filter(({ kind }) => kind === "write"),
    async nextDay() {
      world.advance();
      return world.run();
    },
  });
}

test.each(HOMES)("a long source becomes parts that keep its place, and link to each other (%s)", async (home) => {
  const world = await siteWithBook(BOOK, {}, home);
  await world.drop("later.md", note("Later"));
  expect(await world.run()).toBe("[posted] spring");
  expect(world.model.requests.map(({ kind }) => kind)).toEqual(["write", "write", "judge"]);
  expect(await world.names()).toEqual(["book (part 2 of 3).md", "book (part 3 of 3).md", "later.md"]);
  expect(await world.text("done/book.md")).toBe(BOOK);
  expect(world.heard()).toEqual(["A source was split into 3 parts"]);

  expect([await world.nextDay(), await world.nextDay(), await world.nextDay()]).toEqual([
    "[posted] summer",
    "[posted] autumn",
    "[posted] later",
  ]);
  expect(await world.page("posts/autumn/index.html")).toContain(
    'series: <a href="/posts/spring/">Part 1</a> · <a href="/posts/summer/">Part 2</a>',
  );
  const parts = await Promise.all([1, 2, 3].map((part) => world.text(`done/book (part ${part} of 3).md`)));
  expect(parts.map((text) => text.split("---\n\n")[1]).join("\n")).toBe(BOOK);
  expect(await world.keys("set-aside/")).toEqual([]);
});

test.each([
  ["a short source", note("Short"), {}],
  ["a long one with writer.maxParts: 1", BOOK, { maxParts: 1 }],
])("%s is not offered for dividing", async (_name, text, writer) => {
  const world = await siteWithBook(text, { writer: { ...MODEL, ...writer } });
  expect(await world.run()).toMatch(/^\[posted\]/);
  expect(world.model.requests.map(({ prompt }) => prompt.includes('"parts"'))).toEqual([false, false]);
});

test("a long source on one subject takes the usual two calls", async () => {
  const world = await siteWithBook();
  world.model.reply = (request) => (request.kind === "write" ? model.articleReply(request, { parts: [] }) : undefined);
  expect(await world.run()).toBe("[posted] spring");
  expect([world.model.requests.length, await world.names()]).toEqual([2, []]);
});

test("verbatim never splits", async () => {
  const world = await siteWithBook(BOOK, { writer: { model: "verbatim" } });
  expect(await world.run()).toMatch(/^\[posted\]/);
  expect(await world.keys("done/")).toEqual(["book.md"]);
});

test("a part is not split again, however long it is", async () => {
  const world = await siteWithBook(handbook([..."ABCDEFGH"].map((letter) => `Hive ${letter}`)), {
    writer: { ...MODEL, maxParts: 2 },
  });
  await world.run();
  expect(await world.names()).toEqual(["book (part 2 of 2).md"]);
  expect(world.writes().map(({ prompt }) => prompt.includes("Several articles"))).toEqual([true, false]);
});

test("a division that comes to one part is asked for as an article", async () => {
  const world = await siteWithBook();
  const all = { subject: "All", ranges: [{ from: 1, to: 99 }] };
  world.model.reply = (request) =>
    request.prompt.includes("Several articles") ? divisionReply(request, { parts: [all, all] }) : undefined;
  expect(await world.run()).toBe("[posted] spring");
  expect(await world.keys("done/")).toEqual(["book.md"]);
});

test("each part has the date, the brief, its own pictures and its context", async () => {
  const noise = { type: "gaussian", mean: 128, sigma: 30 };
  const photo = await sharp({ create: { width: 400, height: 300, channels: 3, noise } })
    .jpeg()
    .toBuffer();
  const chapters = handbook(["Spring", "Summer"], { Spring: "Wear a veil.", Summer: "![A swarm](img/swarm.jpg)" });
  const world = await siteWithBook(`---\ndate: 2025-04-01\n---\n${chapters}`);
  await world.drop("img/swarm.jpg", photo);
  await world.drop("book.md.brief.txt", "For beginners.");
  world.model.reply = (request) => (world.writes().length === 1 ? divisionReply(request, {}, [2]) : undefined);
  await world.run();
  await world.nextDay();

  const [, first, second] = world.writes();
  expect([first, second].map(({ pictures }) => pictures.size)).toEqual([0, 1]);
  expect(second.data.pictures[0].description).toBe("A swarm");
  expect(second.passages.slice(0, 3).map(({ text }) => text)).toEqual(["Wear a veil.", "* * *", "## Summer"]);
  for (const { prompt } of [first, second]) expect(prompt).toMatch(/For beginners[\s\S]*dated 2025-04-01/);
  expect(await world.keys("inbox/")).toEqual([]);
});

test("a client whom only one part shows to be one stays out of the others", async () => {
  const extras = { Spring: "Harbour Dental is our client.", Summer: "We moved the hives of Harbour Dental." };
  const world = await siteWithBook(handbook(["Summer", "Spring"], extras));
  const withheld = [{ name: "Harbour Dental", isPerson: false }];
  world.model.reply = (request) => (world.writes().length === 1 ? divisionReply(request, { withheld }) : undefined);
  await world.run();
  expect(world.writes()[1].data.neverUse).toEqual(["Harbour Dental"]);
  expect(await world.publicText()).not.toContain("Harbour Dental");
});

test("a release holds for the parts, until one is edited", async () => {
  const world = await siteWithBook(handbook(["Spring", "Summer"], { Spring: "CONFIDENTIAL", Summer: "CONFIDENTIAL" }));
  await world.run();
  await release(world.platform, "book.md");
  expect(await world.run()).toBe("[posted] spring");
  const [key] = await world.queue();
  await world.write({ [key]: `${await world.text(key)}\nMore.\n` });
  expect(await world.nextDay()).toBe("[skipped] unusable source");
});

test("the owner can delete and reorder parts, and the original is not used again without a release", async () => {
  const world = await siteWithBook(handbook(["Spring", "Summer", "Autumn", "Winter"]));
  await world.run();
  const [second, , fourth] = await world.queue();
  await world.write({
    "inbox/next/winter.md": await world.text(fourth),
    "inbox/again.md": await world.text("done/book.md"),
  });
  await world.remove(second, fourth);
  expect([await world.nextDay(), await world.nextDay(), await world.nextDay()]).toEqual([
    "[posted] winter",
    "[posted] autumn",
    expect.stringMatching(/^\[skipped\]/),
  ]);
  expect(await world.text("set-aside/again.md.reason.txt")).toMatch(/split/);
});

test("an original can be used again, whole, by the way that the manual gives", async () => {
  const world = await siteWithBook();
  await world.run();
  await world.remove(...(await world.queue()), "done/book.md");
  await world.write({ "set-aside/book.md": BOOK });
  world.change({ writer: { ...MODEL, maxParts: 1 } });
  await expect(release(world.platform, "book.md")).rejects.toThrow("book (part 1 of 3).md");
  expect(await release(world.platform, "book.md")).toMatchObject({ isRepeat: true });
  expect(await world.nextDay()).toBe("[posted] spring-2");
});

test("a source that is changed while it is divided gives no parts of its earlier text", async () => {
  const world = await siteWithBook();
  world.model.reply = async (request) => {
    if (world.writes().length === 1) await world.drop("book.md", note("Rewritten"));
    return reshapingReply(request);
  };
  expect(await world.run()).toBe("[posted] rewritten");
  expect([await world.keys("inbox/"), await world.keys("done/")]).toEqual([[], ["book.md"]]);
});

test("a dry run makes no files", async () => {
  const world = await siteWithBook();
  expect(await world.run({ dryRun: true })).toBe("[skipped] dry run");
  expect([world.writes().length, await world.keys("inbox/")]).toEqual([1, ["book.md"]]);
});

test("whatever a model answers, each passage is in exactly one of few enough parts", () => {
  const number = fc.integer({ min: -2, max: 45 });
  const part = fc.record({
    subject: fc.constant("S"),
    ranges: fc.array(fc.record({ from: number, to: number }), { maxLength: 3 }),
    context: fc.array(number),
  });
  const passages = fc.array(
    fc.nat(700).map((length) => "a".repeat(length + 1)),
    { minLength: 1, maxLength: 40, size: "max" },
  );
  fc.assert(
    fc.property(
      fc.array(part, { minLength: 2 }),
      passages,
      fc.integer({ min: 2, max: 9 }),
      (reply, texts, maxParts) => {
        const parts = divisionFrom(reply, texts, maxParts);
        expect(parts.flatMap((each) => each.passages).sort((a, b) => a - b)).toEqual(
          texts.map((_, index) => index + 1),
        );
        expect(parts.length).toBeLessThanOrEqual(maxParts);
        for (const { passages: own, context } of parts) {
          expect(context.filter((each) => own.includes(each) || !texts[each - 1])).toEqual([]);
        }
      },
    ),
  );
});
