import { revisionOf, showsRevision } from "../../functions/content/post.js";
import { contextFor } from "../../functions/jobs/handlers.js";
import { watchAll } from "../../functions/jobs/watchdog.js";
import { RunLogger } from "../../functions/platform/log.js";
import { DAY, iso, MINUTE } from "../../functions/platform/time.js";
import { serve } from "../support/http.js";
import {
  articleReply,
  faithfulArticle,
  INVENTED_SENTENCE,
  inventedFigureReply,
  seeingReply,
} from "../support/model-server.js";
import { reshapingReply } from "../support/reshaping.js";
import { note, startWorld } from "../support/world.js";
import { injector } from "./inject.js";

/** A source with this sentence gets an article with an invented figure, until it is repaired. */
export const TEMPTING = "The open day was busy.";

/** A source with this sentence gets its first picture, and an invented figure that the repair does not mend. */
export const STUBBORN = "The open day was very busy.";

function stubbornReply(request) {
  if (request.kind === "judge") return seeingReply(request);
  const added = [
    { kind: "picture", ref: 1, sentences: [{ text: "A hive" }] },
    { kind: "paragraph", sentences: [{ text: INVENTED_SENTENCE, cites: [1] }] },
  ];
  return articleReply(request, { blocks: [...faithfulArticle(request).blocks, ...added] });
}

/** Reads a store's folders, and fetches only what has changed. */
function reader(files, all = [""]) {
  const known = new Map();
  async function read(folders = all) {
    const entries = (await Promise.all(folders.map((folder) => files.list(folder)))).flat();
    for (const { key, version } of entries) {
      if (known.get(key)?.version === version) continue;
      known.set(key, { version, text: Buffer.from((await files.get(key)).body).toString() });
    }
    return new Map(entries.map(({ key }) => [key, known.get(key)]));
  }
  return { files, read };
}

/** A world that can be made to fail, and that remembers what the promises are checked against. */
export async function startSite(home, settings = {}, clock = { start: "2027-03-01T07:30:00Z" }) {
  // On AWS it keeps each page until the next invalidation, as CloudFront may.
  const cdn = await serve(async ({ url }) => {
    const { memory } = site;
    if (memory.frozen) return [200, "<h1>An old page</h1>"];
    const picture = url.includes("/pictures/") && (await world.platform.publicFiles.get(url.slice(1)));
    if (picture) return [200, picture.body];
    const page = memory.cdn.get(url) ?? (await world.page(`${url.slice(1)}index.html`));
    if (world.aws) memory.cdn.set(url, page);
    const slug = url.split("/")[2];
    for (const [key, { text }] of page ? await site.content.read(["posts/"]) : []) {
      if (key.slice(17) === `${slug}.md` && showsRevision(page, revisionOf(text))) memory.verified.add(slug);
    }
    return page ? [200, page] : [404, ""];
  });
  const verify = { publicUrl: true, timeoutSeconds: 1 };
  const world = await startWorld(home, { site: { title: "Notes", url: cdn.url }, verify, ...settings }, clock);
  if (world.aws) world.aws.invalidations.add = () => site.memory.cdn.clear();

  function answer(request) {
    site.memory.paid.push(`${request.kind} ${/\w+/.exec(request.passages[0]?.text)}`);
    if (request.prompt.includes(STUBBORN)) return stubbornReply(request);
    const tempted = request.kind === "write" && request.prompt.includes(TEMPTING);
    return tempted ? inventedFigureReply(request) : reshapingReply(request);
  }

  const site = {
    world,
    url: `${cdn.url}/`,
    firstDay: iso(world.now()).slice(0, 10),
    content: reader(
      world.platform.files,
      home === "local" ? ["inbox/", "drafts/", "posts/", "done/", "set-aside/"] : undefined,
    ),
    public: reader(world.platform.publicFiles),
    tap: injector(world, answer),
    memory: {
      /** By name. Each source's title and slug are its name without the extension. */
      sources: new Map(),
      /** By name, the texts that are to be split or joined. */
      toReshape: new Map(),
      /** The titles that may be set aside, and those that must not be public. */
      unusable: new Set(),
      withheld: new Set(),
      /** The slugs whose stored revision the site's URL has returned. */
      verified: new Set(),
      /** Every post that was ever stored, with its date. */
      posts: new Map(),
      /** Outcome lines, and paid model calls such as "judge a". */
      lines: [],
      paid: [],
      /** For each call whose result was seen saved, how many calls had been paid by then. */
      saved: new Map(),
      frozen: false,
      cdn: new Map(),
    },
    async drop(title, extra = "") {
      site.memory.sources.set(`${title}.md`, note(title, extra));
      await world.drop(`${title}.md`, note(title, extra));
    },
    async dropToReshape(name, text) {
      site.memory.toReshape.set(name, text);
      await world.drop(name, text);
    },
    async follow(execution) {
      const line = await world.ended(execution);
      site.memory.lines.push(line);
      return line;
    },
    run: async (input = {}) => site.follow(await world.start(input)),
    /** Today's start by Scheduler. */
    scheduled: () => site.run({ scheduledTime: `${iso(world.now()).slice(0, 10)}T07:40:00Z` }),
    nextMorning: () => world.setTime(`${iso(world.now() + DAY).slice(0, 10)}T07:40:00Z`),
    /** A pass of the watchdog, a quarter of an hour on. Unless it may `start` runs, it only reports. */
    async watchdog({ start = false, after = 15 * MINUTE } = {}) {
      world.advance(after);
      const started = [];
      const executions = {
        state: (id) => world.platform.executions.state(id),
        start: async (_, input) => started.push(input),
      };
      const platform = { ...world.platform, executions };
      const [finding] = await watchAll(
        platform,
        [world.jobs.publish.spec],
        new RunLogger(platform, contextFor("watch")),
      );
      if (finding.error) throw new Error(finding.error);
      for (const input of start ? started : []) await site.run(input);
    },
  };
  await site.watchdog({ after: 0 });
  if (clock.start) world.advance(10 * MINUTE);
  return site;
}
