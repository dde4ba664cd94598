import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { DAY } from "../../functions/platform/time.js";
import { addRule, asRule, readRules } from "../../functions/writing/rules.js";
import { withReviewPage } from "../support/desk.js";
import { scratch } from "../support/scratch.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

const reviewing = async (home, overrides = {}) =>
  withReviewPage(await startWorld(home, { writer: MODEL, review: "first-week", ...overrides }));

describe.each(HOMES)("review on %s seams", (home) => {
  test("a held draft is private, holds no lock, and is never approved by silence or by opening its link", async () => {
    const world = await reviewing(home);
    for (const name of ["Alder.md", "Birch.md"]) await world.drop(name);
    expect(await world.run()).toBe("[skipped] awaiting review");
    expect((await world.platform.ledger.get("jobs", "publish")).value.holders).toEqual([]);
    const draft = await world.text(`drafts/${await world.keys("drafts/")}`);
    expect((await world.open()).body).toContain("all 4 hives");
    await world.open(world.link(), undefined, "HEAD");
    await world.run();
    world.advance();
    expect(await world.run()).toBe("[skipped] awaiting review");
    expect(await world.text(`drafts/${await world.keys("drafts/")}`)).toBe(draft);
    expect(await world.publicText()).not.toMatch(/alder|hives/i);
    expect(world.subjects().filter((subject) => subject.includes("review"))).toEqual([
      "A draft awaits your review: Alder",
      "Reminder: a draft awaits your review: Alder",
    ]);
    const key = await world.platform.parameters.get("secrets/review-key");
    expect(JSON.stringify([world.logs, world.history, world.messages])).not.toContain(key);
    expect(JSON.stringify([world.logs, world.history])).not.toContain(world.link().slice(-32));
  });

  test("approval publishes at once under the day of approval, and repeating it is harmless", async () => {
    const world = await reviewing(home);
    for (const name of ["Alder.md", "Birch.md"]) await world.drop(name);
    await world.run();
    world.advance();
    const answers = await Promise.all([world.post({ action: "approve" }), world.post({ action: "approve" })]);
    expect(answers.map(({ statusCode }) => statusCode)).toContain(200);
    await world.idle();
    await world.post({ action: "approve" });
    expect(await world.keys("posts/")).toEqual(["2027-03-02-alder.md"]);
    expect(await world.text("posts/2027-03-02-alder.md")).toContain("ai: reviewed");
    expect(JSON.parse(await world.text("evidence/review.json")).decided).toHaveLength(1);
    expect(world.model.requests).toHaveLength(2);
  });
});

test("with today taken, an approved draft waits for the next free day, and can no longer be rejected", async () => {
  const world = await reviewing("local");
  await world.drop("Alder.md");
  await world.run();
  await world.platform.files.put("posts/2027-03-01-mine.md", "# Mine\n\nBy hand.\n");
  await world.post({ action: "approve" });
  expect(await world.keys("posts/")).toHaveLength(1);
  expect((await world.post({ action: "reject", reason: "tone" })).statusCode).toBe(409);
  await world.drop("next/Birch.md");
  world.advance();
  expect(await world.run()).toBe("[posted] alder");
});

test("a wrong, expired or outdated link shows nothing and does nothing", async () => {
  const world = await reviewing("local");
  await world.drop("Alder.md");
  await world.run();
  const link = world.link();
  async function expectDead(url) {
    for (const form of [undefined, { action: "approve" }]) {
      const { statusCode, body } = await world.open(url, form);
      expect([statusCode, /alder|hives/i.test(body)]).toEqual([404, false]);
    }
  }
  const token = link.split("/").at(-1);
  for (const index of [0, 17, token.length - 1]) {
    await expectDead(
      link.replace(token, `${token.slice(0, index)}${token[index] === "2" ? "3" : "2"}${token.slice(index + 1)}`),
    );
  }
  await expectDead(new URL("/review/", link).href);
  world.advance(7 * DAY + 1000);
  await expectDead(link);
  world.advance(-DAY);
  await world.post({ action: "reject", reason: "tone", source: "retry" });
  await world.idle();
  // It goes on telling what became of its draft.
  expect((await world.open(link)).body).not.toMatch(/alder|hives/i);
  await world.open(link, { action: "approve" });
  await world.drop("Alder.md", note("Alder", "Changed since."));
  await expectDead(world.link());
  expect(await world.keys("posts/")).toEqual([]);
  expect(await world.run()).toBe("[skipped] awaiting review");
  expect((await world.open()).body).toContain("Changed since.");
});

test("an edit is screened and stays text, and a refused one comes back in the form", async () => {
  const world = await reviewing("local");
  await world.drop("Alder.md");
  await world.run();
  const edit = {
    action: "approve",
    title: 'My "own" <title>',
    description: "Short.",
    body: "</textarea><script>x</script>\r\n\r\nMail me@harbour.test",
  };
  const refused = await world.post(edit);
  expect(refused.statusCode).toBe(422);
  expect(refused.body).toContain("&lt;/textarea&gt;&lt;script&gt;");
  await world.post({ ...edit, body: "<script>x</script>\r\n\r\nAll mine." });
  expect(await world.page("posts/my-own-title/index.html")).toMatch(/&lt;script&gt;x[\s\S]*All mine\./);
  expect(JSON.parse(await world.text("evidence/posts/my-own-title.json")).review.edited).toBe(true);
});

test.each([
  ["first-week", "aaaaaaa", "posted"],
  ["first-week", "aaaaaar", "skipped"],
  ["first-week", "aaaaaarra", "posted"],
  ["always", "aaaaaaaa", "skipped"],
])("with review: %s, after the decisions %s the next draft is %s", async (policy, decisions, next) => {
  const world = await reviewing("local", { review: policy, writer: { model: "verbatim" } });
  for (const [day, decision] of [...decisions].entries()) {
    await world.drop(`note ${day}.md`);
    expect(await world.run()).toBe("[skipped] awaiting review");
    await world.post(
      decision === "a" ? { action: "approve" } : { action: "reject", reason: "other", words: `Rule ${day}` },
    );
    world.advance();
  }
  await world.drop("last.md");
  expect(await world.run()).toMatch(`[${next}]`);
  expect(world.subjects().filter((subject) => subject === "Publishing is now automatic")).toHaveLength(
    Number(next === "posted"),
  );
});

test("whatever the owner types becomes exactly one rule, once", async () => {
  const files = new FolderFiles(scratch(), {});
  const pieces = fc.constantFrom("<!--", "-->", "# ", "- ", "1. ", "\n", "\r\n", " ", "word", "é", "*");
  await fc.assert(
    fc.asyncProperty(fc.array(pieces), async (typed) => {
      const rule = asRule(typed.join(""));
      fc.pre(rule !== "");
      await files.put("rules.md", "# Rules\r\n<!-- note -->\r\n* First");
      await addRule(files, rule);
      await addRule(files, rule);
      expect(await readRules(files)).toEqual(["First", rule]);
    }),
  );
});
