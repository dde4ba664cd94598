import { symlinkSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { startAdding } from "../../functions/actions/add.js";
import { copyFiles } from "../../functions/actions/copy-site.js";
import { approve, listHeldDrafts, reject } from "../../functions/actions/decide.js";
import { release } from "../../functions/actions/release.js";
import { surveyInbox } from "../../functions/actions/survey-inbox.js";
import { linkedPictureFinder, readCompanion } from "../../functions/inbox/linked-pictures.js";
import { TransientError } from "../../functions/platform/errors.js";
import { listDrafts } from "../../functions/records/draft-store.js";
import { HOMES, note, startWorld } from "../support/world.js";

const showing = (title, link = "![](images/1.png)") => note(title, `\n\n${link}\n`);
const marked = (title, link?) => `CONFIDENTIAL\n\n${showing(title, link)}`;
const PASSWORD = "Mention that the password: Xk9#mQ2$vLp7 works.";

async function siteWith(home, inbox, settings = {}) {
  const world = await startWorld(home, settings);
  const { files } = world.platform;
  for (const [name, body] of Object.entries(inbox)) await world.drop(name, body);
  const keyIn = async (place, name) => place + (await world.keys(place)).find((key) => `/${key}`.endsWith(`/${name}`));
  return Object.assign(world, {
    files,
    keyIn,
    /** What the source of this name finds there for a link. */
    async pictureOf(place, name, link = "images/1.png") {
      const bytes = await readCompanion(files, await linkedPictureFinder(files, await keyIn(place, name))(link));
      return bytes && Buffer.from(bytes).toString();
    },
    briefOf: async (place, name) => world.text(`${await keyIn(place, name)}.brief.txt`),
    async add(name, text, { picture, brief }: { picture?: string; brief?: string } = {}) {
      const add = await startAdding(world.platform);
      return add({
        name,
        folders: [],
        read: () => Buffer.from(text),
        readBrief: () => brief && Buffer.from(brief),
        findPictures: (links) => links.map((path) => picture && { path, read: () => Buffer.from(picture) }),
      });
    },
    nextDay() {
      world.advance();
      return world.run();
    },
  });
}

describe.each(HOMES)("on %s", (home) => {
  test("namesakes keep their own pictures through add, set-aside/, release and done/", async () => {
    const site = await siteWith(home, {});
    await site.add("note.md", marked("Pears"), { picture: "pear", brief: "For cooks." });
    await site.add("note.md", marked("Plums"), { picture: "plum" });
    expect((await surveyInbox(site.platform)).queue).toHaveLength(2);
    expect(await site.run()).toBe("[skipped] unusable source");
    expect(await site.keys("inbox/")).toEqual([]);

    await expect(release(site.platform, "note.md")).rejects.toThrow(/Several files .* set-aside\/note-files-/);
    for (const key of await site.keys("set-aside/")) if (key.endsWith("note.md")) await release(site.platform, key);
    expect(await site.keys("set-aside/")).toEqual([]);
    expect([await site.nextDay(), await site.nextDay()].join()).toMatch(/posted.*posted/);

    expect(await site.keys("inbox/")).toEqual([]);
    const done = (await site.keys("done/")).filter((key) => key.endsWith("note.md"));
    const found = done.map(async (key) => [
      /Pears|Plums/.exec(await site.text(`done/${key}`))[0],
      await site.pictureOf("done/", key),
      await site.briefOf("done/", key),
    ]);
    expect((await Promise.all(found)).sort()).toEqual([
      ["Pears", "pear", "For cooks.\n"],
      ["Plums", "plum", undefined],
    ]);
  });

  test("a shared picture stays until its last note has gone, and goes with each", async () => {
    const site = await siteWith(home, {
      "a.md": showing("A"),
      "b.md": showing("B", "![[1.PNG]]"),
      "images/1.png": "1",
    });
    expect(await site.run()).toBe("[posted] a");
    expect(await site.keys("inbox/")).toEqual(["b.md", "images/1.png"]);
    expect(await site.nextDay()).toBe("[posted] b");
    expect(await site.keys("inbox/")).toEqual([]);
    expect([await site.pictureOf("done/", "a.md"), await site.pictureOf("done/", "b.md", "**/1.PNG")]).toEqual([
      "1",
      "1",
    ]);
  });

  test("a note whose picture is missing never gets another's", async () => {
    const site = await siteWith(home, {
      "sub/a.md": showing("A", "![](1.png)"),
      "sub/1.png": "a's",
      "2099-01-01 b.md": showing("B", "![[1.png]]"),
    });
    expect(await site.pictureOf("inbox/", "2099-01-01 b.md", "**/1.png")).toBeUndefined();
    await site.run();
    expect(await site.keys("inbox/")).toEqual(["2099-01-01 b.md"]);

    await site.drop("images/1.png", "someone's");
    expect(await site.add("c.md", showing("C"))).toMatchObject({ outcome: "queued", missing: ["images/1.png"] });
    expect(await site.pictureOf("inbox/", "c.md")).toBeUndefined();
  });

  test("a picture or brief without a source waits three days for one, even while there is material", async () => {
    const later = { "2099-01-01 a.md": showing("A"), "images/1.png": "1", "early.png": "2", "lost.png": "3" };
    const site = await siteWith(home, { ...later, "gone.md.brief.txt": "Short." });
    expect([await site.run(), await site.nextDay(), await site.nextDay()]).toEqual(
      Array(3).fill("[skipped] no source"),
    );
    await site.drop("b.md", showing("B", "![](early.png)"));
    expect(await site.nextDay()).toBe("[posted] b");
    expect(await site.keys("inbox/")).toEqual(["2099-01-01 a.md", "images/1.png"]);
    expect(await site.text("set-aside/lost.png.reason.txt")).toMatch(/No source in the inbox shows/);
    expect(await site.text("set-aside/gone.md.brief.txt")).toBe("Short.");
    expect(site.subjects()).toContain("2 sources set aside");
  });

  const SECOND_THOUGHTS = {
    "a changed picture": (site) => site.drop("images/1.png", "other"),
    "a removed picture": (site) => site.files.remove(["inbox/images/1.png"]),
    "a picture that comes late": (site) => site.drop("late.png", "late"),
    "a changed brief": (site) => site.drop("a.md.brief.txt", "For growers."),
    "a removed brief": (site) => site.files.remove(["inbox/a.md.brief.txt"]),
  };
  const WITH_ALL = {
    "images/1.png": "1",
    "a.md.brief.txt": "For cooks.",
    "a.md": `---\ndate: 2024-11-03\n---\n${showing("A", "![](images/1.png) ![](late.png)")}`,
  };

  test.each(Object.keys(SECOND_THOUGHTS))("%s voids a draft, even an approved one", async (change) => {
    const site = await siteWith(home, WITH_ALL, { review: "always" });
    await site.run();
    const [held] = await listHeldDrafts(site.platform);
    expect(held).toMatchObject({ angle: "For cooks.", source_date: "2024-11-03" });
    await approve({ ...site.platform, executions: { start: async () => "later" } }, held);
    await SECOND_THOUGHTS[change](site);
    expect(await site.run()).toBe("[skipped] awaiting review");
  });

  test("a first brief voids a held draft", async () => {
    const site = await siteWith(home, { "a.md": note("A") }, { review: "always" });
    await site.run();
    const [held] = await listHeldDrafts(site.platform);
    await site.add("a.md", note("A"), { brief: "For cooks." });
    await expect(approve(site.platform, held)).rejects.toThrow(/void/);
    await site.run();
    expect(await listDrafts(site.files)).toMatchObject([{ stage: "held", angle: "For cooks." }]);
  });

  test("touching them voids nothing, nor does moving the site", async () => {
    const old = await siteWith("local", WITH_ALL, { review: "always" });
    await old.run();
    const site = await siteWith(home, {}, { review: "always" });
    await copyFiles(old.files, site.files, { toS3: false });
    await approve(site.platform, (await listHeldDrafts(site.platform))[0]);
    expect(await site.idle()).toBe("[posted] a");
  });

  test.each(["Check", "Build"])("a picture that is removed before %s is not in the draft that goes out", async (at) => {
    const site = await siteWith(home, WITH_ALL);
    let first: string;
    site.around = async (step, call) => {
      if (step !== at || first) return call();
      first = (await listDrafts(site.files))[0].source.companions.sha256;
      await site.files.remove(["inbox/images/1.png"]);
      if (at === "Build") throw new Error("The power is cut.");
      return call();
    };
    if (at === "Build") expect(await site.run()).toMatch(/failed/);
    expect(await site.run()).toBe("[posted] a");
    const claim = await site.platform.ledger.get("publisher", "claim");
    expect(claim.value.source.companions.sha256).not.toBe(first);
  });

  test("a rejected source takes them along", async () => {
    const site = await siteWith(home, WITH_ALL, { review: "always" });
    await site.run();
    await reject(site.platform, (await listHeldDrafts(site.platform))[0], "Less jargon", false);
    expect(await site.keys("inbox/")).toEqual([]);
    expect(await site.pictureOf("set-aside/", "a.md")).toBe("1");
    expect(await site.text(`${await site.keyIn("set-aside/", "a.md")}.reason.txt`)).toMatch(/move the whole folder/);
  });

  test("adding a note again renews its pictures, and loses none", async () => {
    const site = await siteWith(home, {});
    await site.add("a.md", showing("A"), { picture: "first", brief: "First." });
    await site.add("a.md", showing("A"), { picture: "second", brief: "Second." });
    expect([await site.pictureOf("inbox/", "a.md"), await site.briefOf("inbox/", "a.md")]).toEqual([
      "second",
      "Second.\n",
    ]);
    await site.add("a.md", showing("A"));
    expect(await site.pictureOf("inbox/", "a.md")).toBeUndefined();
    expect((await surveyInbox(site.platform)).queue).toHaveLength(1);
    expect([await site.text("set-aside/1.png"), await site.text("set-aside/1 (2).png")]).toEqual(["first", "second"]);
  });

  test("a description that holds a credential is not handed on", async () => {
    const site = await siteWith(home, {});
    const password = PASSWORD.replace("#", "");
    const noise = { type: "gaussian", mean: 128, sigma: 30 };
    await site.drop(
      "1.png",
      await sharp({ create: { width: 400, height: 300, channels: 3, noise } })
        .png()
        .toBuffer(),
    );
    await site.drop("a.md", showing("A", `![[1.png|${password}]]`));
    expect(await site.run()).toBe("[posted] a");
    expect(await site.text("posts/2027-03-01-a.md")).toContain("![A](pictures/");
    expect(await site.publicText()).not.toContain(password);
  });

  test("another brief replaces the first, under whatever name the file waits", async () => {
    const site = await siteWith(home, { "a.md": note("Other") });
    await site.add("a.md", note("A"), { brief: "First." });
    await site.files.remove(["inbox/a.md"]);
    await site.add("a.md", note("A"), { brief: "Second." });
    expect(await site.keys("inbox/")).toEqual(["a (2).md", "a (2).md.brief.txt"]);
    expect(await site.briefOf("inbox/", "a (2).md")).toBe("Second.\n");
  });

  test.each([
    [PASSWORD, /The brief holds .* in line 1/],
    ["x".repeat(2001), /more than 2,000 characters/],
  ])("a bad brief is not added, and one written by hand sets its source aside (%#)", async (brief, reason) => {
    const site = await siteWith(home, { "a.md": note("A"), "a.md.brief.txt": brief });
    expect(await site.add("b.md", note("B"), { brief })).toMatchObject({ outcome: "not added", reason });
    expect(await site.run()).toBe("[skipped] unusable source");
    expect(await site.text(`${await site.keyIn("set-aside/", "a.md")}.reason.txt`)).toMatch(reason);
    expect(await site.briefOf("set-aside/", "a.md")).toBe(brief);
    await expect(release(site.platform, "a.md")).rejects.toThrow(reason);
  });
});

test("a note that cannot be read takes its pictures along", async () => {
  const site = await siteWith("local", { "a.md": `${showing("A")}<!-- never closed`, "images/1.png": "1" });
  expect(await site.run()).toBe("[skipped] unusable source");
  expect(await site.pictureOf("set-aside/", "a.md")).toBe("1");
});

test("only a picture below the source's folder is read, in any case and Unicode form", async () => {
  const site = await siteWith("local", { "sub/a.md": "", "sub/Cafe\u0301.PNG": "own", "out.png": "out" });
  await site.drop("sub/b.txt", "text");
  symlinkSync(join(site.dir, "inbox/out.png"), join(site.dir, "inbox/sub/link.png"));
  symlinkSync(join(site.dir, "inbox"), join(site.dir, "inbox/sub/up"));
  expect(await site.pictureOf("inbox/", "a.md", "café.png")).toBe("own");
  const outside = ["../out.png", join(site.dir, "inbox/out.png"), "link.png", "up/out.png", "**/out.png", "b.txt"];
  for (const link of outside) expect(await site.pictureOf("inbox/", "a.md", link), link).toBeUndefined();
});

describe.each(["before", "after"])("a run that dies %s any write of a move", (moment) => {
  test.each([
    ["done/", showing("A")],
    ["set-aside/", marked("A")],
  ])("is finished by the next, in %s", async (place, text) => {
    for (let fatal = 0, writes = 1; fatal < writes; fatal++) {
      const site = await siteWith("local", { "a.md": text, "images/1.png": "1", "a.md.brief.txt": "Short." });
      writes = 0;
      const files = Object.create(site.files);
      for (const method of ["put", "move", "remove"]) {
        files[method] = async (...parameters) => {
          if (writes > fatal) throw new TransientError("Dead.");
          const isFatal = /^(inbox|done|set-aside)\//.test(String(parameters[0])) && writes++ === fatal;
          const result = isFatal && moment === "before" ? undefined : await site.files[method](...parameters);
          if (isFatal) throw new TransientError("Dead.");
          return result;
        };
      }
      site.platformFor = () => ({ ...site.platform, files });
      await site.run();
      const hasDied = writes > fatal;
      site.platformFor = () => site.platform;
      await site.run();

      expect(await site.keys("inbox/")).toEqual([]);
      expect((await site.keys(place)).filter((key) => !key.endsWith(".reason.txt"))).toHaveLength(3);
      expect([await site.pictureOf(place, "a.md"), await site.briefOf(place, "a.md")]).toEqual(["1", "Short."]);
      if (hasDied) writes = fatal + 2;
      else expect(fatal).toBeGreaterThan(4);
    }
  });
});
