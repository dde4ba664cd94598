import sharp from "sharp";
import { expect } from "vitest";
import { update } from "../../functions/platform/records.js";
import { DRAFTS_FOLDER, newDraft, saveDraft } from "../../functions/records/draft-store.js";
import { uploadInPieces, visitorOf } from "../support/desk.js";
import { note } from "../support/world.js";

/** The most that Lambda takes or returns in one call. */
const MAX_PAYLOAD_BYTES = 6 * 2 ** 20;

export const visitorOfFunction = (site) =>
  visitorOf(async (event) => {
    const { result, error } = await site.lambdas.invoke("review", event);
    expect(error).toBeUndefined();
    for (const payload of [event, result]) expect(JSON.stringify(payload).length).toBeLessThan(MAX_PAYLOAD_BYTES);
    expect(result.statusCode, `${event.rawPath}: ${result.body.split("<main>")[1]?.slice(0, 600)}`).toBeLessThan(500);
    return result;
  });

/** Today has its post, so no run would write a draft to approve. */
async function approveWithEdit(files, key) {
  const edit = { title: "Large", description: "", body: "My version." };
  const decision = { verdict: "approved", at: new Date().toISOString(), edit };
  const begun = newDraft(DRAFTS_FOLDER, await files.stat(key), "earlier");
  await saveDraft(files, { ...begun, stage: "decided", slug: "large", decision });
}

async function handleMaterial(site, visitor, desk) {
  const add = async (typed) => (await desk.go("add")).press("Add to the queue", typed);
  const source = async (name) => (await desk.go("queue")).follow(name);
  const large = Buffer.from(`${`<p>${note("Large")}</p><!--`.padEnd(20 * 2 ** 20 - 3, "filler ")}-->`);
  const uploads = await uploadInPieces(visitor, desk, "Large.html", large);
  expect((await add({ uploads })).text).toContain("Large.html was added. Planned for");
  expect((await site.platform.files.stat("inbox/Large.html")).size).toBe(large.length);

  await add({ title: "Typed", note: note("Typed"), brief: "Keep it short." });
  expect((await (await source("Typed")).press("Move to the front")).text).toMatch(/Typed.md.*Large.html/);
  await approveWithEdit(site.platform.files, "inbox/Large.html");
  for (const name of ["Typed", "Large"]) await (await source(name)).press("Set it aside");
  expect((await site.keys("evidence/replaced/")).join()).toContain("large.");
  const noise = { type: "gaussian", mean: 128, sigma: 30 };
  const photo = await sharp({ create: { width: 400, height: 300, channels: 3, noise } })
    .jpeg()
    .toBuffer();
  const cutOff = new File([photo.subarray(0, 20_000)], "hive.jpg");
  expect((await add({ note: note("Cut"), files: [cutOff] })).text).toContain("hive.jpg is damaged");

  expect((await add({ title: "Marked", note: `CONFIDENTIAL\n\n${note("Marked")}` })).text).toContain(
    "will set it aside",
  );
  const reason = await (await (await source("Marked")).press("Set it aside")).follow("Marked");
  expect((await reason.press("Release it")).text).toContain("It is released");
  await (await source("Marked")).press("Set it aside");
  expect(await site.keys("inbox/")).toEqual([]);
}

async function handleRuns(site, desk) {
  const paused = await desk.press("Pause publishing");
  expect(await site.run()).toBe("[skipped] paused");
  await paused.press("Resume");
  const holder = { run_id: "gone", execution: site.started[0], started_at: Date.now(), expires_at: 9e12 };
  const holdLock = (holders) => update(site.platform.ledger, "jobs", "publish", (job) => ({ ...job, holders }));
  await holdLock([holder]);
  expect((await desk.reload()).text).toContain("Run never finished");
  await holdLock([]);
  const running = await desk.press("Run now");
  await site.idle();
  expect((await running.reload()).text).toContain("The run has ended: [skipped] already posted");
}

async function amendPost(site, desk, slug) {
  const post = await desk.go((await desk.go(`posts?q=${slug}`)).linkTo("Summer"));
  expect(post.text).toContain("all 4 hives");
  await site.platform.files.put("pages/visit.md", "# Visit us\n\nNot built yet.\n");
  await (await post.follow("Correct it")).press("Publish the correction", { note: "From a phone." });
  expect(await site.idle()).toBe(`[corrected] ${slug}`);
  expect((await site.page(`posts/${slug}/`)).text).toContain("From a phone.");
  await post.press("Take it down");
  expect(await site.idle()).toBe(`[retracted] ${slug}`);
  expect([(await post.reload()).heading, (await site.page(`posts/${slug}/`)).status]).toEqual(["Taken down", 404]);
}

/** All that the desk can do, as function URL events on the deployed bundle. Today has its post already. */
export async function runFromDesk(site, slug) {
  const visitor = visitorOfFunction(site);
  const { url } = JSON.parse((await site.cli("desk", "--json")).stdout);
  expect((await visitor.open(new URL("/", url).href)).statusCode).toBe(403);
  const desk = await (await visitor.open(url)).press("Sign in");
  expect(desk.text).toMatch(/publish.*digest.*site-check/);
  await handleMaterial(site, visitor, desk);
  await handleRuns(site, desk);
  await amendPost(site, desk, slug);
  expect((await desk.press("Sign out")).statusCode).toBe(403);
}
