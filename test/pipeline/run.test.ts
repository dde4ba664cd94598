import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { HOUR } from "../../functions/platform/time.js";
import { serve } from "../support/http.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

const event = (name) => JSON.parse(readFileSync(`events/${name}.json`, "utf8"));

describe.each(HOMES)("a run on %s seams", (home) => {
  test("turns the oldest source into a verified post, once", async () => {
    const world = await startWorld(home, { writer: MODEL });
    await world.platform.files.put("rules.md", "# Rules\n\n- No puns.\n");
    await world.drop("spring.md", note("Spring visit"));
    await world.drop("summer.md", note("Summer visit"));

    expect(await world.run(event("rerun"))).toBe("[posted] spring-visit");
    expect(await world.keys("inbox/")).toEqual(["summer.md"]);
    expect(await world.text("done/spring.md")).toBe(note("Spring visit"));
    expect(await world.keys("posts/")).toEqual(["2027-03-01-spring-visit.md"]);
    expect(await world.keys("drafts/")).toEqual([]);
    expect(await world.page("posts/spring-visit/index.html")).toContain("all 4 hives");
    expect(await world.page("index.html")).toContain("posts/spring-visit/");
    expect(await world.page("feed.xml")).toContain("Spring visit");
    expect(world.model.requests.map(({ kind }) => kind)).toEqual(["write", "judge"]);
    expect(world.model.requests[0].prompt).toMatch(/2027-03-01[\s\S]*No puns\.|No puns\.[\s\S]*2027-03-01/);
    if (home === "aws") expect(world.aws.invalidations.size).toBe(1);

    const evidence = JSON.parse(await world.text("evidence/posts/spring-visit.json"));
    expect(evidence).toMatchObject({ format: 1, model: MODEL.model, calls: 2, usd: 0.014, review: null });
    const { cites } = evidence.sentences.find(({ text }) => text.includes("4 hives"));
    expect(evidence.passages[cites[0]]).toContain("all 4 hives");

    expect(await world.run(event("rerun"))).toBe("[skipped] already posted");
    expect(world.model.requests).toHaveLength(2);
  });

  test("logs JSON with the run's context, and keeps the source's text out of logs and history", async () => {
    const world = await startWorld(home, { writer: MODEL });
    await world.drop("a.md", note("Spring visit"));
    await world.run();
    const run_id = expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
    for (const line of world.logs) {
      expect(line).toMatchObject({
        job_name: "publish",
        run_id,
        started_at: expect.any(String),
        status: expect.any(String),
      });
    }
    expect(new Set(world.logs.map((line) => line.run_id)).size).toBe(1);
    expect(world.logs.at(-1)).toMatchObject({ message: "[posted] spring-visit", status: "succeeded" });
    expect(JSON.stringify([world.logs, world.history])).not.toMatch(/bees|hives/);
  });

  test("twenty started at once give one post", async () => {
    const world = await startWorld(home);
    await Promise.all(["a.md", "b.md", "c.md"].map((name) => world.drop(name)));
    const lines = await Promise.all(Array.from({ length: 20 }, () => world.run()));
    expect(lines.filter((line) => line.startsWith("[posted]"))).toHaveLength(1);
    expect(lines.filter((line) => /^\[skipped\] already (running|posted)$/.test(line))).toHaveLength(19);
    expect(await world.keys("posts/")).toHaveLength(1);
    expect(await world.keys("inbox/")).toHaveLength(2);
  });

  test("fails if the site answers 200 with an old page, and the next day's run finishes the post for free", async () => {
    let stale = true;
    const site = await serve(async ({ url }) => [
      200,
      stale ? "<h1>a</h1>" : await world.page(`${url.slice(1)}index.html`),
    ]);
    const world = await startWorld(home, {
      site: { title: "T", url: site.url },
      verify: { publicUrl: true },
      writer: MODEL,
    });
    await world.drop("a.md");
    expect(await world.run()).toMatch(/^\[failed\] .*answered 200, but not with this revision/);
    expect(site.requests.length).toBeGreaterThan(5);
    expect(await world.keys("inbox/")).toEqual(["a.md"]);
    expect(world.subjects()).toEqual(["publish: Run failed"]);

    stale = false;
    world.advance();
    await world.drop("b.md");
    expect(await world.run()).toBe("[posted] b");
    expect(await world.keys("posts/")).toEqual(["2027-03-01-a.md", "2027-03-02-b.md"]);
    expect(await world.keys("done/")).toEqual(["a.md", "b.md"]);
    expect(world.model.requests).toHaveLength(4);
  });

  test("takes its date from the due time in the site's zone", async () => {
    const world = await startWorld(
      home,
      { schedule: { timeZone: "Pacific/Auckland" } },
      { start: "2027-03-01T18:40:00Z" },
    );
    await world.drop("a.md");
    world.around = async (step, call) => {
      // The run drags on past local midnight.
      if (step === "Pick") world.advance(17 * HOUR);
      return call();
    };
    expect(await world.run({ scheduledTime: "2027-03-01T18:40:00Z" })).toBe("[posted] a");
    expect(await world.keys("posts/")).toEqual(["2027-03-02-a.md"]);
  });

  test("publishes for a past day, and refuses the future and a start after the day's end", async () => {
    const world = await startWorld(home, {}, { start: "2027-01-03T00:10:00Z" });
    await world.drop("a.md");
    expect(await world.run(event("scheduled"))).toBe("[skipped] too late");
    expect(await world.run({ date: "2027-01-04" })).toMatch(/^\[failed\] 2027-01-04 is in the future/);
    expect(await world.run({ scheduledTime: "2027-01-04T07:40:00Z" })).toMatch(
      /^\[failed\] scheduledTime must be a past time/,
    );
    expect(await world.run(event("past-day"))).toBe("[posted] a");
    expect(await world.keys("posts/")).toEqual(["2027-01-01-a.md"]);
  });

  test("ignores leftovers, takes next/ first, lets dated names wait, and handles any name", async () => {
    const world = await startWorld(home);
    const ignored = [
      ".hidden.md",
      ".git/a.md",
      "~$a.docx",
      "a.md~",
      "a.md.swp",
      "a.pdf.crdownload",
      "b.md.part",
      "b.md",
      "Thumbs.db",
    ];
    for (const name of [...ignored, "2027-03-04 launch.md"]) await world.drop(name, note("Launch"));
    await world.drop("50% a+b & c=d?.md", note("Größe der Beuten"));
    await world.drop("next/زنبور пчёлы.txt", note("Пчёлы зимой"));
    const lines = [];
    for (let day = 0; day < 5; day++, world.advance()) lines.push(await world.run());
    expect(lines.map((line) => line.split(" ")[0])).toEqual([
      "[posted]",
      "[posted]",
      "[skipped]",
      "[posted]",
      "[skipped]",
    ]);
    expect(lines[0]).toMatch(/^\[posted\] (пч|pch)/);
    expect(lines.slice(2)).toEqual(["[skipped] no source", "[posted] launch", "[skipped] no source"]);
    expect(await world.keys("done/")).toEqual(["2027-03-04 launch.md", "50% a+b & c=d?.md", "زنبور пчёлы.txt"]);
    expect(await world.keys("inbox/")).toEqual(ignored.sort());
  });

  test("sets thin sources aside with a reason", async () => {
    const world = await startWorld(home);
    for (const name of "abcd") await world.drop(`${name}.md`, `# Only ${name}\n\nToo short.`);
    expect(await world.run()).toBe("[skipped] thin source");
    expect(await world.keys("inbox/")).toEqual([]);
    await world.drop("e.md");
    expect(await world.text("set-aside/a.md.reason.txt")).toMatch(/too thin[\s\S]*words/);
    expect(world.subjects()).toContain("4 sources set aside");
    expect(await world.run()).toBe("[posted] e");
  });

  test("keeps an earlier file in done/, never reuses a slug, and sets a copy aside", async () => {
    const world = await startWorld(home);
    const texts = [note("Visit"), note("Rain").replace("Rain", "Visit"), note("Visit").replaceAll("\n", "\r\n")];
    const lines = [];
    for (const text of texts) {
      await world.drop("notes.md", text);
      lines.push(await world.run());
      world.advance();
    }
    expect(lines).toEqual(["[posted] visit", "[posted] visit-2", "[skipped] unusable source"]);
    expect([await world.text("done/notes.md"), await world.text("done/notes (2).md")]).toEqual(texts.slice(0, 2));
    expect(await world.text("set-aside/notes.md.reason.txt")).toContain('already used for the post "visit"');
  });

  test("counts the owner's own post for the day, and puts it live", async () => {
    const world = await startWorld(home);
    await world.drop("a.md");
    await world.platform.files.put("posts/mine.md", "---\ntitle: Mine\ndate: 2027-03-01\n---\nBy hand.\n");
    expect(await world.run()).toBe("[skipped] already posted");
    expect(await world.page("posts/mine/index.html")).toContain("By hand.");
    expect(await world.keys("inbox/")).toEqual(["a.md"]);
  });

  test("sees the owner's files that are newer than its cache", async () => {
    const world = await startWorld(home);
    for (const name of ["a.md", "b.md", "c.md"]) await world.drop(name);
    await world.run();
    world.advance();
    await world.platform.files.put("posts/2030-01-01-b.md", "# Later\n\nBy hand.\n");
    expect(await world.run()).toBe("[posted] b-2");
    world.advance();
    await world.platform.files.remove(["posts/2027-03-01-a.md"]);
    expect(await world.run()).toBe("[posted] c");
    expect(await world.page("posts/a/index.html")).toBeUndefined();
  });

  test("a dry run changes nothing but the spend", async () => {
    const world = await startWorld(home, { writer: MODEL });
    await world.drop("a.bin", Buffer.from([0, 1, 2, 255]));
    await world.drop("b.md");
    expect(await world.run(event("dry-run"))).toBe("[skipped] dry run");
    expect(world.model.requests).toHaveLength(2);
    const outside = (await world.keys("")).filter((key) => !/^(\.dawnpost\/|dawnpost\.yaml)/.test(key));
    expect(outside).toEqual(["inbox/a.bin", "inbox/b.md"]);
    expect(await world.platform.ledger.get("jobs", "publish")).toBeUndefined();
    expect((await world.platform.ledger.get("spend", "2027-03")).value.usd).toBeCloseTo(0.014);
    expect([await world.publicText(), world.messages]).toEqual(["", []]);
  });

  test("rebuilds on request, which restores a changed page", async () => {
    const world = await startWorld(home);
    await world.drop("a.md");
    await world.run();
    const before = await world.publicText();
    await world.platform.publicFiles.put("posts/a/index.html", "defaced");
    expect(await world.run(event("rebuild"))).toBe("[built] the site");
    expect(await world.publicText()).toBe(before);
  });
});
