import { parseSettings } from "../../../functions/platform/settings.js";
import { startSite } from "../../faults/site.js";
import { defaultReply, thinReply } from "../../support/model-server.js";
import { MODEL } from "../../support/world.js";

// Each text that the owner writes holds a mark of its own, such as mark17z. The checks follow the marks, and ask the
// product nothing.

export const MARK = /mark\d+z/;
export const markIn = (text) => MARK.exec(text ?? "")?.[0];

export const marksIn = (text) => text.match(new RegExp(MARK, "g")) ?? [];

const FOLDERS = ["inbox/", "done/", "set-aside/", "drafts/", "posts/", "evidence/"];

/** A site, and all that the checks have to remember of what happened to it. */
export async function startStory(home, below) {
  const site = await startSite(home, { writer: MODEL });
  const { world } = site;
  let counter = 0;
  const story = {
    home,
    site,
    world,
    below,
    oneOf: (items) => items[below(items.length)],
    next: () => ++counter,
    newMark: () => `mark${++counter}z`,
    /** Every stored text, by key. */
    async files() {
      const files = await site.content.read(FOLDERS);
      return new Map([...files].map(([key, { text }]) => [key, text]));
    },
    pages: async () => new Map([...(await site.public.read())].map(([path, { text }]) => [path, text])),
    put: (key, text) => world.platform.files.put(key, text),
    remove: (...keys) => world.platform.files.remove(keys),
    setZone(timeZone) {
      const { settings } = world.platform;
      world.platform.settings = parseSettings({ ...settings, schedule: { ...settings.schedule, timeZone } });
    },

    /** Marks that must never be public: those of copies, and of sources that were withdrawn before their claim. */
    forbidden: new Set(),
    /** Slugs whose retraction the owner has asked for. */
    retracted: new Set(),
    /** For each slug that a run has published: its date, and its source's marks. */
    posted: new Map(),
    /** By key, what the owner would put back to mend a file. */
    lastGood: new Map(),
    /** Broken files that the owner has heard of, and that have stayed broken. */
    toldBroken: new Set(),
    backup: undefined,
    /** True from a crash or a restore until a run has finished. Until then the site may lag behind. */
    isUnsettled: false,
    isModelBad: false,
    /** Sources that were set aside as thin since the model went bad. */
    blamed: 0,
    /** The marks of the sources that a bad model has been asked about. */
    spared: new Set(),
    /** What the owner does while the model is next called. */
    meanwhile: undefined,
    /** The marks of the sources that the writer was asked about in this step. */
    written: [],
  };

  const throughFaults = world.model.reply;
  world.model.reply = async (request) => {
    const reply = await throughFaults(request);
    const mark = markIn(JSON.stringify(request.data.note ?? request.passages));
    if (request.kind === "write") story.written.push(mark);
    const act = story.meanwhile;
    story.meanwhile = undefined;
    await act?.(mark);
    if (reply) return reply;
    return story.isModelBad && request.kind !== "judge" ? thinReply() : defaultReply(request);
  };
  return story;
}

/** posts/moved/2027-03-01-s4.md and its placeholder both give s4. Undefined for a copy, or a bundle's other files. */
export const slugOf = (key) => /[/.-]([so]\d+(?:-\d+)?)(?:\/index)?\.md(?:\.icloud)?$/.exec(key)?.[1];

export function stateOf(key, text) {
  if (key.endsWith(".icloud") || !text.startsWith("---\n") || text.includes("[unclosed")) return "unusable";
  return text.includes("private: true") ? "private" : "good";
}

/** The files in posts/ that stand for a post. */
export const postsIn = (files) =>
  [...files].flatMap(([key, text]) =>
    key.startsWith("posts/") && slugOf(key) ? [{ key, text, slug: slugOf(key), state: stateOf(key, text) }] : [],
  );

export const sourcesIn = (files, folder = "inbox/") =>
  [...files].flatMap(([key, text]) => (key.startsWith(folder) && key.endsWith(".md") ? [{ key, text }] : []));

export const liveSlugsIn = (pages) =>
  new Set([...pages.keys()].flatMap((path) => /^posts\/([^/]+)\/index.html$/.exec(path)?.[1] ?? []));
