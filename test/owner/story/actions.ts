import { execFileSync } from "node:child_process";
import { requestCorrection } from "../../../functions/actions/correct.js";
import { requestRetraction } from "../../../functions/actions/retract.js";
import { addDays, DAY, HOUR } from "../../../functions/platform/time.js";
import { today } from "../../../functions/platform/today.js";
import { SECRET } from "../../faults/promises.js";
import { handbook, shortNote } from "../../support/reshaping.js";
import { scratch } from "../../support/scratch.js";
import { note } from "../../support/world.js";
import { ownPost } from "../support.js";
import { liveSlugsIn, MARK, markIn, postsIn, sourcesIn } from "./story.js";

// Each action gets the story and the stored files. It returns false if there is nothing to do it to. One that starts a
// run returns what the checks need to know of that run.

const MORE = `We also weighed each hive from the back, and wrote the result on its roof with a wax pencil. The lightest
one got a block of fondant above the feed hole, and the mouse guards came off all of them before the first warm day.`;

const ZONES = ["UTC", "Pacific/Kiritimati", "Pacific/Honolulu", "Europe/Berlin"];

/** An action on one of the files that `candidates` finds. */
const onOneOf = (candidates, act) => async (story, files) => {
  const found = candidates(files);
  return found.length > 0 && ((await act(story, story.oneOf(found), files)) ?? true);
};
const goodPosts = (files) => postsIn(files).filter(({ state }) => state === "good");
const withNewMark = (story, text) => text.replaceAll(new RegExp(MARK, "g"), story.newMark);
const nameOf = (key) => key.split("/").at(-1);

const SOURCE_CHANGES = {
  edit: (story, { key, text }) => story.put(key, withNewMark(story, text)),
  delete: (story, { key }) => story.remove(key),
  mark: (story, { key, text }) => story.put(key, `${SECRET}\n\n${withNewMark(story, text)}`),
  async rename(story, { key, text }) {
    await story.put(`inbox/renamed ${story.next()}.md`, text);
    await story.remove(key);
  },
};

const INBOX = {
  async add(story) {
    const title = `s${story.next()}`;
    await story.put(`inbox/${title}.md`, note(title, `It is ${story.newMark()}. ${MORE}`));
  },
  async addHandbook(story) {
    const titles = [`s${story.next()}`, `s${story.next()}`];
    const marks = Object.fromEntries(titles.map((title) => [title, `It is ${story.newMark()}.`]));
    await story.put(`inbox/book ${story.next()}.md`, handbook(titles, marks));
  },
  async addJotting(story) {
    const title = `s${story.next()}`;
    await story.put(
      `inbox/${title}.md`,
      `${shortNote(title, story.oneOf(["printers", "bees"]))}\nIt is ${story.newMark()}.\n`,
    );
  },
  changeSource: onOneOf(sourcesIn, (story, source) => story.oneOf(Object.values(SOURCE_CHANGES))(story, source)),
  copySource: onOneOf(
    (files) => [...sourcesIn(files), ...sourcesIn(files, "done/")],
    (story, { text }) => story.put(`inbox/notes (conflicted copy ${story.next()}).md`, text),
  ),
};

const POSTS = {
  async writePost(story) {
    const slug = `o${story.next()}`;
    const date = addDays(today(story.world.platform), story.oneOf([-30, -20, -10, 1, 2]));
    const isBundle = story.below(3) === 0;
    await story.put(`posts/${slug}${isBundle ? "/index" : ""}.md`, ownPost(slug, { date, body: story.newMark() }));
    if (!isBundle) return;
    const mark = story.newMark();
    story.forbidden.add(mark);
    await story.put(`posts/${slug}/rough.md`, ownPost("Rough", { body: mark }));
  },
  editPost: onOneOf(goodPosts, (story, { key, text }) => story.put(key, withNewMark(story, text))),
  hidePost: onOneOf(goodPosts, (story, { key, text }) => {
    story.lastGood.set(key, text);
    return story.put(key, text.replace("---\n", "---\nprivate: true\n"));
  }),
  deletePost: onOneOf(postsIn, (story, { key, slug }, files) =>
    story.remove(key, ...[...files.keys()].filter((other) => other.includes(`posts/${slug}/`))),
  ),
  movePost: onOneOf(
    (files) => goodPosts(files).filter(({ key }) => !key.includes("/index")),
    async (story, { key, text }) => {
      await story.put(`posts/folder${story.next()}/${nameOf(key)}`, text);
      await story.remove(key);
    },
  ),
  conflictCopy: onOneOf(goodPosts, (story, { key, text }) => {
    const copy = withNewMark(story, text);
    story.forbidden.add(markIn(copy));
    const ending = story.oneOf([`.sync-conflict-20270301-${story.next()}`, ` (conflicted copy ${story.next()})`]);
    return story.put(key.replace(/\.md$/, `${ending}.md`), copy);
  }),
  breakPost: onOneOf(goodPosts, (story, { key, text }) => {
    story.lastGood.set(key, text);
    return story.put(key, story.oneOf(["", text.replace("title: ", "title: [unclosed ")]));
  }),
  addBroken: (story) => story.put(`posts/Untitled ${story.next()}.md`, ""),
  evictPost: onOneOf(goodPosts, async (story, { key, text }) => {
    story.lastGood.set(key, text);
    await story.put(key.replace(/[^/]+$/, ".$&.icloud"), "placeholder");
    await story.remove(key);
  }),
  async mend(story, files) {
    await story.remove(...[...files.keys()].filter((key) => key.includes("Untitled")));
    for (const { key, state } of postsIn(files)) {
      const real = key.replace(/\/\.([^/]+)\.icloud$/, "/$1");
      if (state === "good" || !story.lastGood.has(real)) continue;
      await story.put(real, story.lastGood.get(real));
      if (real !== key) await story.remove(key);
    }
  },
  movePostsAway: (story, files) => story.remove(...[...files.keys()].filter((key) => key.startsWith("posts/"))),
};

const layOver = (from, to) => execFileSync("cp", ["-a", `${from}/.`, to]);

/** The backup is refreshed in place, so it also holds whatever has been deleted since an earlier one. */
const BACKUPS = {
  backUp(story, files) {
    story.backup ??= { dir: scratch(), files: new Map() };
    for (const [key, text] of files) story.backup.files.set(key, text);
    if (story.home === "local") layOver(story.world.dir, story.backup.dir);
  },
  async restorePosts(story) {
    if (!story.backup) return false;
    for (const [key, text] of story.backup.files) if (key.startsWith("posts/")) await story.put(key, text);
  },
  async restoreAll(story) {
    if (!story.backup) return false;
    story.isUnsettled = true;
    if (story.home === "local") layOver(story.backup.dir, story.world.dir);
    else for (const [key, text] of story.backup.files) await story.put(key, text);
  },
};

const SURROUNDINGS = {
  nextDay: ({ world }) => world.advance(DAY),
  changeZone: (story) => story.setZone(story.oneOf(ZONES)),
  changeClock: (story) => story.world.advance(story.oneOf([-3 * DAY, -9 * HOUR, 3 * DAY])),
  swapModel(story) {
    story.isModelBad = !story.isModelBad && story.below(2) === 0;
    if (!story.isModelBad) story.blamed = 0;
  },
};

async function amend(story, request) {
  try {
    await request();
  } catch (error) {
    if (error.name === "UsageError") return false;
    throw error;
  }
  return { line: await story.site.run({ errand: "amend" }), isErrand: true };
}

const RUNS = {
  run: async (story) => ({ line: await story.site.run() }),
  async runAndDie(story) {
    const { tap } = story.site;
    tap.arm("die", story.below(50));
    const line = await story.site.run().catch(() => "[failed]");
    await story.world.idle();
    tap.disarm();
    return { line, hasDied: tap.hit !== undefined };
  },
  async runAndChangeSource(story) {
    const changed = [];
    story.meanwhile = async (mark) => {
      const [kind, change] = story.oneOf(Object.entries(SOURCE_CHANGES));
      const sources = sourcesIn(await story.files()).filter(({ text }) => text.includes(mark));
      for (const source of sources) await change(story, source);
      if (kind !== "rename") changed.push(...sources.map(({ text }) => text));
    };
    const line = await story.site.run();
    story.meanwhile = undefined;
    return { line, changed, isDisturbed: true };
  },
  async build(story) {
    const prune = story.below(2) === 0;
    const line = await story.site.run({ errand: "build", prune, audit: story.home === "local" });
    return { line, isErrand: true, isBuild: true, prune };
  },
  correct: onOneOf(goodPosts, (story, { slug }) =>
    amend(story, () => {
      const body = `Now it is ${story.newMark()}.`;
      return requestCorrection(story.world.platform, slug, `Note ${story.next()}.`, body, { asIs: true });
    }),
  ),
  async retract(story) {
    const slug = story.oneOf([...liveSlugsIn(await story.pages()), undefined]);
    if (!slug || story.retracted.has(slug)) return false;
    const run = await amend(story, () => requestRetraction(story.world.platform, slug));
    if (!run && !story.isUnsettled) return { line: `[failed] ${slug} is live, and could not be retracted` };
    if (run) story.retracted.add(slug);
    return run;
  },
};

export const ACTIONS = { ...INBOX, ...POSTS, ...BACKUPS, ...SURROUNDINGS, ...RUNS };

const OFTEN = {
  add: 5,
  addHandbook: 2,
  addJotting: 3,
  run: 9,
  nextDay: 8,
  writePost: 2,
  mend: 2,
  runAndDie: 2,
  runAndChangeSource: 2,
  backUp: 2,
};

/** Each action's name, as often as it should be drawn. */
export const DECK = Object.keys(ACTIONS).flatMap((name) => Array(OFTEN[name] ?? 1).fill(name));
