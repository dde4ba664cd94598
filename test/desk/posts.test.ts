import { describe, expect, test, vi } from "vitest";
import { requestCorrection } from "../../functions/actions/correct.js";
import { deskHandlerOf, signedIn, visitorOf } from "../support/desk.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

async function withPost(home, settings = {}, extra = "") {
  const world = await startWorld(home, { desk: true, writer: MODEL, ...settings });
  await world.drop("Alder.md", note("Alder", extra));
  await world.run();
  const desk = await signedIn(world);
  return { world, desk, post: await desk.follow("Alder") };
}

describe.each(HOMES)("on %s seams", (home) => {
  test("a post is found, shows its evidence, is corrected and is retracted, even while paused", async () => {
    const { world, desk } = await withPost(home, {}, "The file is plan_final.");
    await desk.press("Pause publishing");
    const post = await (await desk.go("posts?q=ALDER")).follow("Alder");
    expect(post.text).toMatch(/SourceAlder.md.*Nobody reviewed it.*Passage \d+The bees came/);

    const editor = await post.follow("Correct it");
    const { body } = editor.fields("Publish the correction");
    expect(body).toContain("plan_final");
    const typed = { body: body.replace("all 4 hives", "all 5 hives"), tags: "bees, spring", note: "There are 5." };
    const corrected = await editor.press("Publish the correction", typed);
    expect(corrected.text).toMatch(/Corrections.*There are 5\./);
    expect((await editor.press("Publish the correction", typed)).statusCode).toBe(200);
    const live = await world.page("posts/alder/index.html");
    expect(live).toMatch(/There are 5\.[\s\S]*all 5 hives[\s\S]*plan_final[\s\S]*>spring</);
    expect(live.match(/class="correction"/g)).toHaveLength(1);

    for (let tap = 0; tap < 2; tap++) expect((await corrected.press("Take it down")).heading).toBe("Taken down");
    expect(await world.publicText()).not.toMatch(/alder/i);
    expect((await desk.reload()).text).toContain("Today’s post was taken down.");
    const late = await editor.press("Publish the correction", { ...typed, note: "Too late." });
    expect([late.statusCode, late.text]).toEqual([404, expect.stringMatching(/all 5 hives.*Too late/)]);
  });
});

test("a refused correction says why and where, and keeps what was typed", async () => {
  const { world, post } = await withPost("local");
  const editor = await post.follow("Correct it");
  const { body } = editor.fields("Publish the correction");
  const send = (typed, page = editor) => page.press("Publish the correction", typed);
  expect((await send({ body: "Mine." })).text).toMatch(/Say what was corrected.*Mine\./);
  const leak = await send({ body: `${body}\n\nAsk me@harbour.test`, note: "Or you@harbour.test" });
  expect(leak.text).toContain(`In line ${body.split("\n").length + 2} of the textAsk •••`);
  expect(leak.text).toContain("In the noteOr •••");

  const stale = await send({ title: "All 4 hives", body: body.replaceAll("4 hives", "5 hives"), note: "Five." });
  expect(stale.text).toContain("The title still says “4 hives”");
  expect(await world.keys("drafts/")).toEqual([]);
  await send({ asIs: "on" }, stale);
  expect(await world.page("posts/alder/index.html")).toMatch(/<h1>All 4 hives[\s\S]*all 5 hives/);
});

test("a form that was opened before the post changed undoes nothing, and loses nothing that was typed", async () => {
  const { world, post } = await withPost("local");
  const [older, newer] = [await post.follow("Correct it"), await post.follow("Correct it")];
  const PUBLISH = "Publish the correction";
  const { body } = older.fields(PUBLISH);
  await newer.press(PUBLISH, { title: "Alder Lane", body: `${body}\n\nFrom the newer tab.`, note: "One." });

  const overtaken = await older.press(PUBLISH, {
    tags: "spring",
    body: `${body}\n\nFrom the older tab.`,
    note: "Two.",
  });
  expect(overtaken.text).toMatch(/has been changed since.*It was not used.*From the older tab/);
  const offered = overtaken.fields(PUBLISH);
  expect(offered).toMatchObject({ title: "Alder Lane", tags: "spring", note: "Two." });
  expect(offered.body).toBe(`${body}\n\nFrom the newer tab.`);

  await overtaken.press(PUBLISH);
  const live = await world.page("posts/alder/index.html");
  expect(live).toMatch(/<h1>Alder Lane<[\s\S]*One\.[\s\S]*Two\.[\s\S]*From the newer tab[\s\S]*>spring</);
});

test("an owner's own post is found by any spelling or its address, and keeps its front matter", async () => {
  const world = await startWorld("local", { desk: true });
  const head = 'title = "Bäume"\ndate = 2020-01-02\nweight = 3\ncategories = ["Garden"]';
  await world.platform.files.put("posts/trees.md", `+++\n${head}\n+++\n\nTwo \\_oaks.\n`);
  for (let day = 1; day <= 30; day++)
    await world.platform.files.put(`posts/2021-01-${`${day}`.padStart(2, "0")}-n${day}.md`, `# Note ${day}\n\nText.\n`);
  await world.run();
  const desk = await signedIn(world);
  for (const query of ["baume", "GARDEN bäume", "2020-01", "https://example.com/posts/trees/"]) {
    expect((await desk.go(`posts?q=${encodeURIComponent(query)}`)).text).toMatch(/found: 1 ?Bäume/);
  }
  const post = await (await (await desk.go("posts")).follow("Next page")).follow("Bäume");
  expect(post.text).toContain("has no evidence");
  await (await post.follow("Correct it")).press("Publish the correction", { title: "Eichen", note: "They are oaks." });
  expect(await world.text("posts/trees.md")).toMatch(
    /title = "Eichen"[\s\S]*weight = 3[\s\S]*Garden[\s\S]*Two \\_oaks\.\n$/,
  );
});

test("a retraction whose run fails says that the post may be up, and can be tried again", async () => {
  const { world, post } = await withPost("local");
  world.around = (step, call) => (step === "Build" ? Promise.reject(new Error("No room.")) : call());
  const failed = await post.press("Take it down");
  expect(failed.text).toMatch(/may still be on the site.*The run failed.*No room/);
  expect((await failed.go("./")).text).toContain("not live yet: alder");

  await expect(requestCorrection(world.platform, "alder", "Up again.")).rejects.toThrow("is being retracted");
  world.around = (_step, call) => call();
  expect((await failed.press("Try now")).heading).toBe("Taken down");
});

test("a retraction that meets a run in progress is carried out by that run", async () => {
  const { world } = await withPost("local");
  const post = await (await signedIn(world, visitorOf(deskHandlerOf(world)))).follow("Alder");
  world.advance();
  await world.drop("Birch.md");
  let waiting;
  world.around = async (step, call) => {
    if (step === "Verify" && !waiting) {
      waiting = post.press("Take it down");
      await vi.waitUntil(async () => (await world.keys("drafts/amendments/")).length > 0);
      // Past the desk's patience, so that its own run finds the lock taken.
      await vi.waitUntil(
        () => world.advance(5000) ?? world.logs.some(({ message }) => /already running/.test(message)),
        5000,
      );
      expect((await waiting).text).toContain("A run is in progress.");
    }
    return call();
  };
  expect(await world.run()).toBe("[posted] birch");
  expect(await world.page("posts/alder/index.html")).toBeUndefined();
});

test("no page lists or reads the other posts", async () => {
  const { world, desk, post } = await withPost("local");
  await world.platform.files.put("posts/2020-01-01-older.md", "# Older\n\nBy hand.\n");
  await world.drop("Birch.md");
  await world.run();
  const [list, get] = ["list", "get"].map((method) => vi.spyOn(world.platform.files, method));
  for (const page of ["./", "add", "queue", "set-aside", "posts", "posts?q=older", post.url, "correct?slug=alder"]) {
    expect((await desk.go(page)).statusCode).toBe(200);
  }
  expect(list.mock.calls.filter(([folder]) => /^(posts\/|evidence\/posts\/|$)/.test(folder))).toEqual([]);
  expect(get.mock.calls.filter(([key]) => key.includes("older"))).toEqual([]);
  expect(get.mock.calls.filter(([key]) => key.includes("catalog"))).toHaveLength(1);
});
