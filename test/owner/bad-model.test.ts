import { expect, test } from "vitest";
import * as model from "../support/model-server.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

const MORE = `We also weighed each hive from the back, and wrote the result on its roof with a wax pencil. The lightest
one got a block of fondant above the feed hole, and the mouse guards came off all of them before the first warm day.`;
const NAMES = [..."abcdefghij"];

async function withTenSources(home, reply, settings = { writer: MODEL }, extra = MORE) {
  const world = await startWorld(home, settings);
  world.model.reply = reply;
  for (const name of NAMES) await world.drop(`${name}.md`, note(name, extra));
  return world;
}

const about = (request, title) => request.passages[0]?.text.endsWith(`# ${title}`);
const setAside = async (world) => (await world.keys("set-aside/")).filter((name) => name.endsWith(".md"));
const written = (world) =>
  world.model.requests.filter(({ kind }) => kind === "write").map(({ passages }) => passages[0].text.slice(2));

const uncited = (request) =>
  model.articleReply(request, { blocks: [{ kind: "paragraph", sentences: [{ text: "Bees fly.", cites: [] }] }] });
const asJudge = (reply) => (request) => (request.kind === "judge" ? reply(request) : undefined);

const BAD_MODELS = {
  "a judge that always names a broken rule": asJudge((request) =>
    model.verdictReply(request, { brokenRules: ["Be brief."] }),
  ),
  "a judge that always sees a disclosure": asJudge((request) => model.disclosingReply(request, "bees")),
  "a writer that never cites": (request) => (request.kind === "judge" ? undefined : uncited(request)),
  "a writer that always says thin": () => model.thinReply(),
  "a writer that always says private": () => model.jsonReply({ private: true }),
};

test.each(Object.keys(BAD_MODELS))("%s costs two sources, and then one try a run", async (name) => {
  const world = await withTenSources("local", BAD_MODELS[name]);
  for (let day = 0; day < 4; day++) {
    expect(await world.run()).toMatch(/^\[failed\] .*the model .* or a rule in rules.md is the likely cause/);
    world.advance();
  }
  expect(written(world)).toEqual([..."abcdef"]);
  expect(await setAside(world)).toEqual(["a.md", "b.md"]);
  expect(world.subjects().filter((subject) => !subject.includes("Reminder"))).toEqual([
    "2 sources set aside",
    "publish: Run failed",
  ]);
});

test.each(HOMES)("once the model is mended, every source that stayed is published (%s)", async (home) => {
  const world = await withTenSources(home, () => model.thinReply());
  await world.run();
  await world.run();
  world.model.reply = model.defaultReply;
  const lines = [];
  for (let day = 0; day < 4; day++) {
    lines.push(await world.run());
    world.advance();
  }
  expect(lines).toEqual(["[posted] e", "[posted] c", "[posted] d", "[posted] f"]);
  expect(world.subjects()).toContain("publish: Recovered: Run failed");
});

test("sources that are really bad are set aside after another has passed", async () => {
  const isBad = (request) => [..."abcde"].some((title) => about(request, title));
  const world = await withTenSources("local", (request) => (isBad(request) ? model.thinReply() : undefined));
  const lines = [];
  for (let day = 0; day < 6; day++) {
    lines.push((await world.run()).replace(/^\[failed\].*/, "failed"));
    world.advance();
  }
  expect(lines).toEqual(["failed", "failed", "failed", "[posted] f", "[skipped] thin source", "[posted] g"]);
  expect(await setAside(world)).toEqual(["a.md", "b.md", "c.md", "d.md", "e.md"]);
});

test("a model that fails in two ways by turns is stopped too", async () => {
  const isOdd = (request) => [..."acegi"].some((title) => about(request, title));
  const world = await withTenSources("local", (request) =>
    isOdd(request) ? model.thinReply() : model.jsonReply({ private: true }),
  );
  for (let run = 0; run < 8; run++) await world.run();
  expect(await setAside(world)).toEqual(["a.md", "b.md", "c.md", "d.md"]);
});

test("when every source has been tried, the one that has waited longest is next", async () => {
  const world = await withTenSources("local", () => model.thinReply());
  for (let run = 0; run < 10; run++) await world.run();
  expect(written(world)).toEqual([...NAMES, "c", "d"]);
});

test("short notes that are called thin raise no suspicion", async () => {
  const world = await withTenSources("local", () => model.thinReply(), { writer: MODEL }, "");
  expect(await world.run()).toBe("[skipped] thin source");
  expect(await setAside(world)).toEqual(["a.md", "b.md", "c.md"]);
});

test("with verbatim, a setting that refuses every source costs two, and a good one still goes out", async () => {
  const world = await withTenSources("local", undefined, { privacy: { never: ["fondant"] } });
  expect(await world.run()).toMatch(/^\[failed\] .*a privacy setting is the likely cause/);
  await world.drop("k.md");
  expect(await world.run()).toBe("[posted] k");
  expect(await setAside(world)).toEqual(["a.md", "b.md"]);
});

test.each([
  ["verbatim", {}, (name) => `# ${name}\n\nToo short.`],
  ["a model", { writer: MODEL }, (name) => note(name, "\n\nConfidential\n\n")],
])("with %s, sources that are refused for nothing do not use up the day's tries", async (_name, settings, bad) => {
  const world = await startWorld("local", settings);
  for (const name of "abcde") await world.drop(`${name}.md`, bad(name));
  await world.drop("f.md");
  expect(await world.run()).toBe("[posted] f");
});

test.each([
  ["write", () => model.textReply("Sure!")],
  ["judge", () => model.textReply("Sure!")],
  ["judge", (request) => model.verdictReply(request, { verdicts: [] })],
])("one malformed reply to a %s request gets a second try in the same run", async (kind, slip) => {
  const world = await startWorld("local", { writer: MODEL });
  const isFirst = () => world.model.requests.filter((request) => request.kind === kind).length === 1;
  world.model.reply = (request) => (request.kind === kind && isFirst() ? slip(request) : undefined);
  await world.drop("a.md");
  expect(await world.run()).toBe("[posted] a");
  expect(JSON.parse(await world.text("evidence/posts/a.json")).calls).toBe(3);
});
