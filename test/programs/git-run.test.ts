import { describe, expect, test, vi } from "vitest";
import { requestCorrection } from "../../functions/actions/correct.js";
import { approve, reject } from "../../functions/actions/decide.js";
import { requestRetraction } from "../../functions/actions/retract.js";
import { listDrafts } from "../../functions/records/draft-store.js";
import { openTarget } from "../../functions/targets/open.js";
import { gitHost } from "../support/git-host.js";
import { MODEL, note, startWorld } from "../support/world.js";

const TOKEN = "token-for-the-test-host";
const today = () => new Date().toISOString().slice(0, 10);

// The host builds by the real clock.
async function blog({ home = "local", generator = "hugo", token = TOKEN, git = {}, ...overrides } = {}) {
  const host = await gitHost({ generator, token: TOKEN });
  const settings = {
    site: { title: "Blog", url: host.siteUrl },
    target: { git: { url: host.url, generator, ...git } },
    writer: MODEL,
  };
  const world = await startWorld(home, { ...settings, ...overrides }, { start: null });
  if (home === "aws") world.aws.parameters.set("/dawnpost/test/secrets/git-token", token);
  else vi.stubEnv("DAWNPOST_GIT_TOKEN", token);
  await world.drop("a.md", note("Alder", "We said {{< x >}} and {% y %} aloud."));
  const ours = () => host.subjects().filter((subject) => !/^(Owner|Merge)/.test(subject));
  const served = async (slug = "alder") => (await fetch(`${host.siteUrl}posts/${slug}/`)).text();
  return { host, world, ours, served };
}

describe.each([
  ["hugo", "aws"],
  ["eleventy", "local"],
])("into a %s site, on %s seams", (generator, home) => {
  test("a post, a correction and a retraction are one commit each, and each is verified", async () => {
    const { world, ours, served } = await blog({ generator, home });
    expect(await world.run()).toBe("[posted] alder");
    expect(await served()).toMatch(/all 4 hives[\s\S]*AI/);
    expect(await world.keys("done/")).toEqual(["a.md"]);
    expect(await world.run()).toBe("[skipped] already posted");
    expect(await world.run({}, "site-check")).toBe("[done] the latest post is served");

    await requestCorrection(world.platform, "alder", "It was 5.", "There were 5 hives, not 4.");
    expect(await world.run({ errand: "amend" })).toBe("[corrected] alder");
    expect(await served()).toMatch(/It was 5\./);
    expect(await served()).toMatch(/There were 5 hives[\s\S]*AI/);
    await requestRetraction(world.platform, "alder");
    expect(await world.run({ errand: "amend" })).toBe("[retracted] alder");
    expect([await served(), ours().length]).toEqual(["Not found", 3]);
    // The repository's text, and our copy of it.
    expect(await world.keys("evidence/retracted/")).toHaveLength(2);
  });

  test("a broken host build fails the run and keeps the source; a rerun finishes it with no second commit", async () => {
    const { host, world, ours } = await blog({ generator, home });
    host.breakBuild();
    expect(await world.run()).toMatch(/^\[failed\] .*pushed but not live/);
    expect(await world.keys("inbox/")).toEqual(["a.md"]);
    host.fixBuild();
    expect(await world.run()).toBe("[posted] alder");
    expect([ours().length, world.model.requests.length]).toEqual([1, 2]);
  });
});

test("the real CLI publishes", async () => {
  const { world } = await blog();
  expect((await world.cli("run")).stdout).toBe("[posted] alder\n");
});

test("a rejected push fails the run, and a later one publishes the saved article", async () => {
  const { host, world } = await blog();
  host.rejectPushes();
  expect(await world.run()).toMatch(/^\[failed\] .*push/);
  host.acceptPushes();
  expect(await world.run()).toBe("[posted] alder");
  expect(world.model.requests).toHaveLength(2);
});

test("a wrong token fails before the model is paid, and appears nowhere", async () => {
  const { world } = await blog({ token: "wrong-s3cret" });
  const line = await world.run();
  expect(line).toMatch(/^\[failed\] .*token/);
  expect(JSON.stringify([line, world.logs, world.history, world.messages])).not.toContain("s3cret");
  expect(world.model.requests).toEqual([]);
});

test("a post that the owner pushed today counts, and an older one keeps its slug", async () => {
  const { host, world } = await blog();
  host.commit({ "content/posts/mine.md": `+++\ntitle = "Mine"\ndate = ${today()}\n+++\nBy hand.\n` });
  expect(await world.run()).toBe("[skipped] already posted");
  host.commit({
    "content/posts/mine.md": undefined,
    "content/posts/alder.md": "---\ntitle: Old\ndate: 2020-01-01\n---\nOld.\n",
  });
  expect(await world.run()).toBe("[posted] alder-2");
});

test("a correction takes up the owner's edit in the repository, or in posts/", async () => {
  const { host, world, served } = await blog();
  await world.run();
  const path = host.paths().find((path) => path.includes("alder"));
  host.commit({ [path]: host.file(path).replace("We cleaned", "We scrubbed") });
  await requestCorrection(world.platform, "alder", "A better verb.");
  expect(await world.run({ errand: "amend" })).toBe("[corrected] alder");
  expect(await served()).toMatch(/We scrubbed/);

  const copy = `posts/${await world.keys("posts/")}`;
  await world.platform.files.put(copy, (await world.text(copy)).replace("darkest", "oldest"));
  await requestCorrection(world.platform, "alder", "A better adjective.");
  expect(await world.run({ errand: "amend" })).toBe("[corrected] alder");
  expect(await served()).toMatch(/We scrubbed.*oldest/);
});

describe("with a staging branch", () => {
  async function staged() {
    const made = await blog({ review: "always", git: { stagingBranch: "preview" } });
    expect(await made.world.run()).toBe("[skipped] awaiting review");
    const isStaged = () => made.host.paths("preview").some((path) => path.includes("alder"));
    expect([isStaged(), await made.served()]).toEqual([true, "Not found"]);
    return { ...made, isStaged, draft: (await listDrafts(made.world.platform.files))[0] };
  }

  test.each([false, true])(
    "merging it (squashed: %s) is approval, and the next run adopts it as that day's post",
    async (squash) => {
      const { host, world } = await staged();
      await world.drop("b.md");
      host.merge("preview", { squash });
      world.advance();
      expect(await world.run()).toBe("[posted] alder");
      expect(await world.keys("done/")).toEqual(["a.md"]);
      expect(JSON.parse(await world.text("evidence/posts/alder.json")).review).not.toBeNull();
      expect(await world.run()).toBe("[skipped] already posted");
    },
  );

  test("approval on the review page publishes to the main branch", async () => {
    const { world, draft, served } = await staged();
    expect(await world.ended(await approve(world.platform, draft))).toBe("[posted] alder");
    expect(await served()).toContain("all 4 hives");
  });

  test("a rejected draft leaves the branch", async () => {
    const { world, draft, isStaged } = await staged();
    await reject(world.platform, draft, "No.", false);
    expect(isStaged()).toBe(false);
  });
});

test("a host that ignores the default author is named, and a new author makes a new commit", async () => {
  const { host, world, ours } = await blog({ verify: { timeoutSeconds: 0 } });
  host.serverName = "Vercel";
  host.deployOnlyCommitsBy("owner@example.com");
  expect(await world.run()).toMatch(/^\[failed\] .*Vercel does not deploy.*target.git.authorEmail/);
  const { doctorChecks } = await openTarget(world.platform);
  await expect(doctorChecks.find(({ name }) => name === "commit author").run()).rejects.toThrow("authorEmail");
  await world.run();
  expect(ours()).toEqual(["Publish alder"]);

  world.platform.settings.target.git.authorEmail = "owner@example.com";
  expect(await world.run()).toBe("[posted] alder");
  expect(ours()).toEqual(["Deploy alder", "Publish alder"]);
});

test("with the owner's posts in another folder, a run starts no second section unless it is told to", async () => {
  const { host, world, ours } = await blog();
  host.commit({ "content/about.md": "About", "content/blog/2020/old.md": "---\ntitle: Old\ndate: 2020-01-01\n---\n" });
  const pointer = /no posts in content\/posts, but 1 post in content\/blog\. Set target.git.folder: content\/blog/;
  expect(await world.run()).toMatch(pointer);
  expect([ours(), world.model.requests]).toEqual([[], []]);

  world.platform.settings.target.git.folder = "content/posts";
  const { doctorChecks } = await openTarget(world.platform);
  await expect(doctorChecks.find(({ name }) => name === "folder").run()).rejects.toThrow(pointer);
  expect(await world.run()).toBe("[posted] alder");
});
