import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { requestCorrection } from "../../functions/actions/correct.js";
import { approve, listHeldDrafts } from "../../functions/actions/decide.js";
import { withCorrection } from "../../functions/content/post.js";
import { descriptionFollowing, isTakenFrom, leftOverIn } from "../../functions/content/stale-summary.js";
import { saveAmendment } from "../../functions/records/amendment.js";
import { wordingOf } from "../../functions/records/draft-text.js";
import { published as publicFilesOf } from "../site/support.js";
import { HOMES, MODEL, note } from "../support/world.js";
import { BUILD, ownPost, siteWith } from "./support.js";

const KEY = "posts/alder.md";
const ALDER = ownPost("Alder", { body: "It holds 8 kg of nuts." });
const keptTexts = async (site) => Object.values(await site.takeAway("evidence/replaced/"));

describe.each(HOMES)("on %s seams", (home) => {
  test("every text that a correction replaces is kept", async () => {
    const site = await siteWith(home, { [KEY]: ALDER });
    await site.correct("alder", "It is 9.", "It holds 9 kg of nuts.");
    const second = await site.text(KEY);
    await site.write({ [KEY]: second.replace("9 kg", "10 kg") });
    await site.correct("alder", "It is 10.");
    expect(await keptTexts(site)).toEqual(expect.arrayContaining([ALDER, "It holds 9 kg of nuts."]));
  });

  test("a correction that is tried again leaves later edits alone", async () => {
    const site = await siteWith(home, { [KEY]: ALDER });
    site.around = (step, call) => (step === "Deploy" ? Promise.reject(new Error("Down.")) : call());
    expect(await site.correct("alder", "It is 9.", "It holds 9 kg of nuts.")).toMatch(/^\[failed\]/);
    site.around = (_step, call) => call();
    await site.write({ [KEY]: `${await site.text(KEY)}\n\nA later thought.` });
    await site.run();
    expect(await site.page("posts/alder/index.html")).toMatch(/It is 9[\s\S]*9 kg[\s\S]*A later thought/);
    expect(await site.keys("drafts/")).toEqual([]);
  });

  test("a correction that an edit has overtaken is kept and not applied, and the owner is told", async () => {
    const site = await siteWith(home, { [KEY]: ALDER });
    await requestCorrection(site.platform, "alder", "It is 9.", "It holds 9 kg of nuts.");
    const edited = ALDER.replace("date", "private: true\ndate");
    await site.write({ [KEY]: edited });
    expect(await site.run()).toBe("[skipped] no source");
    expect([await site.text(KEY), await site.live()]).toEqual([edited, []]);
    expect(await keptTexts(site)).toEqual([expect.stringContaining("9 kg")]);
    expect(site.heard()).toContain("A correction was not carried out");
  });

  test("an approved edit whose source changes is kept, and the owner is told", async () => {
    const site = await siteWith(home, {}, { review: "always" });
    await site.drop("a.md");
    await site.run();
    await site.write({ "posts/mine.md": ownPost("Mine", { date: "2027-03-01" }) });
    const [draft] = await listHeldDrafts(site.platform);
    const edit = { ...wordingOf(draft), body: "My own words." };
    expect(await site.ended(await approve(site.platform, draft, edit))).toBe("[skipped] already posted");
    site.heard();
    await site.drop("a.md", note("a", "One more thing."));
    await site.run();
    expect(site.messages[0].body).toMatch(/a\.md has been changed[\s\S]*evidence\/replaced\/a\./);
    expect(await keptTexts(site)).toEqual([expect.stringContaining("My own words.")]);
  });
});

test("an approved edit that a new privacy setting refuses is kept", async () => {
  const site = await siteWith("local", {}, { review: "always" });
  await site.drop("a.md");
  await site.run();
  await site.write({ "posts/mine.md": ownPost("Mine", { date: "2027-03-01" }) });
  const [draft] = await listHeldDrafts(site.platform);
  await site.ended(await approve(site.platform, draft, { ...wordingOf(draft), body: "My own words." }));
  site.change({ privacy: { never: ["words"] } });
  site.advance();
  expect(await site.run()).toBe("[skipped] unusable source");
  expect(await keptTexts(site)).toEqual([expect.stringContaining("My own words.")]);
});

test("a backup that undoes a correction is pointed out, and the corrected text is at hand", async () => {
  const site = await siteWith("local", { [KEY]: ALDER });
  await site.correct("alder", "It is 9.", "It holds 9 kg of nuts.");
  const corrected = await site.text(KEY);
  await site.write({ [KEY]: ALDER });
  for (const _ of [1, 2]) await site.run();
  expect(site.heard()).toEqual(["1 post live without a correction that you made"]);
  expect(await site.text("evidence/corrected/alder.1.md")).toBe(corrected);
});

test("a stale description is pointed out although a run has published the edit already", async () => {
  const fields = "description: A crop of 8 kg.";
  const site = await siteWith("local", { [KEY]: ownPost("Alder", { fields, body: "It holds 18 kg." }) });
  await expect(site.correct("alder", "More.")).rejects.toThrow('The description still says "8 kg"');
});

test("an error in the corrected text is not blamed on the post's file", async () => {
  const site = await siteWith("local", { [KEY]: ALDER });
  await expect(site.correct("alder", "Oh.", "---\ntitle: A\n---\nText.")).rejects.toThrow(
    /^The corrected post, line 1/,
  );
});

const NOT_LIVE = { future: { date: "2027-04-01" }, expired: { fields: "expiryDate: 2027-02-15" } };

test.each(Object.keys(NOT_LIVE))("a post that is %s is edited, not corrected", async (kind) => {
  const text = ownPost("Alder", NOT_LIVE[kind]);
  const site = await siteWith("local", { [KEY]: text });
  await expect(site.correct("alder", "A typo.")).rejects.toThrow(/not on the site.*Just edit/);

  // The first release took such a request, applied it, and then failed every run.
  const corrected = withCorrection(text, { date: "2027-02-28", note: "A typo." });
  await saveAmendment(site.platform.files, { kind: "correct", slug: "alder", date: "", key: KEY, text: corrected });
  await site.write({ [KEY]: `${corrected}A later thought.` });
  await site.drop("a.md");
  expect(await site.run()).toBe("[posted] a");
  expect([await site.text(KEY), await site.keys("drafts/")]).toEqual([`${corrected}A later thought.`, []]);
});

test.each(["", " \r\n", "\ufeff", ownPost("Alder", { body: "" }), ownPost("Alder", { body: "<!-- later -->" })])(
  "a correction to %j is refused",
  async (edited) => {
    const site = await siteWith("local", { [KEY]: ALDER });
    await expect(site.correct("alder", "Oops.", edited)).rejects.toThrow("has no text");
    expect(await site.text(KEY)).toBe(ALDER);
  },
);

describe("a description that was made from the text", () => {
  const SOURCE = note("Hives").replace("all 4 hives had stores", "each hive had 8 kg of stores");
  const POST = "posts/2027-03-01-hives.md";
  const SOURCES = {
    verbatim: [SOURCE, {}],
    "verbatim, below a greeting": [SOURCE.replace("\n\n", "\n\nDear all,\n\n"), {}],
    "a model that repeats a sentence": [SOURCE, { writer: MODEL }],
  };
  const inBody = (text) => text.replace(/(\n---\n[\s\S]*)8 kg/, "$118 kg");

  async function published(name) {
    const [source, settings] = SOURCES[name];
    const site = await siteWith("local", {}, settings);
    await site.drop("hives.md", source);
    await site.run();
    return site;
  }

  test.each(Object.keys(SOURCES))("by %s follows a correction, from a file or in place", async (name) => {
    for (const isInPlace of [true, false]) {
      const site = await published(name);
      const edited = inBody(await site.text(POST));
      if (isInPlace) await site.write({ [POST]: edited });
      expect(await site.correct("hives", "More.", isInPlace ? undefined : edited)).toBe("[corrected] hives");
      expect(await site.publicText()).not.toContain(" 8 kg");
      expect((await publicFilesOf(site.platform))["search/2026.bin"]).toContain("each hive had 18 kg");
    }
  });

  test("follows a plain edit", async () => {
    const site = await published("verbatim");
    await site.write({ [POST]: inBody(await site.text(POST)) });
    await site.run(BUILD);
    expect(await site.publicText()).not.toContain(" 8 kg");
  });

  test("follows an edit in review", async () => {
    const site = await siteWith("local", {}, { review: "always", writer: MODEL });
    await site.drop("hives.md", SOURCE);
    await site.run();
    const [draft] = await listHeldDrafts(site.platform);
    const wording = wordingOf(draft);
    await site.ended(await approve(site.platform, draft, { ...wording, body: wording.body.replace("8 kg", "18 kg") }));
    expect((await publicFilesOf(site.platform))["search/2026.bin"]).toContain("each hive had 18 kg");
  });
});

test("a description or a title that still holds what was corrected is pointed out first", async () => {
  const body = "It holds 8 kg of nuts, on 8 branches.";
  const fields = "description: A crop of 8 kg.";
  const site = await siteWith("local", { [KEY]: ownPost("Alder", { fields, body }) });
  const mended = body.replace("8 kg", "18 kg");
  await expect(site.correct("alder", "More.", mended)).rejects.toThrow('The description still says "8 kg"');
  await expect(site.correct("alder", "More.", ownPost("All 8 kg", { body: mended }))).rejects.toThrow("The title");
  expect(await site.keys("drafts/")).toEqual([]);

  await site.correct("alder", "More.", mended, { description: "A crop of 18 kg." });
  expect(await site.page("index.html")).toContain("A crop of 18 kg.");
  expect(await site.correct("alder", "Vaguer.", "It holds nuts.", { asIs: true })).toBe("[corrected] alder");
});

test("whichever figure of an opening is changed, the old description is seen as stale and the new one is not", () => {
  const figures = fc.uniqueArray(fc.integer({ min: 1, max: 999 }), { minLength: 3, maxLength: 3 });
  const sentence = fc.constantFrom("We had # hives and # kg.", "У нас # ульев и **#** кг.", "有#个蜂箱和#公斤。");
  fc.assert(
    fc.property(sentence, figures, fc.boolean(), (pattern, [first, second, mended], isFirst) => {
      const bodyOf = (a, b) => `Hello.\n\n${pattern.replace("#", a).replace("#", b)}\n\nBye.`;
      const before = bodyOf(first, second);
      const after = isFirst ? bodyOf(mended, second) : bodyOf(first, mended);
      const description = before.split("\n\n")[1].replaceAll("*", "");
      expect([isTakenFrom(description, before), isTakenFrom(description, after)]).toEqual([true, false]);
      expect(leftOverIn(description, before, after)).not.toEqual([]);
      expect(leftOverIn(descriptionFollowing(description, after), before, after)).toEqual([]);
      expect(descriptionFollowing(description, after)).toContain(String(mended));
    }),
  );
});
