import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listHeldDrafts, reject } from "../../functions/actions/decide.js";
import { DAY, iso } from "../../functions/platform/time.js";
import { thinReply } from "../support/model-server.js";
import { cliOfPlainUser } from "../support/plain-user.js";
import { scratch } from "../support/scratch.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

const noticesOf = (world) => world.messages.filter(({ subject }) => subject.includes("passed over"));

async function runOnDays(world, days) {
  const lines = [];
  for (let day = 0; day < days; day++, world.advance()) lines.push(await world.run());
  return lines;
}

describe("for a user whom file modes bind", () => {
  async function startSite() {
    const world = await startWorld("local", {}, { start: null });
    const cli = cliOfPlainUser(world.dir);
    let daysAgo = 9;
    async function runNextDay() {
      const { stdout, stderr } = await cli("run", "--date", iso(Date.now() - daysAgo-- * DAY).slice(0, 10));
      return { line: stdout.trim(), told: stderr.replace(/^\{.*$/gm, "").trim() };
    }
    const chmod = (key, mode) => fs.chmodSync(join(world.dir, key), mode);
    return { ...world, cli, runNextDay, chmod };
  }

  test("what cannot be read or moved is passed over with one notice, and used once it is mended", async () => {
    const site = await startSite();
    for (const name of ["locked.md", "closed/a.md", "theirs/b.md", "good.md"]) await site.drop(name);
    site.chmod("inbox/locked.md", 0o000);
    site.chmod("inbox/closed", 0o000);
    site.chmod("inbox/theirs", 0o555);

    const first = await site.runNextDay();
    expect(first.line).toBe("[posted] good");
    expect(first.told.match(/\[dawnpost\].*/g)).toEqual(["[dawnpost] 3 items in the inbox passed over"]);
    expect(first.told).toMatch(/inbox\/locked\.md: dawnpost may not read it.*chmod/);
    expect(first.told).toMatch(/inbox\/closed\/: dawnpost may not read it/);
    expect(first.told).toMatch(/inbox\/theirs\/b\.md: It cannot be moved out of its folder/);
    expect(await site.runNextDay()).toEqual({ line: "[skipped] no usable source", told: "" });

    const { stdout: queue } = await site.cli("queue");
    expect(queue).toMatch(/never +locked\.md +passed over\. dawnpost may not read it/);
    expect(queue).toContain("The inbox holds nothing usable. Passed over: 3.");
    expect((await site.cli("doctor")).stdout).toMatch(/FAILED +inbox .*inbox\/locked\.md/);

    site.chmod("inbox/theirs", 0o755);
    expect((await site.runNextDay()).line).toBe("[posted] b");
  });

  test("a source that cannot go to done/ is posted once, and moved when it can be", async () => {
    const site = await startSite();
    for (const name of ["a.md", "b.md"]) await site.drop(name);
    fs.mkdirSync(join(site.dir, "done"), 0o555);
    const runs = [await site.runNextDay(), await site.runNextDay(), await site.runNextDay()];
    expect(runs.map(({ line }) => line)).toEqual(["[posted] a", "[posted] b", "[skipped] no usable source"]);
    expect(runs.map(({ told }) => told.includes("write in done/"))).toEqual([true, false, false]);
    expect((await site.cli("doctor")).stdout).toMatch(/FAILED +inbox .*inbox\/b\.md: It is finished with/);

    site.chmod("done", 0o755);
    expect((await site.runNextDay()).line).toBe("[skipped] no source");
    expect([await site.keys("done/"), await site.keys("set-aside/")]).toEqual([["a.md", "b.md"], []]);
  });

  test("a refused source that cannot go to set-aside/ stops nothing, and is not said to be there", async () => {
    const site = await startSite();
    await site.drop("a.md", "# Thin\n\nToo short.");
    await site.drop("b.md");
    fs.mkdirSync(join(site.dir, "set-aside"), 0o555);
    const { line, told } = await site.runNextDay();
    expect(line).toBe("[posted] b");
    expect(told.match(/\[dawnpost\].*/g)).toEqual(["[dawnpost] 1 item in the inbox passed over"]);

    site.chmod("set-aside", 0o755);
    expect((await site.runNextDay()).told).toContain("1 source set aside");
    expect(await site.keys("set-aside/")).toEqual(["a.md", "a.md.reason.txt"]);
  });

  test("add and export go on past what they cannot read, and name it", async () => {
    const site = await startSite();
    for (const key of ["mine/a.md", "mine/locked.md", "mine/closed/b.md", "posts/2020/c.md", "done/d.md"]) {
      await site.platform.files.put(key, note("Visit"));
    }
    for (const key of ["mine/locked.md", "mine/closed", "posts/2020", "done/d.md"]) site.chmod(key, 0o000);

    const added = await site.cli("add", "mine");
    expect(added.stderr).toMatch(/mine\/locked\.md was not added\. dawnpost may not read it/);
    expect(added.stderr).toMatch(/mine\/closed\/ was not added/);
    expect(await site.keys("inbox/")).toEqual(["a.md"]);

    const { code, stderr } = await site.cli("export", "copy");
    expect(stderr.match(/Not copied: \S+/g).sort()).toEqual(["Not copied: done/d.md:", "Not copied: posts/2020/:"]);
    expect([code, await site.keys("copy/inbox/")]).toEqual([1, ["a.md"]]);
  });

  test("a folder in posts/ that cannot be opened is not taken for an empty one", async () => {
    const site = await startSite();
    await site.platform.files.put("posts/2020/2020-01-01-old.md", note("Old"));
    await site.cli("build");
    site.chmod("posts/2020", 0o000);
    expect((await site.cli("build")).stdout).toContain("posts/2020/: dawnpost may not read it");
    expect(await site.page("posts/old/index.html")).toContain("all 4 hives");
  });
});

describe("in a folder", () => {
  /** Each thing's key, with the start of what the owner is told. */
  function addOddThings(folder) {
    const outside = scratch();
    fs.writeFileSync(join(outside, "secret.md"), note("Secret"));
    fs.mkdirSync(folder, { recursive: true });
    fs.symlinkSync(join(outside, "secret.md"), join(folder, "out.md"));
    fs.symlinkSync(outside, join(folder, "elsewhere"));
    fs.symlinkSync("nowhere.md", join(folder, "dangling.md"));
    fs.symlinkSync("loop.md", join(folder, "loop.md"));
    execFileSync("mkfifo", [join(folder, "pipe.md")]);
    fs.writeFileSync(Buffer.from(join(folder, "caf\xe9.md"), "latin1"), note("Cafe"));
  }

  test("links, pipes and names that are not UTF-8 are passed over, each with its remedy", async () => {
    const world = await startWorld("local");
    addOddThings(join(world.dir, "inbox"));
    // An editor's lock is such a link too, and nothing to tell of.
    fs.symlinkSync("someone@somewhere", join(world.dir, "inbox/.#good.md"));
    await world.drop("good.md");
    expect(await runOnDays(world, 2)).toEqual(["[posted] good", "[skipped] no usable source"]);
    expect(world.subjects()).toEqual(["6 items in the inbox passed over"]);
    for (const line of [
      "out.md: It is a link, which",
      "elsewhere/: It is a link, which",
      "dangling.md: It is a link that leads nowhere",
      "loop.md: It is a link that leads nowhere",
      "pipe.md: It is a pipe",
      "caf\uFFFD.md: Its name is not UTF-8",
    ]) {
      expect(world.messages[0].body).toContain(`inbox/${line}`);
    }
  });

  test("a listing shows what cannot be read, and reading it says why", async () => {
    const { dir, platform } = await startWorld("local");
    addOddThings(join(dir, "posts"));
    const entries = await platform.files.list("posts/");
    expect(Object.fromEntries(entries.map(({ key, obstacle }) => [key, obstacle]))).toEqual({
      "posts/out.md": undefined,
      "posts/elsewhere/": "link",
      "posts/dangling.md": "broken link",
      "posts/loop.md": "broken link",
      "posts/pipe.md": "not a file",
      "posts/caf\uFFFD.md": "name not UTF-8",
    });
    for (const { key, obstacle } of entries.filter(({ key, obstacle }) => obstacle && !key.endsWith("/"))) {
      await expect(platform.files.get(key)).rejects.toMatchObject({ name: "UnreadableFileError", key, obstacle });
    }
  });

  test("an inbox whose drive is away is not called empty, and its draft is kept", async () => {
    const world = await startWorld("local", { writer: MODEL, review: "always" });
    const drive = join(scratch(), "drive");
    fs.mkdirSync(drive);
    fs.symlinkSync(drive, join(world.dir, "inbox"));
    await world.drop("a.md");
    await world.run();
    fs.renameSync(drive, `${drive}.away`);
    expect(await world.run()).toBe("[skipped] no usable source");
    expect(noticesOf(world)[0].body).toContain("inbox/: It is a link that leads nowhere");
    fs.renameSync(`${drive}.away`, drive);
    expect(await world.run()).toBe("[skipped] awaiting review");
    expect(world.model.requests).toHaveLength(2);
  });
});

const OTHER_FILE_SYSTEM = "/dev/shm";

describe.runIf(fs.existsSync(OTHER_FILE_SYSTEM))("an inbox on another file system", () => {
  async function startLinkedSite() {
    const world = await startWorld("local");
    const inbox = fs.mkdtempSync(join(OTHER_FILE_SYSTEM, "dawnpost-test-"));
    onTestFinished(() => fs.rmSync(inbox, { recursive: true }));
    fs.symlinkSync(inbox, join(world.dir, "inbox"));
    return world;
  }

  test("gives its sources to done/ and set-aside/, and takes a released one back", async () => {
    const world = await startLinkedSite();
    await world.drop("a.md", note("Marked", "\n\nCONFIDENTIAL"));
    await world.drop("b.md");
    expect(await world.run()).toBe("[posted] b");
    expect([await world.keys("inbox/"), await world.text("done/b.md")]).toEqual([[], note("b")]);
    expect((await world.cli("release", "a.md")).code).toBe(0);
    world.advance();
    expect(await world.run()).toBe("[posted] marked");
  });

  test.each(["copyFileSync", "fsyncSync", "unlinkSync"])("loses and doubles nothing when %s fails", async (call) => {
    const world = await startLinkedSite();
    await world.drop("a.md");
    world.around = (step, run) => {
      if (step !== "Consume") return run();
      const real = fs[call];
      const spy = vi.spyOn(fs, call).mockImplementation((...args) => {
        if (new Error().stack.includes("move-file")) throw new Error("The power is off.");
        return real(...args);
      });
      return run().finally(() => spy.mockRestore());
    };
    expect(await world.run()).toMatch(/^\[failed\] The power is off/);
    expect(await world.text("inbox/a.md")).toBe(note("a"));
    world.around = (_step, run) => run();
    expect(await world.run()).toBe("[posted] a");
    expect([await world.keys("inbox/"), await world.keys("done/")]).toEqual([[], ["a.md"]]);
    expect(await world.text("done/a.md")).toBe(note("a"));
  });
});

describe.each(HOMES)("on %s seams", (home) => {
  test("an iCloud placeholder is passed over, and its draft waits for the file", async () => {
    const world = await startWorld(home, { writer: MODEL, review: "always" });
    const { files } = world.platform;
    await world.drop("a.md");
    await world.run();
    await files.remove(["inbox/a.md"]);
    await world.drop(".a.md.icloud", "bplist00");
    expect(await runOnDays(world, 2)).toEqual(["[skipped] no usable source", "[skipped] no usable source"]);
    expect(noticesOf(world).map(({ body }) => body)).toEqual([expect.stringMatching(/^inbox\/a\.md: .*iCloud/)]);
    expect(world.subjects()).not.toContain("The inbox is empty");
    await world.run({}, "digest");
    expect(world.messages.at(-1).body).toContain("- inbox/a.md: It is only a placeholder");

    await world.drop("a.md");
    expect(await world.run()).toBe("[skipped] awaiting review");
    expect(world.model.requests).toHaveLength(2);
  });
});

describe("on S3", () => {
  const refusal = (code) => [403, `<Error><Code>${code}</Code></Error>`];

  /** Refuses the requests whose method and address match. Gives the function that ends that. */
  function refuse({ aws }, pattern, code = "AccessDenied") {
    aws.intercept = (request, pass) => (pattern.test(`${request.method} ${request.url}`) ? refusal(code) : pass());
    return () => Object.assign(aws, { intercept: (_request, pass) => pass() });
  }

  test("an object over 5 GB or in an archive is passed over, unless it has been restored", async () => {
    const world = await startWorld("aws");
    const restored = "<RestoreStatus><RestoreExpiryDate>2030-01-01T00:00:00Z</RestoreExpiryDate></RestoreStatus>";
    const listedWith = {
      "a.md": `<Size>${6 * 2 ** 30}</Size>`,
      "b.md": "<Size>9</Size><StorageClass>DEEP_ARCHIVE</StorageClass>",
      "c.md": `<Size>9</Size><StorageClass>GLACIER</StorageClass>${restored}`,
    };
    for (const name of Object.keys(listedWith)) await world.drop(name);
    world.aws.intercept = async ({ url }, pass) => {
      const [status, body, headers] = await pass();
      if (!url.includes("prefix=inbox")) return [status, body, headers];
      const listing = String(body).replace(
        /<Contents>[\s\S]*?<Key>inbox\/(.*?)<[\s\S]*?<\/Contents>/g,
        (object, name) =>
          object.replace(/<StorageClass>.*?<\/StorageClass>/, "").replace(/<Size>\d+<\/Size>/, listedWith[name]),
      );
      return [status, listing];
    };
    expect(await runOnDays(world, 2)).toEqual(["[posted] c", "[skipped] no usable source"]);
    expect(world.subjects()).toEqual(["2 items in the inbox passed over"]);
    expect(world.messages[0].body).toMatch(/a\.md: It is over 5 GB.*\n.*b\.md: S3 has archived it/);
  });

  test.each([
    ["InvalidObjectState", "S3 has archived it"],
    ["AccessDenied", "S3 denies access"],
  ])("an object that answers %s is passed over, and tried again by each run", async (code, words) => {
    const world = await startWorld("aws");
    for (const name of ["a.md", "b.md"]) await world.drop(name);
    const allow = refuse(world, /^GET \/content\/inbox\/a\.md/, code);
    expect(await runOnDays(world, 5)).toEqual(["[posted] b", ...Array(4).fill("[skipped] no usable source")]);
    expect(world.messages.map(({ body }) => body)).toEqual([expect.stringContaining(`inbox/a.md: ${words}`)]);
    expect((await world.cli("doctor")).stdout).toMatch(/FAILED +inbox .*inbox\/a\.md/);
    allow();
    expect(await world.run()).toBe("[posted] a");
  });

  test("sources that cannot be deleted are paid for once, and moved later", async () => {
    const world = await startWorld("aws", { writer: MODEL });
    world.model.reply = ({ prompt }) => (prompt.includes("# a") ? thinReply() : undefined);
    for (const name of ["a.md", "b.md"]) await world.drop(name);
    const allow = refuse(world, /^DELETE \/content\/inbox\//);
    expect(await runOnDays(world, 2)).toEqual(["[posted] b", "[skipped] no usable source"]);
    expect(world.subjects()).toEqual(["2 items in the inbox passed over"]);
    allow();
    await world.run();
    expect([await world.keys("inbox/"), await world.keys("done/")]).toEqual([[], ["b.md"]]);
    expect(await world.keys("set-aside/")).toEqual(["a.md", "a.md.reason.txt"]);
    expect(world.model.requests.map(({ kind }) => kind)).toEqual(["write", "write", "judge"]);
  });

  test("a rejected source that cannot be moved is not written again", async () => {
    const world = await startWorld("aws", { writer: MODEL, review: "always" });
    await world.drop("a.md");
    await world.run();
    const allow = refuse(world, /^PUT \/content\/set-aside\//);
    const [draft] = await listHeldDrafts(world.platform);
    await expect(reject(world.platform, draft, "No bees.", false)).rejects.toThrow("cannot be moved to set-aside/");
    expect(await runOnDays(world, 2)).toEqual(["[skipped] no usable source", "[skipped] no usable source"]);
    allow();
    await world.run();
    expect(await world.text("set-aside/a.md.reason.txt")).toContain("You rejected its article");
    expect(world.model.requests).toHaveLength(2);
  });

  test("an unverified post is retracted although its source cannot be moved, and stays down", async () => {
    const world = await startWorld("aws");
    await world.drop("a.md");
    world.around = (step, call) => (step === "Verify" ? Promise.reject(new Error("Down.")) : call());
    await world.run();
    world.around = (_step, call) => call();
    refuse(world, /^PUT \/content\/set-aside\//);
    expect((await world.cli("retract", "a")).stdout).toBe("[retracted] a\n");
    world.advance();
    expect(await world.run()).toBe("[skipped] no usable source");
    expect(await world.keys("posts/")).toEqual([]);
  });
});
