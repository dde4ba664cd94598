import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { relatedTo, tagsFor } from "../../functions/content/related.js";
import { styleSampleOf } from "../../functions/content/style-sample.js";
import { siteContextFor } from "../../functions/pipeline/site-context.js";
import { openTarget } from "../../functions/targets/open.js";
import { BUILD, ownPost, siteWith } from "../owner/support.js";

const SOURCE = `We treated the hives against varroa with oxalic acid in December, when the colonies have no brood.
That is the time at which the mites are all on the bees, and there is nothing else that we would have done about them.`;
const PROSE = "I walked down the row before breakfast, and listened at each door as my mother used to do.";

const card = (title, description = "", tags = []) => ({ title, description, tags });
const titlesRelatedTo = (text, cards) => relatedTo(text, cards).map(({ title }) => title);

async function contextOf(world, source = SOURCE) {
  const target = await openTarget(world.platform);
  const { posts } = await target.survey();
  const reads = vi.spyOn(world.platform.files, "get");
  const context = await siteContextFor(target, posts, source, "en");
  return { ...context, reads: reads.mock.calls.length };
}

test("the writer learns only of what readers can see, with two reads", async () => {
  const about = (title, fields, date?) => ownPost(title, { fields, date, body: `${title}. ${PROSE}` });
  const world = await siteWith("local", {
    "posts/a.md": about("Counting varroa mites", "tags: [varroa]", "2027-01-01"),
    "posts/b.md": about("Pruning pears", "tags: [orchard]", "2027-01-02"),
    "posts/c.md": about("Grafting plums", "tags: [Orchard]", "2027-01-03"),
    "posts/d.md": about("Picking quinces", "ai: reviewed"),
    "posts/e.md": about("SECRET varroa mites", "tags: [SECRET]\ndraft: true"),
    "posts/f.md": about("SECRET varroa mites", "tags: [SECRET]", "2028-01-01"),
    "posts/private/g.md": about("SECRET varroa mites", "tags: [SECRET]"),
  });
  expect(await contextOf(world)).toEqual({
    tagsInUse: ["varroa", "Orchard"],
    styleSample: [`Grafting plums. ${PROSE}`, `Pruning pears. ${PROSE}`],
    earlierPosts: [{ title: "Counting varroa mites", description: expect.any(String), address: "a.md" }],
    reads: 2,
  });
});

test.each(["posts/mites (1) #2 & 50%|.md", "posts/2026/клещи/index.md"])("a new post can link to %s", async (key) => {
  const world = await siteWith("local", { [key]: ownPost("Varroa mites", { fields: "slug: mites" }) });
  const [{ address }] = (await contextOf(world)).earlierPosts;
  await world.write({ "posts/new.md": ownPost("New", { body: `| See |\n| - |\n| [this](${address}) |` }) });
  await world.run(BUILD);
  expect(await world.page("posts/new/index.html")).toContain('<td><a href="/posts/mites/">this</a>');
});

test("on a small site, common words make no post related", () => {
  const cards = [
    card("What we would have done about the roof", "There is nothing that keeps the rain out of the barn like slate."),
    card("The time of the plums", "When they are ripe, and which ones to pick."),
    card("Oxalic acid, step by step", "How to trickle it in winter.", ["varroa"]),
  ];
  expect(titlesRelatedTo(SOURCE, cards)).toEqual(["Oxalic acid, step by step"]);
});

test.each([
  ["Осенью мы обработали ульи щавелевой кислотой против клеща.", "Щавелевая кислота для пчёл", "Обрезка груши осенью"],
  ["今年の冬は蜜蜂の巣箱を断熱しました。越冬の準備です。", "蜜蜂の越冬について", "梨の剪定をしました"],
  ["我们在冬天给蜂箱做了保温，帮助蜜蜂越冬。", "蜜蜂越冬指南", "我们怎样修剪梨树"],
  ["کندوها را برای زمستان با اسید اگزالیک درمان کردیم.", "درمان با اسید اگزالیک", "هرس درختان گلابی برای بهار"],
])("finds the related post in any script (%#)", (text, related, other) => {
  expect(titlesRelatedTo(text, [card(other), card(related)])).toEqual([related]);
});

test("words that most posts have make none related", () => {
  const cards = Array.from({ length: 30 }, (_, week) => card(`Hives and colonies ${week}`, "", ["bees"]));
  expect(titlesRelatedTo(SOURCE, [...cards, card("Varroa in the hives")])).toEqual(["Varroa in the hives"]);
});

test("of many tags, the most used and those in the source are offered", () => {
  const cards = Array.from({ length: 100 }, (_, index) => card("A", "", [`tag${index}x`, "diary"]));
  const tags = tagsFor(SOURCE, [...cards, card("B", "", ["oxalic acid", "formic acid"])]);
  expect([tags.length, ...tags.slice(0, 2)]).toEqual([40, "oxalic acid", "diary"]);
  expect(tags).not.toContain("formic acid");
});

test("a style sample is short, and holds only prose that readers see", () => {
  const notProse = fc.constantFrom(
    ...["<!-- SECRET\n\nSECRET -->", "%%SECRET%%", "%% open\n\nSECRET", "<div hidden>\n\nSECRET\n\n</div>"],
    ...["{% if false %}\n\nSECRET", "```\nSECRET\n```", "## SECRET", "![SECRET](a.png)\n*SECRET*", "[//]: # (SECRET)"],
  );
  const bodies = fc.tuple(fc.array(fc.constant(PROSE), { minLength: 1 }), notProse);
  fc.assert(
    fc.property(bodies, ([prose, other]) => {
      const sample = styleSampleOf(ownPost("A", { body: [...prose, other, PROSE].join("\n\n") }));
      expect(sample).toMatch(/^I walked.{0,590}\.$/s);
      expect(sample).not.toContain("SECRET");
    }),
    { seed: 15 },
  );
});
