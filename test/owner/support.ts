import { requestCorrection } from "../../functions/actions/correct.js";
import { requestRetraction } from "../../functions/actions/retract.js";
import { parseSettings } from "../../functions/platform/settings.js";
import { startWorld } from "../support/world.js";

export const AMEND = { errand: "amend" };
export const BUILD = { errand: "build" };

export const ownPost = (title, { date = "2027-02-01", fields = "", body = `All about ${title}.` } = {}) =>
  `---\ntitle: ${title}\ndate: ${date}\n${fields}${fields && "\n"}---\n\n${body}\n`;

/** A world with the owner's own `files` live, and with what an owner does to a site. */
export async function siteWith(home, files = {}, settings = {}) {
  const world = await startWorld(home, settings);
  const store = world.platform.files;
  const owner = {
    async write(contents) {
      for (const [key, text] of Object.entries(contents)) await store.put(key, text);
    },
    remove: (...keys) => store.remove(keys),
    /** Takes a folder away, and gives what it held. */
    async takeAway(folder) {
      const keys = (await world.keys(folder)).map((key) => folder + key);
      const contents = Object.fromEntries(await Promise.all(keys.map(async (key) => [key, await world.text(key)])));
      await store.remove(keys);
      return contents;
    },
    async retract(slug) {
      await requestRetraction(world.platform, slug);
      return world.run(AMEND);
    },
    async correct(slug, ...request) {
      await requestCorrection(world.platform, slug, ...request);
      return world.run(AMEND);
    },
    change(changes) {
      world.platform.settings = parseSettings({ ...world.platform.settings, ...changes });
    },
    /** The slugs of the posts that have a page. */
    async live() {
      const paths = await world.keys("posts/", world.platform.publicFiles);
      return paths.flatMap((path) => /^([^/]+)\/index.html$/.exec(path)?.[1] ?? []);
    },
    /** The subjects of the messages since the last call, less those about the stock of material. */
    heard: () =>
      world.messages
        .splice(0)
        .map(({ subject }) => subject.replace(/^\[.*?\] /, ""))
        .filter((subject) => !subject.includes("inbox")),
  };
  await owner.write(files);
  await world.run(BUILD);
  return Object.assign(world, owner);
}
