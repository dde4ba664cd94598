import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { requestRetraction } from "../../functions/actions/retract.js";
import { addDays, DAY } from "../../functions/platform/time.js";
import { serve } from "../support/http.js";
import { errorReply } from "../support/model-server.js";
import { scratch } from "../support/scratch.js";
import { dawnpost, HOMES, MODEL, note, startWorld } from "../support/world.js";

const today = () => new Date().toISOString().slice(0, 10);

async function site(home, overrides = {}) {
  const world = await startWorld(home, overrides, { start: null });
  const json = async (...args) => JSON.parse((await world.cli(...args, "--json")).stdout);
  return Object.assign(world, { json });
}

describe.each(HOMES)("the CLI on %s seams", (home) => {
  test("add, queue, run, status, log, correct and retract", async () => {
    const world = await site(home);
    await world.drop("z.md");
    const folder = scratch();
    mkdirSync(join(folder, "more"));
    const given = { "z.md": note("Second"), "more/zz scan.pdf": "%PDF-1.4 cut off", "more/.DS_Store": "" };
    for (const [name, text] of Object.entries(given)) writeFileSync(join(folder, name), text);
    const added = await world.cli("add", join(folder, "z.md"), join(folder, "more"));
    expect(added.stderr).toMatch(/zz scan\.pdf is queued, but a run will set it aside/);
    expect((await world.json("queue")).map(({ source }) => source)).toEqual(["z.md", "z (2).md", "zz scan.pdf"]);

    expect(await world.cli("run")).toMatchObject({ code: 0, stdout: "[posted] z\n" });
    expect((await world.json("queue"))[0]).toEqual({ source: "z (2).md", date: addDays(today(), 1) });
    expect((await world.json("status")).find(({ job_name }) => job_name === "publish")).toMatchObject({
      last_status: "succeeded",
      last_items: 1,
      consecutive_failures: 0,
      next_due_at: expect.stringContaining("T07:40:00Z"),
    });
    writeFileSync(join(folder, "new.md"), "Mended text.");
    expect((await world.cli("correct", "z", "--note", "Mended.", "--file", join(folder, "new.md"))).stdout).toBe(
      "[corrected] z\n",
    );
    expect(await world.page("posts/z/index.html")).toContain("Mended text.");
    expect((await world.cli("retract", "z")).stdout).toBe("[retracted] z\n");
    expect((await world.json("log")).map(({ line }) => line)).toEqual(["[retracted] z", "[corrected] z", "[posted] z"]);
  });

  test("review list, reject and approve", async () => {
    const world = await site(home, { writer: MODEL, review: "always" });
    for (const name of ["Alder.md", "Birch.md"]) await world.drop(name);
    await world.run();
    expect(await world.json("review", "list")).toEqual([
      { slug: "alder", doubts: [], heldBackPictures: 0, title: "Alder", url: expect.stringContaining("/review/") },
    ]);
    expect((await world.cli("review", "reject", "alder", "--reason", "No tree names.")).code).toBe(0);
    expect(await world.text("rules.md")).toBe("- No tree names.\n");
    await world.run();
    expect(await world.cli("review", "approve", "birch")).toMatchObject({ code: 0, stdout: "[posted] birch\n" });
    expect((await world.cli("review", "approve", "birch")).code).toBe(2);
  });

  test("pause, resume, a dry run, a failing run, check and jobs", async () => {
    const world = await site(home, { writer: MODEL });
    await world.drop("a.md");
    await world.cli("pause");
    expect(await world.run()).toBe("[skipped] paused");
    await world.cli("resume");
    const dry = await world.cli("run", "--dry-run");
    expect(dry.stdout).toBe("[skipped] dry run\n");
    expect(dry.stderr).toMatch(/all 4 hives[\s\S]*Findings: none/);
    expect(await world.keys(".dawnpost/dry-runs/")).toEqual([]);
    expect((await world.cli("check")).code).toBe(0);
    world.model.reply = () => errorReply("AccessDeniedException");
    expect(await world.cli("run")).toMatchObject({ code: 1, stdout: expect.stringMatching(/^\[failed\] [^\n]+\n$/) });
    expect(await world.cli("check")).toMatchObject({ code: 1, stdout: expect.stringContaining("publish: Run failed") });
    expect((await world.cli("jobs")).stdout).toMatch(
      /^Name +Schedule +Concurrency +Timeout +Idempotent\? +Monitor\n(.+\n){3}$/,
    );
  });

  test("export makes a working site, which imports again with its queue in order", async () => {
    const world = await site(home);
    for (const name of ["a.md", "b.md", "next/c.md"]) await world.drop(name);
    await world.run();
    const copy = join(scratch(), "copy");
    expect((await world.cli("export", copy)).code).toBe(0);
    expect(readFileSync(join(copy, "public/posts/c/index.html"), "utf8")).toBe(await world.page("posts/c/index.html"));
    expect((await dawnpost(["run", "--dir", copy])).stdout).toBe("[skipped] already posted\n");
    expect((await world.cli("export", copy)).code).toBe(2);

    const other = await site(home);
    expect((await other.cli("import", copy)).code).toBe(0);
    expect((await other.cli("build")).stdout).toMatch(/^\[built\]/);
    expect(await other.page("index.html")).toContain("posts/c/");
    other.advance(DAY);
    expect(await other.run()).toBe("[posted] a");
  });
});

test("doctor reports each thing separately, with the remedy, and --smoke publishes nothing", async () => {
  const world = await site("aws", { writer: MODEL, alerts: { email: "owner@example.com" } });
  await world.drop("a.md");
  await world.run({ errand: "build" });
  expect((await world.json("doctor", "--smoke")).filter(({ status }) => status !== "ok")).toEqual([]);
  expect([world.subjects(), await world.keys("posts/")]).toEqual([["Test alert"], []]);

  Object.assign(world.aws, { subscriptionArn: "PendingConfirmation", scheduleState: "DISABLED" });
  world.model.reply = () => errorReply("AccessDeniedException");
  const { code, stdout } = await world.cli("doctor");
  expect(code).toBe(1);
  for (const line of [
    /FAILED +model/,
    /FAILED +alerts +owner@example.com has not confirmed/,
    /FAILED +schedule: publish.*disabled/,
    /ok +site URL/,
  ]) {
    expect(stdout).toMatch(line);
  }
  expect(await dawnpost(["status", "--env", "other"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no deployment "other" in eu-central-1'),
  });
});

test("the sample site posts, and then has already posted", async () => {
  const dir = scratch();
  await dawnpost(["init", "--sample"], { cwd: dir });
  expect((await dawnpost(["run"], { cwd: dir })).stdout).toBe("[posted] a-compost-heap-that-keeps-working-in-winter\n");
  expect(await dawnpost(["run"], { cwd: dir })).toMatchObject({ code: 0, stdout: "[skipped] already posted\n" });
  expect((await dawnpost(["init"], { cwd: dir })).code).toBe(2);
  await dawnpost(["units", "--out", "units"], { cwd: dir });
  expect(readdirSync(join(dir, "units"))).toHaveLength(8);
});

test("separate processes started at once give one post", async () => {
  const world = await site("local");
  for (const name of ["a.md", "b.md"]) await world.drop(name);
  const runs = await Promise.all(Array.from({ length: 8 }, () => world.cli("run")));
  expect(
    runs.filter(({ stdout }) => !/^\[skipped\] already (running|posted)\n$/.test(stdout)).map(({ stdout }) => stdout),
  ).toEqual(["[posted] a\n"]);
});

test("a timer's run answers its due time once, and its messages reach the webhook as plain text", async () => {
  const webhook = await serve();
  const world = await site("local", { schedule: { cron: "0 0 * * *" }, alerts: { webhook: webhook.url } });
  const sent = () => webhook.requests.map(({ body }) => JSON.parse(body).text);
  await world.platform.files.put("drafts/0123456789abcdef.json", "{ damaged");
  expect((await world.cli("run", "--scheduled")).code).toBe(1);
  expect((await world.cli("run", "--scheduled")).stdout).toBe("[skipped] already tried\n");
  expect(sent()).toEqual([expect.stringMatching(/Run failed\n.*is damaged/)]);

  await world.platform.files.remove(["drafts/0123456789abcdef.json"]);
  await world.platform.files.put("posts/<!channel>.md", "");
  await world.cli("run");
  expect(sent()[1]).toContain("posts/&lt;!channel&gt;.md");
});

test.each([
  ["site: {}", "site.title is missing"],
  ["site: { title: A }\nshedule: {}", "shedule is not a setting"],
  ["site: { title: A }\nschedule: { cron: 7 am }", "schedule.cron"],
  ["site: { title: A }\nschedule: { timeZone: Berlin }", "schedule.timeZone must be a time zone"],
  ["site:\n  title: A: b", "line 2"],
  [Buffer.from("\ufeffsite: { title: A }", "utf16le"), "UTF-8"],
])("wrong settings exit 2 and are named: %s", async (text, message) => {
  const dir = scratch();
  writeFileSync(join(dir, "dawnpost.yaml"), text);
  const { code, stdout, stderr } = await dawnpost(["run", "--dir", dir]);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n +at /);
});

test.each([["run --date 2999-01-01"], ["run --date 2027-02-30"], ["run --job other"], ["run --frob"], ["schedule 61"]])(
  "wrong usage exits 2: %s",
  async (command) => {
    expect(await (await site("local")).cli(...command.split(" "))).toMatchObject({ code: 2, stdout: "" });
  },
);

test("schedule, read and eval need no site", async () => {
  const cwd = scratch();
  const run = (...args) => dawnpost(args, { cwd });
  const schedule = await run(
    "schedule",
    "cron(30 2 * * ? *)",
    "--tz",
    "Europe/Berlin",
    "--after",
    "2027-03-26T12:00:00Z",
    "--count",
    "2",
    "--json",
  );
  expect(JSON.parse(schedule.stdout)).toEqual({
    description: expect.stringContaining("02:30"),
    next: ["2027-03-27T01:30:00Z", "2027-03-29T00:30:00Z"],
  });
  writeFileSync(join(cwd, "a.html"), "<h1>Hives</h1><script>no</script><p>Four.</p>");
  expect((await run("read", "a.html")).stdout).toBe("# Hives\n\nFour.\n");
  expect((await run("read", "b.docx")).code).toBe(1);
  // Model-written and model-labelled.
  const rows = [
    ["a", "It has 4 hives.", true],
    ["b", "It has 9 hives.", false],
  ];
  writeFileSync(
    join(cwd, "rows.jsonl"),
    rows.map(([id, text, faithful]) => JSON.stringify({ id, source: "Four hives.", text, faithful })).join("\n"),
  );
  expect((await run("eval", "rows.jsonl", "--model", "none", "--json")).stdout).toBe(
    '{"id":"a","flagged":false}\n{"id":"b","flagged":true}\n',
  );
});

test("a local build carries out a pending retraction, restores a missing file, and counts its files", async () => {
  const world = await site("local");
  await world.drop("a.md");
  await world.run();
  await requestRetraction(world.platform, "a");
  await world.platform.publicFiles.remove(["robots.txt"]);
  expect(await world.cli("build")).toMatchObject({ code: 0, stdout: "[built] 1 file written, 0 removed\n" });
  expect([await world.page("posts/a/index.html"), await world.keys("drafts/")]).toEqual([undefined, []]);
  expect(await world.page("robots.txt")).toContain("Sitemap");
});

test("a failed build is not answered with the command that publishes", async () => {
  const world = await site("local");
  await world.platform.files.put("drafts/amendments/0123456789abcdef.json", "{ damaged");
  const { code, stdout, stderr } = await world.cli("build");
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^\[failed\] .* is damaged/)]);
  for (const advice of [stderr, (await world.cli("status")).stdout]) {
    expect(advice).toContain("repeat your command");
    expect(advice).not.toContain("dawnpost run");
  }
});
