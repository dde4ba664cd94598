import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { onTestFinished, vi } from "vitest";
import { stringify } from "yaml";
import { definitionOf, execute, handlersFor, statesIn } from "../../cli/runner.js";
import { contextFor } from "../../functions/jobs/handlers.js";
import { watchAll } from "../../functions/jobs/watchdog.js";
import { siteJobs } from "../../functions/pipeline/jobs.js";
import { connectJobs } from "../../functions/platform/aws/jobs.js";
import { withSite } from "../../functions/platform/aws/platform.js";
import { localPlatform } from "../../functions/platform/local/platform.js";
import { RunLogger } from "../../functions/platform/log.js";
import { encodeRecord } from "../../functions/platform/records.js";
import { parseSettings } from "../../functions/platform/settings.js";
import { sha256 } from "../../functions/platform/text.js";
import { DAY } from "../../functions/platform/time.js";
import { MACHINES, startAws } from "./aws.js";
import { startModelServer } from "./model-server.js";
import { readable } from "./readable.js";
import { scratch } from "./scratch.js";

export const HOMES = ["local", "aws"];
export const MODEL = { model: "bedrock:global.anthropic.claude-sonnet-5-5" };

const PLANTS =
  `aconite aster balsam bluebell borage bramble broom bugloss burdock campion catmint celandine charlock chicory
  chives comfrey cornflower cowslip crocus dahlia daisy dandelion fennel figwort flax foxglove gorse harebell heather
  hellebore hollyhock honesty hyssop ivy knapweed lavender lupin mallow marigold marjoram meadowsweet melilot mullein
  mustard nettle phacelia poppy primrose privet ragwort rosemary sage sainfoin scabious sedum snowdrop sorrel sunflower
  teasel thistle thyme trefoil vetch yarrow`.split(/\s+/);

/** Each title draws its own, so that no note is a revision of one with another title. */
function plantsFor(title) {
  const lots = PLANTS.map((plant) => `${sha256(`${title} ${plant}`)} ${plant}`).sort();
  return lots.slice(0, 16).map((lot) => lot.split(" ")[1]);
}

/** A model-written note, long enough to publish, whose text differs with its title. */
export const note = (title, extra = "") => `# ${title}

The bees came through the winter in good order, and all 4 hives had stores left when we opened them.

We cleaned the floors, replaced the darkest comb and moved the weakest colony to the sunny end of the row. ${extra}

Next time we will check that each queen is laying, and add a box wherever the frames are nearly full. They forage on ${plantsFor(title).join(", ")}.
`;

/** Runs the built CLI. */
export const dawnpost = (args, options = {}) =>
  new Promise((done) => {
    execFile(process.execPath, [resolve("dist/cli/main.js"), ...args], options, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

async function deployment(world, runner, settings) {
  const aws = await startAws(runner);
  const store = (name, record) => aws.parameters.set(`/dawnpost/test/${name}`, encodeRecord(record));
  const url = settings.site.url ?? aws.siteUrl;
  store("monitor", { table: "ledger", topic: "arn:aws:sns:eu-central-1:123456789012:alerts", machines: MACHINES });
  store("site", {
    contentBucket: "content",
    siteBucket: "site",
    distribution: "D1",
    url,
    reviewUrl: "https://review.example.com/",
  });
  store("settings", settings);
  for (const spec of siteJobs(settings)) store(`jobs/${spec.name}`, spec);
  Object.assign(world, { aws, messages: aws.published });
  return withSite(await connectJobs("test", world.now));
}

/**
 * A site on either set of seams, with a model server and a clock that the test moves. It runs the built state machines
 * with the source's handlers and no waiting. `start: null` uses the real clock, for tests that call the CLI.
 */
export async function startWorld(home, overrides = {}, { start = "2027-03-01T07:40:00Z" } = {}) {
  const input = { site: { title: "Field Notes" }, writer: { model: "verbatim" }, review: "never", ...overrides };
  const settings = parseSettings(input);
  const dir = scratch();
  const model = await startModelServer();
  vi.stubEnv("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", model.url);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await model.close();
  });

  let offset = start ? Date.parse(start) - Date.now() : 0;
  const running = new Map();
  const world = {
    dir,
    model,
    messages: [],
    logs: [],
    /** The input and output of every task, as Step Functions' history would hold them. */
    history: [],
    /** By job: its spec and, for a job of the test's own, its definition and handlers. */
    jobs: Object.fromEntries(siteJobs(settings).map((spec) => [spec.name, { spec }])),
    now: () => Date.now() + offset,
    advance(milliseconds = DAY) {
      offset += milliseconds;
    },
    setTime: (time) => world.advance(Date.parse(time) - world.now()),
    /** Replace these to change the platform that an execution sees, or to act around a step. */
    platformFor: (_execution) => world.platform,
    around: (_step, call, _execution) => call(),
    start: (input = {}, job = "publish") => world.platform.executions.start(job, input),
    ended: (id) => running.get(id),
    run: async (input, job) => world.ended(await world.start(input, job)),
    /** Waits for every execution, and gives the last one's line. */
    idle: async () => (await Promise.all(running.values())).at(-1),
    async watchdog() {
      const specs = Object.values(world.jobs).map(({ spec }) => spec);
      const findings = await watchAll(world.platform, specs, new RunLogger(world.platform, contextFor("watchdog")));
      await world.idle();
      return findings;
    },
    async drop(name, body = note(name.replace(/^.*\/|\.\w+$/g, ""))) {
      await world.platform.files.put(`inbox/${name}`, body);
    },
    keys: async (folder, files = world.platform.files) =>
      (await files.list(folder)).map(({ key }) => key.slice(folder.length)).sort(),
    async text(key, files = world.platform.files) {
      const file = await files.get(key);
      return file && Buffer.from(file.body).toString();
    },
    page: (key) => world.text(key, world.platform.publicFiles),
    /** Every public file's name and content. */
    async publicText() {
      const keys = await world.keys("", world.platform.publicFiles);
      const textOf = async (key) => readable(key, (await world.platform.publicFiles.get(key))?.body ?? "");
      return (await Promise.all(keys.map(async (key) => `${key}\n${await textOf(key)}`))).join("\n");
    },
    subjects: () => world.messages.map(({ subject }) => subject.replace(/^\[.*?\] /, "")),
    cli: (...args) => dawnpost([...args, ...(home === "aws" ? ["--env", "test"] : ["--dir", dir])], { cwd: dir }),
  };

  function runner(job, input, id, signal) {
    const { spec, definition = definitionOf(job), handlers } = world.jobs[job];
    const execution = { id, job, input, signal };
    const tasks = { ...handlersFor(definition, { platform: world.platformFor(execution), spec }), ...handlers };
    const watched = Object.entries(tasks).map(([step, task]) => [
      step,
      async (state) => {
        const result = await world.around(step, () => task(state), execution);
        world.history.push(JSON.stringify([step, state, result]));
        return result;
      },
    ]);
    const noWait = Object.fromEntries(statesIn(definition).map(([name]) => [name, 0]));
    const overrides = {
      taskResourceLocalHandlers: Object.fromEntries(watched),
      retryIntervalOverrides: noWait,
      waitTimeOverrides: noWait,
    };
    running.set(id, execute(execution, definition, overrides));
    return running.get(id);
  }

  if (home === "local") writeFileSync(join(dir, "dawnpost.yaml"), stringify(input));
  const platform =
    home === "aws"
      ? await deployment(world, runner, settings)
      : {
          ...localPlatform(dir, settings, runner, world.now),
          messages: { send: async (message) => world.messages.push(message) },
        };
  return Object.assign(world, { platform: { ...platform, writeLog: (line) => world.logs.push(JSON.parse(line)) } });
}
