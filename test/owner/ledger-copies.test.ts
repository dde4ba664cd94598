import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { FolderLedger } from "../../functions/platform/local/folder-ledger.js";
import { ledgerChecks } from "../../functions/platform/local/ledger-check.js";
import { encodeRecord, update } from "../../functions/platform/records.js";
import { startProcesses } from "../platform/sides.js";
import { scratch } from "../support/scratch.js";
import { dawnpost, startWorld } from "../support/world.js";

const layOver = (from, to) => execFileSync("cp", ["-a", `${from}/.`, to]);
const pathsIn = (dir) => fs.readdirSync(dir, { recursive: true }).map((name) => join(dir, name));
const isFile = (path) => fs.statSync(path).isFile();
const write = (ledger, value, key = "k") => update(ledger, "g", key, () => value);
const read = async (ledger, key = "k") => (await ledger.get("g", key))?.value;

/** What a careless tool does: it drops empty files and folders, and gives the rest times in any order. */
function copyCarelessly(from, to) {
  for (const path of pathsIn(from).filter((path) => isFile(path) && fs.statSync(path).size > 0)) {
    const copy = to + path.slice(from.length);
    fs.cpSync(path, copy);
    const time = fs.readFileSync(path).reduce((sum, byte) => (sum * 31 + byte) % 1e9, 0);
    fs.utimesSync(copy, time, time);
  }
}

function litter(dir) {
  const isOurs = (path) => !/@eaDir|conflict/.test(path);
  const paths = pathsIn(dir).filter(isOurs);
  for (const path of paths.filter((path) => path.endsWith(".json"))) {
    fs.cpSync(path, path.replace(/\.json$/, ".sync-conflict-20270301-074000-ABCDEFG.json"));
    fs.cpSync(path, path.replace(/\.json$/, " (conflicted copy).json"));
  }
  for (const folder of [dir, ...paths.filter((path) => !isFile(path))]) {
    for (const name of ["desktop.ini", ".DS_Store", "Thumbs.db", "100%"]) fs.writeFileSync(join(folder, name), "x");
    fs.mkdirSync(join(folder, "@eaDir"), { recursive: true });
  }
}

/** Adds a version to the entry g/k as the first release wrote it. */
function addFirstReleaseVersion(dir, value, { modified, hasHead = true }) {
  const path = join(dir, "g/k", randomUUID());
  fs.mkdirSync(join(dir, "g/k"), { recursive: true });
  fs.writeFileSync(`${path}.json`, encodeRecord({ value }));
  fs.utimesSync(`${path}.json`, modified, modified);
  if (hasHead) fs.writeFileSync(`${path}.head`, "");
}

/** Runs `action` once, just before the next write takes effect. */
function beforeNextCommit(action) {
  const spy = vi.spyOn(fs, "linkSync").mockImplementationOnce((from, to) => {
    spy.mockRestore();
    action();
    fs.linkSync(from, to);
  });
  onTestFinished(() => spy.mockRestore());
}

describe("a ledger's folder", () => {
  test("gives the latest write that has reached it, through any writes, copies and overlays", async () => {
    const step = fc.record({
      kind: fc.constantFrom("write", "write", "write", "refresh", "careless", "restore", "litter"),
      key: fc.constantFrom("a", "b:1"),
      other: fc.constantFrom(1, 2),
      clockStep: fc.integer({ min: -1000, max: 1000 }),
    });
    const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 25 }), async (steps) => {
      let now = 1e6;
      const [site, ...backups] = [0, 1, 2].map(() => {
        const dir = scratch();
        return { dir, ledger: new FolderLedger(dir, () => now), latest: {} };
      });
      function copy(from, to, tool) {
        tool(from.dir, to.dir);
        for (const [key, value] of Object.entries(from.latest)) to.latest[key] = Math.max(value, to.latest[key] ?? 0);
      }
      for (const [index, { kind, key, other, clockStep }] of steps.entries()) {
        const backup = backups[other - 1];
        now += clockStep;
        if (kind === "refresh") copy(site, backup, layOver);
        if (kind === "careless") copy(site, backup, copyCarelessly);
        if (kind === "restore") copy(backup, site, clockStep < 0 ? layOver : copyCarelessly);
        if (kind === "litter") litter(site.dir);
        if (kind === "write") {
          const version = (await site.ledger.get("g", key))?.version;
          expect(await site.ledger.put("g", key, index, version)).toBe(true);
          expect(await site.ledger.put("g", key, -1, version)).toBe(false);
          site.latest[key] = index;
        }
        for (const { ledger, latest } of [site, backup]) {
          const entries = await ledger.query("g");
          expect(Object.fromEntries(entries.map(({ key, value }) => [key, value]))).toEqual(latest);
        }
      }
    });
    await fc.assert(property, { numRuns: 40 });
  });

  test("of a restored site outranks the later backup that it gave up", async () => {
    let now = 1e6;
    const [site, monday, backup] = [scratch(), scratch(), scratch()];
    const at = (dir) => new FolderLedger(dir, () => ++now);
    await write(at(site), "monday");
    layOver(site, monday);
    for (const value of [1, 2, 3]) await write(at(site), value);
    layOver(site, backup);
    await write(at(monday), "after the restore");
    layOver(monday, backup);
    expect(await read(at(backup))).toBe("after the restore");
  });

  test.each([true, false])("of the first release opens at its newest version (heads: %s)", async (hasHead) => {
    const [dir, backup] = [scratch(), scratch()];
    const ledger = new FolderLedger(dir, Date.now);
    for (let day = 1; day <= 30; day++) addFirstReleaseVersion(dir, day, { modified: day, hasHead });
    if (hasHead) addFirstReleaseVersion(dir, "never took effect", { modified: 99, hasHead: false });
    expect(await read(ledger)).toBe(30);
    layOver(dir, backup);
    await write(ledger, 31);
    expect(fs.readdirSync(join(dir, "g/k"))).toHaveLength(1);
    copyCarelessly(backup, dir);
    expect(await read(ledger)).toBe(31);
  });

  test("with many versions loses no update in a race between processes", async () => {
    const dir = scratch();
    for (let day = 0; day < 30; day++) addFirstReleaseVersion(dir, 0, { modified: 1 });
    const children = await startProcesses(
      4,
      `import { FolderLedger } from "./local/folder-ledger.js";
      const ledger = new FolderLedger(${JSON.stringify(dir)}, Date.now);
      process.on("message", async () => {
        for (let won = 0; won < 50; ) {
          const { value, version } = await ledger.get("g", "k");
          if (await ledger.put("g", "k", value + 1, version)) won++;
        }
        process.exit();
      });
      process.send("ready");`,
    );
    await Promise.all(children.map((child) => new Promise((done) => child.on("exit", done).send("go"))));
    expect(await read(new FolderLedger(dir, Date.now))).toBe(200);
  });

  test("refuses a writer that stalled while two others came and went", async () => {
    const dir = scratch();
    const ledger = new FolderLedger(dir, () => 5);
    await write(ledger, "first");
    const { version } = await ledger.get("g", "k");
    // A folder's ledger has written by the time that `put` returns its promise.
    beforeNextCommit(() => {
      ledger.put("g", "k", "second", version);
      ledger.put("g", "k", "third", "version-2.json@6");
    });
    expect(await ledger.put("g", "k", "stalled", version)).toBe(false);
    expect(await read(ledger)).toBe("third");
  });

  test("that was copied in the middle of a write, or only in part, opens at the version before", async () => {
    const [dir, copy] = [scratch(), scratch()];
    await write(new FolderLedger(dir, Date.now), "before");
    beforeNextCommit(() => layOver(dir, copy));
    await write(new FolderLedger(dir, Date.now), "after");
    fs.writeFileSync(join(copy, "g/k/version-2.json"), '{"format":1,"val');
    fs.mkdirSync(join(copy, "g/new"));
    fs.writeFileSync(join(copy, "g/new/version-1.json"), "");

    const ledger = new FolderLedger(copy, Date.now);
    expect(await ledger.query("g")).toEqual([{ key: "k", value: "before" }]);
    for (const key of ["k", "new"]) {
      await write(ledger, "again", key);
      expect(await read(ledger, key)).toBe("again");
      expect(fs.readdirSync(join(copy, "g", key))).toHaveLength(1);
    }
  });

  test("does not list a renamed copy of an entry", async () => {
    const dir = scratch();
    const ledger = new FolderLedger(dir, Date.now);
    await write(ledger, 1);
    for (const name of ["k 2", "k.sync-conflict-20270301"]) layOver(join(dir, "g/k"), join(dir, "g", name));
    expect(await ledger.query("g")).toEqual([{ key: "k", value: 1 }]);
  });

  test("has a doctor's check that names every damaged entry, and no stray file", async () => {
    const dir = scratch();
    const ledger = new FolderLedger(dir, Date.now);
    const [check] = ledgerChecks(ledger);
    for (const key of "abc") await write(ledger, 1, key);
    litter(dir);
    expect(await check.run()).toBe("Every entry can be read.");
    for (const key of "ac") fs.writeFileSync(join(dir, "g", key, "version-1.json"), "{");
    await expect(check.run()).rejects.toThrow(/g\/a\/.* is damaged.*\n.*g\/c\/.* is damaged/);
  });
});

describe("a copy of a site", () => {
  /** A site whose past days are run in this process, so that the real CLI can run today. */
  async function siteDaysAgo(days) {
    const world = await startWorld("local", {}, { start: null });
    world.advance(-days * 24 * 3600_000);
    return world;
  }

  const cliIn = (dir, ...args) => dawnpost([...args, "--dir", dir]);

  test.each(["new over old", "old over new"])("runs when it was laid %s, among stray files", async (order) => {
    const world = await siteDaysAgo(4);
    const copies = [];
    for (const name of ["a", "b", "c", "d"]) {
      await world.drop(`${name}.md`);
      expect(await world.run()).toBe(`[posted] ${name}`);
      copies.push(scratch());
      layOver(world.dir, copies.at(-1));
      world.advance();
    }
    await world.drop("e.md");
    const restored = scratch();
    copies.push(world.dir);
    for (const copy of order === "new over old" ? copies : copies.toReversed()) layOver(copy, restored);
    litter(join(restored, ".dawnpost"));

    expect((await cliIn(restored, "run")).stdout).toBe("[posted] e\n");
    const { stdout } = await cliIn(restored, "log", "--json");
    expect(JSON.parse(stdout).map(({ line }) => line.slice(-1))).toEqual([..."edcba"]);
    const index = fs.readFileSync(join(restored, "public/index.html"), "utf8");
    for (const name of "abcde") expect(index).toContain(`posts/${name}/`);
  });

  test.each(["Write", "Check", "Build", "Verify", "Consume"])(
    "posts nothing twice when it was first taken before %s, and refreshed later",
    async (step) => {
      const world = await siteDaysAgo(1);
      const backup = scratch();
      world.around = (name, call) => {
        if (name === step) layOver(world.dir, backup);
        return call();
      };
      await world.drop("a.md");
      await world.run();
      await world.drop("b.md");
      layOver(world.dir, backup);
      expect((await cliIn(backup, "run")).stdout).toBe("[posted] b\n");
      expect(fs.readdirSync(join(backup, "posts")).map((name) => name.slice(11))).toEqual(["a.md", "b.md"]);
    },
  );

  test("that was taken during a run goes on, though another program now has that run's process id", async () => {
    const world = await siteDaysAgo(0);
    const backup = scratch();
    world.around = (name, call) => {
      if (name === "Build") layOver(world.dir, backup);
      return call();
    };
    await world.drop("a.md");
    await world.run();
    const [other] = await startProcesses(1, 'process.on("message", () => {}); process.send("ready");');
    await update(new FolderLedger(join(backup, ".dawnpost/ledger"), Date.now), "jobs", "publish", (record) => {
      record.holders[0].execution = record.holders[0].execution.replace(/^\d+/, other.pid);
      return record;
    });
    expect((await cliIn(backup, "run")).stdout).toBe("[posted] a\n");
  });

  test("is paused only if the site was when it was last copied", async () => {
    const world = await siteDaysAgo(0);
    const backup = scratch();
    await world.drop("a.md");
    await world.cli("pause");
    layOver(world.dir, backup);
    await world.cli("resume");
    layOver(world.dir, backup);
    expect((await cliIn(backup, "run")).stdout).toBe("[posted] a\n");
    await cliIn(backup, "pause");
    layOver(world.dir, backup);
    expect((await cliIn(backup, "run")).stdout).toBe("[skipped] paused\n");
  });
});
