import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withoutComments } from "../../functions/content/comments.js";
import { en } from "../../functions/content/desk-words/en.js";
import { deskLanguageOf } from "../../functions/content/desk-words/index.js";
import { withoutNeedlessEscapes } from "../../functions/content/editable-markdown.js";
import { renderMarkdown } from "../../functions/content/markdown.js";
import { sentenceMarkdown } from "../../functions/content/sentence-markdown.js";
import { wordsFor } from "../../functions/content/words.js";
import { signedIn, withReviewPage } from "../support/desk.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

async function withDraft(home, settings = {}, extra = "") {
  const world = withReviewPage(await startWorld(home, { writer: MODEL, review: "first-week", ...settings }));
  await world.drop("Alder.md", note("Alder", extra));
  await world.run();
  return { world, page: await world.open() };
}

const failAt = (name) => (step, call) => (step === name ? Promise.reject(new Error("The disk is away.")) : call());

describe.each(HOMES)("on %s seams", (home) => {
  test("an approval that was taken back does not return with its source, and the edit is kept", async () => {
    const { world, page } = await withDraft(home);
    const desk = await signedIn(world);
    const paused = await desk.press("Pause publishing");
    await page.press("Approve", { title: "My alders" });
    const reasons = await (await (await desk.go("queue")).follow("Alder")).press("Set it aside");
    const [kept] = await world.keys("evidence/replaced/");
    expect(await world.text(`evidence/replaced/${kept}`)).toContain("My alders");

    await (await reasons.follow("Alder")).press("Release it");
    await paused.press("Resume");
    expect(await world.run()).toMatch(/review/);
    expect(await world.keys("posts/")).toEqual([]);
    expect((await (await world.open()).press("Approve")).heading).toBe("Published");
  });

  test("the link tells the truth each time: failed, published with its address and day, and retracted", async () => {
    const { world, page } = await withDraft(home);
    world.around = failAt("Deploy");
    await page.press("Approve", { title: "Alders in March" });
    const failed = await world.open();
    expect(failed.text).toMatch(/approval is kept.*The run failed.*The disk is away/);
    expect(failed.text).not.toContain("being published");

    world.around = (_step, call) => call();
    await failed.press("Try now");
    world.advance();
    for (const published of [await world.open(), await page.press("Approve", { title: "Alders in March" })]) {
      expect([published.statusCode, published.heading]).toEqual([200, "Published"]);
      expect(published.text).toMatch(/post of Mon, March 1, 2027.*\/posts\/alders-in-march\/.*Decisions so far: 1/);
    }
    const other = await page.press("Approve", { title: "A second thought" });
    expect([other.statusCode, other.text]).toEqual([409, expect.stringMatching(/was not used.*A second thought/)]);
    await (await (await signedIn(world)).go("post?slug=alders-in-march")).press("Take it down");
    expect((await world.open()).heading).toBe("Taken down");
  });

  test("Try it again writes the next draft at once, and a double tap rejects only the first", async () => {
    const { world, page } = await withDraft(home);
    const first = world.link();
    for (let tap = 0; tap < 2; tap++) {
      const { statusCode, text } = await page.press("Reject and add", { reason: "tone", source: "retry" });
      expect([statusCode, text]).toEqual([
        200,
        expect.stringMatching(/^Rejected.*Keep the tone plain.*gets a new article/),
      ]);
    }
    expect(world.model.requests).toHaveLength(4);
    expect(world.link()).not.toBe(first);
    expect((await page.press("Approve")).statusCode).toBe(409);
    expect((await (await world.open()).press("Approve")).heading).toBe("Published");
    expect((await world.open(first)).heading).toBe("Rejected");
  });
});

test("an approval names its day if today is taken, and says so if its source then changes", async () => {
  const { world, page } = await withDraft("local", { schedule: { cron: "40 7 * * MON,THU" } });
  await world.platform.files.put("posts/2027-03-01-mine.md", "# Mine\n\nBy hand.\n");
  expect((await page.press("Approve", { title: "My alders" })).text).toContain("goes out on Thu, March 4, 2027");
  await world.drop("Alder.md", note("Alder", "Changed."));
  const dropped = await world.open();
  expect([dropped.heading, dropped.text]).toEqual(["Not published", expect.stringContaining("evidence/replaced/")]);
});

test("an approval says so while publishing is paused, and when no run could be started", async () => {
  const { world, page } = await withDraft("local");
  const { executions } = world.platform;
  world.platform.executions = {
    state: (id) => executions.state(id),
    start: () => Promise.reject(new Error("Throttled")),
  };
  const { heading, text } = await page.press("Approve");
  expect([heading, text]).toEqual(["Approved", expect.stringContaining("No run has seen to it yet")]);
  await (await signedIn(world)).press("Pause publishing");
  expect((await world.open()).text).toContain("first run after you resume");
});

test("a message that cannot be sent stops neither the seventh approval nor its post, and goes out later", async () => {
  const { world, page } = await withDraft("local");
  await world.platform.files.put("evidence/review.json", JSON.stringify({ format: 1, decided: [..."abcdef"] }));
  const { messages } = world.platform;
  world.platform.messages = { send: () => Promise.reject(new Error("The webhook answered 500.")) };
  const { heading, text } = await page.press("Approve");
  expect([heading, text]).toEqual(["Published", expect.stringContaining("Review has ended")]);
  world.platform.messages = messages;
  await world.watchdog();
  await world.watchdog();
  expect(world.subjects().filter((subject) => subject === "Publishing is now automatic")).toHaveLength(1);
});

test("nor does the notice of a lost approval stop the day's post", async () => {
  const { world, page } = await withDraft("local");
  await world.platform.files.put("evidence/review.json", JSON.stringify({ format: 1, decided: [], ended_by: "a" }));
  await world.platform.files.put("posts/2027-03-01-mine.md", "# Mine\n\nBy hand.\n");
  await page.press("Approve");
  await world.drop("Alder.md", note("Birch"));
  world.advance();
  const { messages } = world.platform;
  world.platform.messages = { send: () => Promise.reject(new Error("The webhook answered 500.")) };
  expect(await world.run()).toBe("[posted] birch");
  world.platform.messages = messages;
  await world.run();
  expect(world.subjects()).toContain("An approved article was not published");
});

test("the editor shows no needless escape, and an untouched one is no edit", async () => {
  const { world, page } = await withDraft("local", {}, "It is in plan_final [v2] for box #3.");
  const { body } = page.fields("Approve");
  expect(body).toContain("It is in plan_final [v2] for box #3.");
  await page.press("Approve", { body: `${body.replaceAll("\n", "\r\n")}\r\n` });
  expect(JSON.parse(await world.text("evidence/posts/alder.json")).review.edited).toBe(false);
});

test("a privacy finding names its field and its line, and a changed source gives the edit back", async () => {
  const { world, page } = await withDraft("local");
  const typed = { tags: "bees, me@harbour.test", body: "One.\r\n\r\nTwo.\r\n\r\nAsk you@harbour.test today." };
  expect((await page.press("Approve", typed)).text).toMatch(/In the tagsbees, •••.*In line 5 of the textAsk ••• today/);
  await world.drop("Alder.md", note("Alder", "Changed."));
  const late = () => page.press("Approve", { body: "My long edit." });
  expect((await late()).text).toMatch(/is void.*My long edit\./);
  await world.run();
  expect((await late()).text).toMatch(/no longer works.*My long edit\./);
  expect(await world.keys("posts/")).toEqual([]);
});

test("the desk opens the draft too, and its page cannot approve a later text", async () => {
  const { world } = await withDraft("local");
  const page = await (await signedIn(world)).follow("A draft awaits your review: Alder");
  await page.press("Reject and add", { reason: "other", words: "Shorter.", source: "retry" });
  expect((await page.press("Approve")).statusCode).toBe(409);
  expect((await (await (await page.go("./")).follow("A draft awaits")).press("Approve")).heading).toBe("Published");
});

test.each(["de", "fa"])("on a site in %s, so are the request, the page and the rule", async (language) => {
  const { words } = deskLanguageOf(language);
  const { world, page } = await withDraft("local", {
    site: { title: "Notes", language },
    writer: { model: "verbatim" },
  });
  const { subject, body } = world.messages.find((message) => message.body.includes("/review/"));
  expect(`${subject} ${body}`).not.toMatch(/awaits|Nothing is|link works|terminal:/);
  expect(body).toMatch(/\sdawnpost review approve alder --dir \S+$/);
  expect(page.text).not.toMatch(/Approve|Reject|Decide|Draft/);
  await page.press(words.rejectNow, { reason: "tone" });
  expect(await world.text("rules.md")).toBe(`- ${words.toneRule}\n`);
});

test.each(["de", "es", "fa", "fr", "ru"])(
  "%s has the theme's and the desk's words, with the same values",
  (language) => {
    const valuesIn = (phrase) => phrase.match(/\{\w+\}/g)?.sort();
    const { words, tag } = deskLanguageOf(language);
    expect([tag, wordsFor(language) === wordsFor("en")]).toEqual([language, false]);
    for (const [name, phrase] of Object.entries(en)) expect(valuesIn(words[name]), name).toEqual(valuesIn(phrase));
  },
);

test("whatever a sentence holds, the editor's text renders as the article does", () => {
  const rendered = (markdown) => renderMarkdown(withoutComments(markdown), "", { link: (to) => to, image: (to) => to });
  const piece = fc.constantFrom(..."*_`[]()<>|~#!\\{}%-+ .\n", "plan", "1", "&amp;", "<!--", "-->", "http://a.example");
  const sentence = fc
    .array(piece, { maxLength: 12 })
    .map((pieces) => sentenceMarkdown({ text: pieces.join(""), cites: [] }));
  fc.assert(
    fc.property(fc.array(sentence, { maxLength: 4 }), fc.constantFrom(" ", "\n\n"), (sentences, between) => {
      const markdown = sentences.join(between);
      expect(rendered(withoutNeedlessEscapes(markdown))).toBe(rendered(markdown));
    }),
    { numRuns: 500 },
  );
});
