import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { deflateSync } from "node:zlib";
import pMap from "p-map";
import { describe, expect, test } from "vitest";
import { EVERYTHING } from "../faults/sweep.js";
import { docx, p, pdf, put, run } from "../read/documents.js";
import { scratch } from "../support/scratch.js";
import { HOMES, startWorld } from "../support/world.js";

const COUNT = 10_000;

/** Stores many files, faster than the seams would. */
async function fill({ aws, dir }, folder, files) {
  if (!aws) {
    mkdirSync(`${dir}/${folder}`, { recursive: true });
    for (const [name, body] of files) writeFileSync(`${dir}/${folder}/${name}`, body);
    return;
  }
  const options = {
    method: "PUT",
    agent: new Agent({ keepAlive: true }),
    headers: { authorization: "key/date/region/s3/" },
  };
  const store = ([name, body]) =>
    new Promise((done) =>
      request(`${aws.url}/content/${folder}/${name}`, options, (reply) => done(reply.resume())).end(body),
    );
  await pMap(files, store, { concurrency: 16 });
}

/** Runs once, and counts what the run asked of S3 and wrote to the site. */
async function countedRun(world, input = {}) {
  const versions = async () => (await world.platform.publicFiles.list("")).map(({ key, version }) => key + version);
  const before = new Set(await versions());
  for (const list of [world.aws?.requests ?? [], world.history]) list.length = 0;
  world.aws?.invalidations.clear();
  const line = await world.run(input);
  const s3 = world.aws?.requests.filter(({ service }) => service === "s3");
  const written = s3
    ? s3.filter(({ method, url }) => method !== "GET" && url.startsWith("/site")).length
    : (await versions()).filter((file) => !before.has(file)).length;
  const payload = Math.max(...world.history.map((entry) => Buffer.byteLength(entry)));
  const counts = {
    s3: s3?.length,
    invalidations: world.aws?.invalidations.size,
    written,
    tasks: world.history.length,
    payload,
  };
  console.log(`${expect.getState().currentTestName}: ${JSON.stringify(counts)}`);
  return { line, ...counts };
}

describe.each(HOMES)("on %s seams", { timeout: 1_800_000 }, (home) => {
  test("a run with 10,000 posts touches few files", async () => {
    const world = await startWorld(home);
    const corpus = scratch();
    execFileSync(process.execPath, ["bench/corpus.mjs", String(COUNT), corpus]);
    await fill(
      world,
      "posts",
      readdirSync(corpus).map((name) => [name, readFileSync(`${corpus}/${name}`)]),
    );
    // Through the state machine, so that each step has to keep to its function's timeout.
    const whole = await countedRun(world, { errand: "build" });
    expect([whole.line, whole.written > COUNT]).toEqual(["[built] the site", true]);
    await world.drop("a.md");

    const { line, s3, invalidations, written } = await countedRun(world);
    expect(line).toBe("[posted] a");
    expect(written).toBeLessThanOrEqual(20);
    if (home === "local") return;
    expect(s3).toBeLessThanOrEqual(100);
    expect(invalidations).toBe(1);
  });

  test("of 10,000 files the oldest goes first, and unreadable ones are set aside within the machine's limits", async () => {
    const world = await startWorld(home);
    // By name it is on the listing's last page. S3's times are whole seconds.
    await world.drop("z.md");
    await sleep(1100);
    await fill(
      world,
      "inbox",
      Array.from({ length: COUNT }, (_, n) => [`${"video".repeat(40)}${n}.mov`, `film ${n}`]),
    );
    await sleep(1100);
    await world.drop("last.md");
    expect((await countedRun(world)).line).toBe("[posted] z");

    world.advance();
    // A store this slow uses up the run's time, which is the case with the most steps.
    const isSlow = home === "aws" && !EVERYTHING;
    if (isSlow) {
      world.aws.intercept = ({ headers }, pass) => {
        if (headers["x-amz-copy-source"]) world.advance(61_000);
        return pass();
      };
    }
    const { line, tasks, payload } = await countedRun(world);
    const [aside, left] = [(await world.keys("set-aside/")).length / 2, (await world.keys("inbox/")).length];
    expect(line).toBe(isSlow ? "[skipped] unusable source" : "[posted] last");
    expect(aside + left).toBe(isSlow ? COUNT + 1 : COUNT);
    expect(world.subjects()).toContain(`${isSlow ? aside : COUNT} sources set aside`);
    // A task and its Choice add 7 events to a history that may hold 25,000.
    expect(tasks * 7).toBeLessThan(1000);
    expect(payload).toBeLessThan(4096);
  });
});

const MB = 2 ** 20;

test.each([
  ["4 GB.md", /larger than 20 MB/, (path) => truncateSync(path, 4096 * MB)],
  ["long.md", /200,000 characters/, "word ".repeat(3 * MB)],
  ["long.txt", /200,000 characters/, "a\n\n".repeat(6 * MB)],
  ["long.csv", /200,000 characters|500,000 elements/, "1,2\n".repeat(4 * MB)],
  ["long.rtf", /200,000 characters/, `{\\rtf1 ${"a\\par ".repeat(3 * MB)}}`],
  ["bomb.docx", /unpacks to more than 50 MB/, (path) => writeFileSync(path, docx(p(run("a")) + " ".repeat(60 * MB)))],
  [
    "bomb.pdf",
    /unpacks to more than 50 MB/,
    (path) => writeFileSync(path, pdf([deflateSync(Buffer.alloc(1024 * MB, 32))])),
  ],
  ["elements.html", /500,000 elements/, "<br>".repeat(4 * MB)],
  ["pages.pdf", /1,000 pages/, pdf(Array(10_000).fill(put("a", 50, 500)))],
  ["deep.html", /nested/, "<div>".repeat(3 * MB)],
  ["deep.rtf", /nested/, `{\\rtf1${"{".repeat(15 * MB)}`],
])("the real CLI sets %s aside within 768 MB of memory, and posts the next source", async (name, reason, content) => {
  const world = await startWorld("local", {}, { start: null });
  await world.drop(`next/${name}`, typeof content === "function" ? "" : content);
  if (typeof content === "function") content(`${world.dir}/inbox/next/${name}`);
  await world.drop("a.md");
  const command = [process.execPath, "--max-old-space-size=256", "dist/cli/main.js", "run", "--dir", world.dir];
  const { stdout } = await promisify(execFile)("sh", ["-c", `ulimit -d ${768 * 1024} && exec "$@"`, "sh", ...command]);
  expect(stdout).toBe("[posted] a\n");
  expect(await world.text(`set-aside/${name}.reason.txt`)).toMatch(reason);
});

test("a huge file whose name is taken in set-aside/ is moved without being read", async () => {
  const world = await startWorld("local");
  for (const name of ["a/film.mp4", "b/film.mp4"]) {
    await world.drop(name, "");
    truncateSync(`${world.dir}/inbox/${name}`, 4096 * MB);
  }
  expect(await world.run()).toBe("[skipped] unusable source");
  expect(await world.keys("set-aside/")).toHaveLength(4);
});
