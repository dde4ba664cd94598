import sharp from "sharp";
import { requestCorrection } from "../../functions/actions/correct.js";
import { approve, reject } from "../../functions/actions/decide.js";
import { requestRetraction } from "../../functions/actions/retract.js";
import { HOUR } from "../../functions/platform/time.js";
import { listDrafts } from "../../functions/records/draft-store.js";
import { handbook, shortNote } from "../support/reshaping.js";
import { MODEL } from "../support/world.js";
import { SECRET } from "./promises.js";
import { STUBBORN, TEMPTING } from "./site.js";

const PICTURE = await sharp({ create: { width: 200, height: 200, channels: 3, background: "green" } })
  .extend({ left: 100, background: "white" })
  .png()
  .toBuffer();

const WITH_PICTURE = `${STUBBORN}\n\n![](data:image/png;base64,${PICTURE.toString("base64")})\n`;

const heldDraft = async ({ world }, slug) =>
  (await listDrafts(world.platform.files)).find((draft) => draft.slug === slug);

const isLive = async ({ world }, slug) =>
  (await world.page("index.html"))?.includes(`posts/${slug}/`) && (await world.keys("done/")).includes(`${slug}.md`);

const isGone = async ({ world }, slug) =>
  !(await world.publicText()).includes(`posts/${slug}/`) &&
  (await world.keys("evidence/retracted/")).filter((name) => name.endsWith(".md")).length === 1 &&
  !(await world.keys("posts/")).some((name) => name.endsWith(`-${slug}.md`));

/** A live site, so that there are links to break. */
export async function addOldPost(site) {
  await site.world.platform.files.put("posts/2026-02-01-old.md", "---\ntitle: old\ntags: [notes]\n---\nBy hand.\n");
  await site.run({ errand: "build" });
}

export async function dropPrivate(site, title) {
  site.memory.unusable.add(title);
  await site.drop(title, `\n\n${SECRET}\n`);
}

/** Two sources, so that a second post on one date has something to be made of. */
async function dropTwo(site, extra = "") {
  await site.drop("b", extra);
  await site.drop("c");
}

async function holdOne(site) {
  await dropTwo(site);
  site.memory.withheld = new Set(["b", "c"]);
  await site.scheduled();
  site.world.advance(HOUR);
}

async function postOne(site, extra = "") {
  await dropTwo(site, extra);
  await site.scheduled();
  site.world.advance(HOUR);
}

export async function retract(site, slug) {
  await requestRetraction(site.world.platform, slug);
  return site.run({ errand: "amend" });
}

const hasRequest = async ({ world }) => (await world.keys("drafts/amendments/")).length > 0;

/**
 * `act` is what goes wrong, by default the morning's run. `isDone` says whether its work is complete. An owner's
 * command that fails before it is `recorded` has changed nothing, so the owner gives it again. A scenario shares
 * most of its effects with the one that it is `like`.
 */
export const SCENARIOS = {
  "a post": { settings: { writer: MODEL }, prepare: dropTwo, isDone: (site) => isLive(site, "b") },
  "the first post": { like: "a post", isFirst: true, prepare: dropTwo, isDone: (site) => isLive(site, "b") },
  "a set-aside, then a post": {
    like: "a post",
    async prepare(site) {
      await dropPrivate(site, "a");
      await dropTwo(site);
    },
    isDone: async (site) => (await isLive(site, "b")) && (await site.world.keys("set-aside/")).length === 2,
  },
  "a repair round": {
    like: "a post",
    settings: { writer: MODEL },
    prepare: (site) => dropTwo(site, TEMPTING),
    isDone: (site) => isLive(site, "b"),
  },
  "a post with a picture, less a sentence": {
    like: "a post",
    settings: { writer: MODEL },
    prepare: (site) => dropTwo(site, WITH_PICTURE),
    isDone: async (site) =>
      (await isLive(site, "b")) && (await site.world.page("posts/b/index.html")).includes('alt="A hive"'),
  },
  "a split": {
    like: "a post",
    settings: { writer: MODEL },
    prepare: (site) => site.dropToReshape("book.md", handbook(["b", "c", "d"])),
    isDone: async ({ world }) => (await world.text("done/book.md")) && (await world.text("done/book (part 1 of 3).md")),
  },
  "a join": {
    like: "a post",
    settings: { writer: MODEL },
    async prepare(site) {
      await site.dropToReshape("a.md", shortNote("a", "printers"));
      await site.scheduled();
      site.nextMorning();
      await site.dropToReshape("b.md", shortNote("b", "printers"));
      await site.dropToReshape("c.md", shortNote("c", "printers"));
      await site.drop("d");
    },
    isDone: async ({ world }) =>
      (await world.text("done/b (3 notes).md")) && (await world.keys("set-aside/")).length === 0,
  },
  "holding for review": {
    like: "a post",
    settings: { writer: MODEL, review: "always" },
    async prepare(site) {
      await dropTwo(site);
      site.memory.withheld = new Set(["b", "c"]);
    },
    isDone: async ({ world }) => world.subjects().some((subject) => subject.endsWith("awaits your review: b")),
  },
  "an approval": {
    like: "a post",
    settings: { writer: MODEL, review: "first-week" },
    prepare: holdOne,
    async act(site) {
      site.memory.withheld.delete("b");
      await site.follow(await approve(site.world.platform, await heldDraft(site, "b")));
    },
    recorded: async (site) => (await heldDraft(site, "b"))?.stage !== "held",
    isDone: async (site) =>
      (await isLive(site, "b")) && JSON.parse(await site.world.text("evidence/review.json")).decided.length === 1,
  },
  "a rejection": {
    settings: { review: "first-week" },
    prepare: holdOne,
    async act(site) {
      site.memory.unusable.add("b");
      await reject(site.world.platform, await heldDraft(site, "b"), "No puns.", false);
    },
    recorded: async (site) => (await heldDraft(site, "b"))?.stage !== "held",
    isDone: async ({ world }) =>
      (await world.text("rules.md")) === "- No puns.\n" && (await world.keys("set-aside/")).includes("b.md"),
  },
  "a correction": {
    prepare: postOne,
    async act(site) {
      await requestCorrection(site.world.platform, "b", "It was 5 hives.", "We have 5 hives.");
      await site.run({ errand: "amend" });
    },
    recorded: async (site) =>
      (await hasRequest(site)) || (await site.world.text(`posts/${site.firstDay}-b.md`)).includes("5 hives"),
    isDone: async ({ world }) => {
      const page = await world.page("posts/b/index.html");
      return page.includes("We have 5 hives.") && page.split("It was 5 hives.").length === 2;
    },
  },
  "a retraction": {
    prepare: postOne,
    act: (site) => retract(site, "b"),
    recorded: async (site) => (await hasRequest(site)) || isGone(site, "b"),
    isDone: (site) => isGone(site, "b"),
  },
  "a retraction of a post with a picture": {
    like: "a retraction",
    settings: { writer: MODEL },
    prepare: (site) => postOne(site, WITH_PICTURE),
    act: (site) => retract(site, "b"),
    recorded: async (site) => (await hasRequest(site)) || isGone(site, "b"),
    isDone: async (site) => (await isGone(site, "b")) && !/[\da-f]{16}\.png/.test(await site.world.publicText()),
  },
  "a retraction of a post that cannot be verified": {
    like: "a retraction",
    async prepare(site) {
      site.memory.frozen = true;
      await postOne(site);
      site.memory.frozen = false;
      site.memory.unusable.add("b");
      site.memory.posts.set("b", { date: site.firstDay, abandoned: true });
    },
    act: (site) => retract(site, "b"),
    recorded: async (site) => (await hasRequest(site)) || isGone(site, "b"),
    isDone: async (site) => (await isGone(site, "b")) && (await site.world.keys("set-aside/")).includes("b.md"),
  },
};
