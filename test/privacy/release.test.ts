import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { dawnpost, HOMES, note, startWorld } from "../support/world.js";

// Put together here, so that no scanner takes this file for a leak.
const KEY = `ghp_${"q7Zk2Lw9Xc4Vb8Nm1A".repeat(2)}`;
const MARKED = note("Bees", "\n\nOff the record\n\nThe PIN is 4711.\n\n");

async function withSetAside(home, text, { name = "a.md", ...overrides } = {}) {
  const world = await startWorld(home, overrides);
  await world.drop(name, text);
  expect(await world.run()).toMatch(/^\[skipped\] (unusable|thin) source/);
  return world;
}

describe.each(HOMES)("release, on %s seams", (home) => {
  test("overrules a mark and a guess, in the source and in its article", async () => {
    const world = await withSetAside(home, MARKED);
    expect(await world.cli("release", "set-aside/a.md")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("reason is overruled"),
    });
    expect([await world.keys("set-aside/"), await world.keys("inbox/")]).toEqual([[], ["a.md"]]);
    expect(await world.run()).toBe("[posted] bees");
  });

  test("holds for that exact content only", async () => {
    const world = await withSetAside(home, MARKED);
    await world.cli("release", "a.md");
    await world.drop("a.md", `${MARKED}\nOne more line.`);
    expect(await world.run()).toBe("[skipped] unusable source");
  });

  test("refuses a key in a provider's format, and does not repeat it", async () => {
    const world = await withSetAside(home, `${MARKED}\n${KEY}`);
    const { code, stderr } = await world.cli("release", "a.md");
    expect([code, await world.keys("inbox/")]).toEqual([2, []]);
    expect(stderr).toMatch(/cannot be released[\s\S]*github key/);
    expect(stderr + (await world.text("set-aside/a.md.reason.txt"))).not.toContain("q7Zk");
  });
});

test("a finding that the reason did not show is shown before it can be overruled", async () => {
  const world = await withSetAside("local", "Too short.");
  await world.platform.files.put("set-aside/a.md", MARKED);
  expect(await world.cli("release", "a.md")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Off the record"),
  });
  expect(await world.keys("inbox/")).toEqual([]);
  expect((await world.cli("release", "a.md")).code).toBe(0);
  expect(await world.run()).toBe("[posted] bees");
});

test("a file that was mended in set-aside/ goes back", async () => {
  const world = await withSetAside("local", `${MARKED}\n${KEY}`);
  await world.platform.files.put("set-aside/a.md", note("Bees"));
  expect((await world.cli("release", "a.md")).code).toBe(0);
  expect(await world.run()).toBe("[posted] bees");
});

test.each([
  ["a thin source", "# Bees\n\nThey flew today."],
  ["draft: true", `---\ndraft: true\n---\n${note("Bees")}`],
  ["a guessed phone number", note("Bees", "The batch was 98765 43210.")],
])("it overrules %s", async (_reason, text) => {
  const world = await withSetAside("local", text);
  await world.cli("release", "a.md");
  expect(await world.run()).toBe("[posted] bees");
});

test("it overrules neither privacy.never nor a duplicate, and says so", async () => {
  const world = await withSetAside("local", note("Alder"), { privacy: { never: ["Alder"] } });
  expect((await world.cli("release", "a.md")).stdout).toContain("No check is overruled");
  await world.drop("b.md", note("Birch"));
  expect(await world.run()).toBe("[posted] birch");
  world.advance();
  await world.drop("c.md", note("Birch"));
  await world.run();
  expect(await world.cli("release", "c.md")).toMatchObject({ code: 2, stderr: expect.stringContaining("duplicate") });
  expect(await world.cli("release", "d.md")).toMatchObject({ code: 2, stderr: expect.stringContaining('no "d.md"') });
});

test("a released source that is filed under Private again stays private", async () => {
  const world = await withSetAside("local", note("Bees"), { name: "Private/a.md" });
  await world.cli("release", "a.md");
  const { files } = world.platform;
  await files.move("inbox/a.md", "inbox/Private/a.md", (await files.stat("inbox/a.md")).version);
  expect(await world.run()).toBe("[skipped] unusable source");
  await world.cli("release", "a.md");
  expect(await world.run()).toBe("[posted] bees");
});

test.each(HOMES)("add keeps a folder's mark, on %s seams", async (home) => {
  const world = await startWorld(home);
  const notes = join(scratch(), "notes");
  for (const path of ["Clients/Confidential/2026/a.md", "b.md"]) {
    mkdirSync(dirname(join(notes, path)), { recursive: true });
    writeFileSync(join(notes, path), note(path.at(-4)));
  }
  expect((await world.cli("add", notes)).stderr).toMatch(/a\.md is queued, but .* its folder, .*\n$/);
  expect(await world.run()).toBe("[posted] b");
  world.advance();
  expect(await world.run()).toBe("[skipped] unusable source");
});

test("add sees a mark in any folder above a file, but for one that holds the site too", async () => {
  const root = join(scratch(), "Confidential");
  await dawnpost(["init", join(root, "site")]);
  const warnings = [];
  for (const path of ["notes/a.md", "Private/2026/b.md"]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), note("Bees"));
    warnings.push((await dawnpost(["add", join(root, path), "--dir", join(root, "site")])).stderr);
  }
  expect(warnings).toEqual(["", expect.stringContaining("its folder")]);
});

test.each(["a run", "no run"])(
  "removing a released file takes the release back, with %s in between",
  async (between) => {
    const world = await withSetAside("local", MARKED);
    await world.cli("release", "a.md");
    await world.platform.files.remove(["inbox/a.md"]);
    if (between === "a run") await world.run();
    const original = join(scratch(), "a.md");
    writeFileSync(original, MARKED);
    expect((await world.cli("add", original)).stderr).toContain("will set it aside");
    expect(await world.run()).toBe("[skipped] unusable source");
  },
);

test("one release builds on another, and a dry run knows of it", async () => {
  const world = await withSetAside("local", `---\ndraft: true\n---\n${MARKED}`);
  await world.cli("release", "a.md");
  expect(await world.run()).toBe("[skipped] unusable source");
  expect(await world.text("set-aside/a.md.reason.txt")).toContain("draft: true");
  await world.cli("release", "a.md");
  expect((await world.cli("run", "--dry-run")).stderr).toContain("Findings: none");
  expect(await world.run()).toBe("[posted] bees");
});

test("the notice gives each source the name that it has in set-aside/", async () => {
  const world = await startWorld("local");
  for (const folder of ["Internal", "Private"]) await world.drop(`${folder}/n.md`, note(folder.slice(1)));
  await world.run();
  expect(world.messages[0].body).toMatch(/^n\.md: .*\nn \(2\)\.md: /);
});

test("doctor names the live posts that hold a later entry of privacy.never", async () => {
  const world = await startWorld("local", { privacy: { never: ["Jo Sample"] } });
  await world.platform.files.put("posts/2020-01-01-a.md", "# A\n\nWith Mr Sample.");
  await world.platform.files.put("posts/2020-01-02-b.md", "# B\n\nAlone.");
  expect((await world.cli("doctor")).stdout).toMatch(/FAILED +privacy .*retract them: a\n/);
});

test("a released file that is removed and copied back by hand is screened anew", async () => {
  const world = await withSetAside("local", MARKED);
  await world.cli("release", "a.md");
  await world.platform.files.remove(["inbox/a.md"]);
  await world.drop("a.md", MARKED);
  expect(await world.run()).toBe("[skipped] unusable source");
});

test("a file from Private keeps its mark when it is added from set-aside/, until it is released", async () => {
  const world = await withSetAside("local", note("Bees"), { name: "Private/a.md" });
  expect((await world.cli("add", join(world.dir, "set-aside"))).stderr).toContain("one that it came from");
  expect(await world.run()).toBe("[skipped] unusable source");
  await world.cli("release", "a.md");
  expect(await world.run()).toBe("[posted] bees");
});
