import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { approve, listHeldDrafts } from "../../functions/actions/decide.js";
import { release } from "../../functions/actions/release.js";
import { MINUTE } from "../../functions/platform/time.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

const EDITED = note("Visit", "The weather was fine.");

/** Does something while the model works on its first request of that kind. */
function duringCall(world, kind, act) {
  world.model.reply = async (request) => {
    if (request.kind !== kind) return;
    world.model.reply = () => undefined;
    await act();
  };
}

function beforeStep(world, name, act) {
  world.around = async (step, call) => {
    if (step !== name) return call();
    world.around = (_step, call) => call();
    await act();
    return call();
  };
}

async function rename({ platform: { files } }, from, to) {
  await files.move(`inbox/${from}`, `inbox/${to}`, (await files.stat(`inbox/${from}`)).version);
}

describe.each(HOMES)("on %s seams, a source", (home) => {
  async function startWithSource(settings = {}) {
    const world = await startWorld(home, { writer: MODEL, ...settings });
    await world.drop("a.md", note("Visit"));
    return world;
  }

  test.each(["never", "always"])("that is deleted during a model call is dropped, with review: %s", async (review) => {
    const world = await startWithSource({ review });
    duringCall(world, "judge", () => world.platform.files.remove(["inbox/a.md"]));
    expect(await world.run()).toBe("[skipped] no source");
    expect([await world.keys("posts/"), await world.keys("drafts/")]).toEqual([[], []]);
    expect(world.subjects()).toEqual(["The inbox is empty"]);
    expect(world.history.join()).not.toContain('"stage":"held"');
  });

  test("that is edited during a model call is posted once, as edited", async () => {
    const world = await startWithSource();
    duringCall(world, "write", () => world.drop("a.md", EDITED));
    expect(await world.run()).toBe("[posted] visit");
    expect(await world.page("posts/visit/index.html")).toContain("The weather was fine.");
    world.advance();
    expect(await world.run()).toBe("[skipped] no source");
  });

  test.each([
    ["in its text", (world) => world.drop("a.md", `CONFIDENTIAL\n\n${note("Visit")}`)],
    ["by its folder", (world) => rename(world, "a.md", "Private/a.md")],
  ])("that is marked %s during a model call is set aside", async (_how, mark) => {
    const world = await startWithSource();
    duringCall(world, "judge", () => mark(world));
    expect(await world.run()).toBe("[skipped] unusable source");
    expect(await world.keys("set-aside/")).toEqual(["a.md", "a.md.reason.txt"]);
    expect(await world.publicText()).not.toContain("hives");
  });

  test.each([
    ["saved unchanged", (world) => world.drop("a.md", note("Visit")), "a.md"],
    ["renamed", (world) => rename(world, "a.md", "next/b.md"), "b.md"],
  ])("that is %s during a model call keeps its article", async (_how, act, name) => {
    const world = await startWithSource();
    duringCall(world, "write", () => act(world));
    expect(await world.run()).toBe("[posted] visit");
    expect([await world.keys("inbox/"), await world.keys("done/")]).toEqual([[], [name]]);
    expect(world.model.requests).toHaveLength(2);
  });

  test("that is renamed for a later day keeps its article until then", async () => {
    const world = await startWithSource();
    duringCall(world, "write", () => rename(world, "a.md", "2027-03-02 a.md"));
    expect(await world.run()).toBe("[skipped] no source");
    world.advance();
    expect(await world.run()).toBe("[posted] visit");
    expect(world.model.requests).toHaveLength(2);
  });

  test("that is renamed while its draft is held keeps that draft, and a copy under the old name is a duplicate", async () => {
    const world = await startWithSource({ review: "always" });
    await world.run();
    await rename(world, "a.md", "b.md");
    expect(await world.run()).toBe("[skipped] awaiting review");
    await world.drop("a.md", note("Visit"));
    const [draft] = await listHeldDrafts(world.platform);
    expect(await world.ended(await approve(world.platform, draft))).toBe("[posted] visit");
    world.advance();
    await world.run();
    expect(await world.text("set-aside/a.md.reason.txt")).toMatch(/^It is a duplicate/);
    expect(world.model.requests).toHaveLength(2);
  });

  test("that is renamed after the claim goes to done/", async () => {
    const world = await startWithSource();
    beforeStep(world, "Verify", () => rename(world, "a.md", "b.md"));
    expect(await world.run()).toBe("[posted] visit");
    expect([await world.keys("inbox/"), await world.keys("done/")]).toEqual([[], ["b.md"]]);
  });

  test("that is edited after the claim is set aside, and becomes a second post only by a release", async () => {
    const world = await startWithSource();
    beforeStep(world, "Verify", () => world.drop("a.md", EDITED));
    expect(await world.run()).toBe("[posted] visit");
    expect(await world.text("set-aside/a.md")).toBe(EDITED);
    expect(await world.text("set-aside/a.md.reason.txt")).toMatch(/the post "visit".*dawnpost correct visit/);
    expect(world.messages[0].body).toContain("dawnpost correct visit");
    world.advance();
    expect(await world.run()).toBe("[skipped] no source");

    expect(await release(world.platform, "a.md")).toMatchObject({ overrules: "source" });
    expect(await world.run()).toBe("[posted] visit-2");
  });

  test("that is edited after the claim is set aside by the next run, if this one dies", async () => {
    const world = await startWithSource();
    world.around = async (step, call) => {
      if (step === "Verify") await world.drop("a.md", EDITED);
      const isAfterThePost = step === "Pick" && (await world.keys("posts/")).length > 0;
      return isAfterThePost ? Promise.reject(new Error("Killed.")) : call();
    };
    expect(await world.run()).toMatch(/^\[failed\]/);
    world.around = (_step, call) => call();
    world.advance();
    expect(await world.run()).toBe("[skipped] unusable source");
    expect(await world.keys("posts/")).toHaveLength(1);
  });

  test("that takes the name of one which is in done/ already is new, also while that claim is open", async () => {
    const world = await startWithSource();
    const { files } = world.platform;
    beforeStep(world, "Consume", async () => {
      await files.move("inbox/a.md", "done/a.md", (await files.stat("inbox/a.md")).version);
      await world.drop("a.md", note("Other"));
    });
    await world.run();
    world.advance();
    expect(await world.run()).toBe("[posted] other");
  });
});

describe("a file that is being copied", () => {
  /** Calls `onLook` whenever a waiting run looks at the file. */
  async function startCopy(onLook) {
    const world = await startWorld("local", {}, { start: null });
    const path = join(world.dir, "inbox/next/a.md");
    mkdirSync(join(world.dir, "inbox/next"), { recursive: true });
    writeFileSync(path, note("Visit"));
    const { files } = world.platform;
    const stat = files.stat.bind(files);
    files.stat = async (key) => {
      if (!world.logs.some(({ message }) => message.startsWith("Waiting"))) return stat(key);
      if (key === "inbox/next/a.md") onLook(world, path);
      const entry = await stat(key);
      // The kernel dates a write by the real clock.
      return entry && { ...entry, modified: world.lastWrite ?? entry.modified };
    };
    return world;
  }

  test("is waited for, and posted whole", async () => {
    const rest = ["\nThe second part ", "came later."];
    const world = await startCopy((world, path) => {
      if (rest.length > 0) appendFileSync(path, rest.shift());
      else world.advance(MINUTE / 4);
    });
    expect(await world.run()).toBe("[posted] visit");
    expect(await world.page("posts/visit/index.html")).toContain("The second part came later.");
  });

  function growForEver(world, path) {
    world.advance(MINUTE);
    appendFileSync(path, "More. ");
    world.lastWrite = world.now();
  }

  test("gives way to the next source if it goes on growing", async () => {
    const world = await startCopy(growForEver);
    await world.drop("b.md");
    expect(await world.run()).toBe("[posted] b");
    expect(await world.keys("inbox/")).toEqual(["next/a.md"]);
  });

  test("is named as the reason if there is no other source", async () => {
    const world = await startCopy(growForEver);
    expect(await world.run()).toBe("[skipped] source still growing");
  });

  test("is not confused with one that dawnpost has just added, or with an old one", async () => {
    const world = await startWorld("local", {}, { start: null });
    await world.drop("a.md");
    expect(await world.run()).toBe("[posted] a");
    writeFileSync(join(world.dir, "inbox/b.md"), note("b"));
    world.advance();
    expect(await world.run()).toBe("[posted] b");
    expect(world.logs.filter(({ message }) => message.startsWith("Waiting"))).toEqual([]);
  });
});

test("a file that was used when it was read differently is not posted again, unless it is released", async () => {
  const world = await startWorld("local");
  await world.platform.files.put("done/a.md", note("a"));
  await world.drop("a.md");
  expect(await world.run()).toBe("[skipped] unusable source");
  await release(world.platform, "a.md");
  expect(await world.run()).toBe("[posted] a");
});
