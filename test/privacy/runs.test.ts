import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { requestCorrection } from "../../functions/actions/correct.js";
import { withReviewPage } from "../support/desk.js";
import * as model from "../support/model-server.js";
import { withoutHighlighting } from "../support/readable.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

// The sources and the replies are model-written, and every name in them is a placeholder.
const fixture = (name) => readFileSync(`test/fixtures/sources/${name}`);
const told = (world) => JSON.stringify([world.logs, world.history, world.messages]);
const kinds = (world) => world.model.requests.map(({ kind }) => kind);

const WITHHELD = [
  { name: "Example Bakery Ltd", isPerson: false },
  { name: "Ruth Example", isPerson: true },
  { name: "Jo Sample", isPerson: true },
];
const cited = (text) => ({ text, cites: [3] });
const paragraph = (text) => ({ kind: "paragraph", sentences: [cited(text)] });
const LESSON = "Give each member of staff a mailbox password of their own.";
const ILLNESS = "Our technician is off sick with depression.";

/** A discreet article about the briefing, with fields replaced. */
const lesson = (request, changes = {}) =>
  model.articleReply(request, {
    withheld: WITHHELD,
    title: cited("Stop sharing passwords"),
    description: cited("What a shop can do first."),
    blocks: [paragraph(LESSON)],
    ...changes,
  });

async function briefed(home, reply, overrides = {}) {
  const world = withReviewPage(await startWorld(home, { writer: MODEL, ...overrides }));
  world.model.reply = (request) => (request.passages[0].text.includes("Briefing") ? reply(request) : undefined);
  await world.drop("a.md", fixture("client-briefing.md"));
  await world.drop("b.md", note("Good"));
  return world;
}

const writing = (changes) => (request) => (request.kind === "judge" ? undefined : lesson(request, changes));
const telling = (request) =>
  request.kind === "judge"
    ? model.disclosingReply(request, "depression")
    : lesson(request, { blocks: [paragraph(LESSON), paragraph(ILLNESS)] });

describe("withheld names", () => {
  test.each([
    ["text", { blocks: [paragraph("Ms Example’s staff share a password.")] }],
    ["title", { title: cited("What EXAMPLE BAKERY learned") }],
    ["description", { description: cited("Jo Sámple saw it.") }],
    ["tags", { tags: ["sample"] }],
  ])("one in the %s is never published, though the judge misses it", async (_place, changes) => {
    const world = await briefed("local", writing(changes));
    expect(await world.run()).toBe("[posted] good");
    expect(await world.publicText()).not.toMatch(/example|s[aá]mple/i);
    expect(await world.text("set-aside/a.md.reason.txt")).toMatch(/•••.*\n.*withheld name/);
    expect(told(world)).not.toMatch(/example|s[aá]mple/i);
  });

  test("the repair is shown the line, and cannot get a name through by no longer listing it", async () => {
    const named = { blocks: [paragraph("Ruth Example's staff share a password.")] };
    const world = await briefed("local", (request) =>
      writing(request.kind === "repair" ? { ...named, withheld: [] } : named)(request),
    );
    expect(await world.run()).toBe("[posted] good");
    expect(world.model.requests[2].prompt).toContain(`"sentence":"•••'s staff share a password."`);
  });

  test("a discreet article is published, and neither an edit nor a correction brings a name back", async () => {
    const world = await briefed("local", writing(), { review: "always" });
    await world.run();
    const edit = await world.post({ action: "approve", title: "Passwords", body: "Ask Ms Example." });
    expect([edit.statusCode, edit.body.includes("withheld name")]).toEqual([422, true]);
    await world.post({ action: "approve" });
    expect(await world.publicText()).toContain(LESSON);
    await expect(requestCorrection(world.platform, "stop-sharing-passwords", "Jo Sample says so.")).rejects.toThrow(
      /withheld name/,
    );
  });

  test("a reply that does not say what it withheld, or a verdict silent on privacy, publishes nothing", async () => {
    const silentJudge = (request) =>
      request.kind === "judge"
        ? model.verdictReply(request, { verdicts: request.items.map(({ id }) => ({ id, supported: true })) })
        : lesson(request);
    for (const reply of [writing({ withheld: undefined }), silentJudge]) {
      const world = await briefed("local", reply);
      expect(await world.run()).toMatch(/^\[failed\] .*malformed/);
    }
  });
});

test("both models hear who may be named, and see no phone number or unrelated entry of privacy.never", async () => {
  const world = await startWorld("local", {
    writer: MODEL,
    site: { title: "Field Notes", author: "The Keeper" },
    privacy: { public: ["Example Honey", "+49 30 1234567"], never: ["Project Alder", "Project Birch"] },
  });
  await world.drop("a.md", note("Bees", "Project Alder is on 030 1234567, ۰۹۱۲ ۳۴۵ ۶۷۸۹ or 98765 43210."));
  await world.run();
  const [write, judge] = world.model.requests.map(({ prompt }) => prompt);
  for (const prompt of [write, judge]) {
    expect(prompt).toMatch(/"mayBeNamed":\["Field Notes","The Keeper","Example Honey"/);
    expect(prompt).toContain("030 1234567");
    expect(prompt).not.toMatch(/۳۴۵|43210|Birch/);
  }
  expect(write).toContain('"neverUse":["Project Alder"]');
});

test.each([
  ["the text", "a.md", note("Bees", "We thank MUESTER.")],
  ["a link", "a.md", note("Bees", "See [this](https://harbour.test/team/jorg-muster).")],
  ["a picture's name", "a.md", note("Bees", "![A hive](/photos/Müster_1.jpg)")],
  ["a title made from the file's name", "Müster's bees.md", note("").slice(3)],
])("privacy.never holds for verbatim, in %s", async (_place, name, text) => {
  const world = await startWorld("local", { privacy: { never: ["Jörg Müster"] } });
  await world.drop(name, text);
  expect(await world.run()).toBe("[skipped] unusable source");
  expect(await world.text(`set-aside/${name}.reason.txt`)).toContain("privacy.never");
});

describe.each(HOMES)("the judge's doubts, on %s seams", (home) => {
  test("a finding goes to repair", async () => {
    const world = await briefed(home, (request) => (request.kind === "repair" ? lesson(request) : telling(request)));
    expect(await world.run()).toBe("[posted] stop-sharing-passwords");
    expect(world.model.requests[2].prompt).toContain("It may disclose something private. An illness.");
    expect(await world.publicText()).not.toContain("depression");
  });

  test("with no review due, one that remains sets the source aside, the owner is told, and the run goes on", async () => {
    const world = await briefed(home, telling);
    expect(await world.run()).toBe("[posted] good");
    expect(await world.text("set-aside/a.md.reason.txt")).toContain(`"${ILLNESS}"\n  It may disclose`);
    expect(world.subjects()).toContain("1 source set aside");
    expect(told(world) + (await world.publicText())).not.toMatch(/depression|illness/i);
  });

  test("while review is due, it is on the review page and in no message", async () => {
    const world = await briefed(home, telling, { review: "first-week" });
    expect(await world.run()).toBe("[skipped] awaiting review");
    expect((await world.open()).text).toMatch(/Check this before you approve.*depression.It may disclose/);
    expect((await world.cli("review", "list")).stdout).toContain(`Doubt: "${ILLNESS}"`);
    expect(told(world)).not.toMatch(/depression|illness|sharing/i);
    await world.post({ action: "approve", title: "Passwords", body: LESSON });
    expect(await world.page("posts/passwords/index.html")).toContain(LESSON);
  });

  test("turning review off does not publish a draft that waits with one", async () => {
    const world = await briefed(home, telling, { review: "first-week" });
    await world.run();
    world.platform.settings.review = "never";
    expect(await world.run()).toBe("[posted] good");
    expect(await world.keys("set-aside/")).toContain("a.md");
  });

  test("a release publishes the very article that was doubted, and pays for no other", async () => {
    const world = await briefed(home, telling);
    await world.run();
    expect((await world.cli("release", "a.md")).stdout).toMatch(/next in line, unchanged/);
    world.advance();
    world.model.requests.length = 0;
    expect(await world.run({ dryRun: true })).toBe("[skipped] dry run");
    const [copy] = await world.keys(".dawnpost/dry-runs/");
    expect(await world.text(`.dawnpost/dry-runs/${copy}`)).toContain(ILLNESS);
    expect(await world.run()).toBe("[posted] stop-sharing-passwords");
    expect([kinds(world), await world.keys("done/")]).toEqual([[], ["a.md", "b.md"]]);
  });
});

test("a doubted tag can be edited out in review", async () => {
  const tagging = (request) =>
    request.kind === "judge" ? telling(request) : lesson(request, { tags: ["depression"] });
  const world = await briefed("local", tagging, { review: "always" });
  await world.run();
  expect((await world.open()).body).toMatch(/name="tags"[^>]* value="depression"/);
  await world.post({ action: "approve", title: "Passwords", body: LESSON, tags: "mail, shops" });
  expect(await world.page("tags/shops/index.html")).toContain("Passwords");
  expect(await world.publicText()).not.toContain("depression");
});

test("a refusal counts although it has no reason, and an article beside it", async () => {
  const world = await briefed("local", writing({ private: true, reason: null }));
  expect(await world.run()).toBe("[posted] good");
});

test("the writer can refuse a source as private, until its owner releases it", async () => {
  const world = await startWorld("local", { writer: MODEL });
  world.model.reply = ({ kind, prompt }) =>
    kind === "write" && !prompt.includes("cleared it for publication")
      ? model.jsonReply({ thin: false, private: true, reason: "It says non pubblicare." })
      : undefined;
  await world.drop("a.md", note("Bees", "Non pubblicare."));
  expect(await world.run()).toBe("[skipped] unusable source");
  expect(await world.text("set-aside/a.md.reason.txt")).toContain("non pubblicare");
  expect(told(world)).not.toContain("pubblicare");
  await world.cli("release", "a.md");
  expect(await world.run()).toBe("[posted] bees");
});

describe.each(HOMES)("sources, on %s seams", (home) => {
  test("marked ones reach no model, and only their reasons quote them", async () => {
    const world = await startWorld(home, { writer: MODEL });
    const marked = {
      "record.md": [fixture("off-the-record.md"), "Off the record, and please do not publish this"],
      "flag.md": [`---\npublish: false\n---\n${note("Flag")}`, "publish: false"],
      "Confidential/filed.md": [note("Filed"), "Confidential"],
      "env.md": [note("Env", "\n\nDB_PASS=Tr0ub4dor\n\n"), "DB_PASS=•••"],
      "pin.md": [note("Pin", "\n\nThe PIN is 4711.\n\n"), "The PIN is •••."],
    };
    for (const [name, [text]] of Object.entries(marked)) await world.drop(name, text);
    expect(await world.run()).toBe("[skipped] unusable source");
    expect(kinds(world)).toEqual([]);
    for (const [name, [, quote]] of Object.entries(marked)) {
      expect(await world.text(`set-aside/${name.split("/").at(-1)}.reason.txt`)).toContain(`\n\n"${quote}`);
    }
    expect(told(world)).not.toMatch(/off the record|publish: false|DB_PASS|Tr0ub4dor|PIN is/i);
  });

  test.each([
    ["disclaimer.txt", "file server"],
    ["disclaimer-after-signature.eml", "file server"],
    ["ssh-command.md", "rsync -av ./site/ deploy@backup.example.com:/srv/site/"],
    ["placeholder-password.md", "POSTGRES_PASSWORD: changeme123"],
  ])("%s is published", async (name, text) => {
    const world = await startWorld(home);
    await world.drop(name, fixture(name));
    expect(await world.run()).toMatch(/^\[posted\]/);
    expect(withoutHighlighting(await world.publicText())).toContain(text);
    expect(await world.publicText()).not.toMatch(/confidential/i);
  });
});

test("draft: true is material for a model, and a doubt for verbatim", async () => {
  const lines = [];
  for (const overrides of [{ writer: MODEL }, {}, { review: "always" }]) {
    const world = withReviewPage(await startWorld("local", overrides));
    await world.drop("a.md", `---\ndraft: true\n---\n${note("Bees")}`);
    lines.push(await world.run());
    if (overrides.review) expect((await world.open()).body).toContain("may not be finished");
  }
  expect(lines).toEqual(["[posted] bees", "[skipped] unusable source", "[skipped] awaiting review"]);
});
