import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { DAY } from "../../functions/platform/time.js";
import { openRepository } from "../../functions/targets/git/repository.js";
import { NOW, post, siteFor } from "../git/posts.js";
import { gitHost } from "../support/git-host.js";

const PATH = "content/posts/tide-tables.md";
const TOKEN = "s3cret-t0ken";
const other = { ...post, slug: "other", title: "Other", body: "Other words." };
const isPush = (request) => request.url.endsWith("/git-receive-pack");

async function setUp(options = {}, git = {}) {
  const host = await gitHost({ build: false, token: TOKEN, ...options });
  const open = (access = {}, changes = {}) =>
    openRepository(siteFor({ url: host.url, stagingBranch: "draft", ...git, ...changes }), {
      token: TOKEN,
      now: NOW,
      ...access,
    });
  const postPaths = (branch = "main") => host.paths(branch).filter((path) => path.endsWith(".md"));
  return { host, open, postPaths, repository: await open() };
}

test("lists the owner's posts however they are written, oldest first", async () => {
  const files = {
    "content/posts/late.md": "---\ntitle: Late\ndate: 2026-03-09T23:30:00Z\n---\nText",
    "content/posts/windows.md": "\ufeff---\r\ntitle: Windows\r\ndate: 2026-01-02\r\nslug: renamed\r\n---\r\nText",
    "content/posts/2025/bundle/index.md":
      '+++\ntitle = "Bundle"\ndate = 2025-06-01T08:00:00+02:00\ndraft = true\n+++\n',
    "content/posts/2024-02-03-named.markdown": "# Named\n",
    "content/posts/broken.md": "---\ntitle: Broken: yes\ndate: 2026-02-02\n---\n",
    "content/posts/astro.mdx": "---\ntitle: 'Astro'\npubDate: 'Jul 08 2022'\n---\n",
    "content/posts/binary.md": Buffer.from([0xff, 0xfe, 0]),
    "content/posts/_index.md": "---\ntitle: Posts\ndate: 2026-03-10\n---\n",
    "content/about.md": "---\ntitle: About\ndate: 2026-03-10\n---\n",
  };
  const { repository } = await setUp({ files });
  expect((await repository.posts()).map(({ slug, date, title, published }) => [slug, date, title, published])).toEqual([
    ["binary", "1970-01-01", "binary", true],
    ["astro", "2022-07-08", "Astro", true],
    ["named", "2024-02-03", "Named", true],
    ["bundle", "2025-06-01", "Bundle", false],
    ["renamed", "2026-01-02", "Windows", true],
    ["broken", "2026-02-02", "Broken: yes", true],
    ["late", "2026-03-10", "Late", true],
  ]);
  await expect(repository.publish({ ...post, slug: "broken" })).rejects.toThrow(/broken.md, line 2/);
});

test("a repeat makes no commit, even on a later day", async () => {
  const { host, open, repository } = await setUp();
  await repository.publish(post);
  const later = await open({ now: NOW + 3 * DAY });
  await later.publish(post);
  await later.publish(await later.read(post.slug));
  await later.remove(post.slug);
  await later.remove(post.slug);
  expect(host.subjects()).toEqual(["Retract tide-tables", "Publish tide-tables", "Owner's change"]);
  expect(await repository.read(post.slug)).toBeUndefined();
});

test("a new date moves a Jekyll post, which keeps its layout and the owner's keys", async () => {
  const files = { "_posts/2020-01-01-old.md": "---\nlayout: single\ntitle: Old\n---\n" };
  const { host, repository, postPaths } = await setUp({ generator: "jekyll", files }, { generator: "jekyll" });
  await repository.publish({ ...post, date: "2026-03-09" });
  const path = "_posts/2026-03-09-tide-tables.md";
  host.commit({ [path]: host.file(path).replace("---\n", "---\nimage: pier.png # mine\n") });
  await repository.publish(post);
  expect(postPaths()).toEqual([...Object.keys(files), "_posts/2026-03-10-tide-tables.md"]);
  expect(host.file(postPaths()[1])).toMatch(/image: pier.png # mine.*layout: "single".*permalink: "\/2026\/03\/10\//s);
});

test.each([
  ["before it asks", (request) => request.url.endsWith("=git-receive-pack")],
  ["while it sends", isPush],
])("tries again when the owner pushes %s", async (_, isMoment) => {
  const { host, repository, postPaths } = await setUp();
  host.intercept = (request) => {
    if (!isMoment(request)) return;
    host.intercept = undefined;
    host.commit({ "content/posts/mine.md": "Mine" });
  };
  await repository.publish(post);
  expect(postPaths()).toEqual(["content/posts/mine.md", PATH]);
  expect(host.subjects()).toEqual(["Publish tide-tables", "Owner's change", "Owner's change"]);
});

test("two runs that publish at once make one commit", async () => {
  const { host, open, repository } = await setUp();
  await Promise.all([repository, await open({ now: NOW + 60_000 })].map((each) => each.publish(post)));
  expect(host.subjects()).toHaveLength(2);
});

test("transfers no pictures, yet reads a very long post", async () => {
  const thumbnails = Array.from({ length: 20 }, (_, n) => [`content/posts/${n}.jpg`, randomBytes(50_000)]);
  const files = { "static/photo.jpg": randomBytes(2_000_000), ...Object.fromEntries(thumbnails) };
  const { host, repository } = await setUp({ files });
  await repository.publish(other);
  await repository.stage(post);
  await repository.unstage(post.slug);
  expect(host.bytes).toBeLessThan(100_000);
  expect(host.paths("draft")).toContain("static/photo.jpg");
  host.commit({ "content/posts/long.md": `---\ntitle: Long\ndate: 2020-01-01\n---\n${"word ".repeat(50_000)}` });
  expect((await repository.read("long")).body).toHaveLength(249_999);
  expect(host.bytes).toBeLessThan(100_000);
});

test("fetches all posts in one request", async () => {
  const files = Array.from({ length: 50 }, (_, n) => [`content/posts/p${n}.md`, `---\ntitle: P${n}\n---\n`]);
  const { host, repository } = await setUp({ files: Object.fromEntries(files) });
  const methods = [];
  host.intercept = ({ method }) => void methods.push(method);
  expect([(await repository.posts()).length, methods]).toEqual([50, ["GET", "POST"]]);
});

test.each([
  ["a section with dated files", "content/garden", "date: 2020-01-01", true],
  ["a section without dates", "content/docs", "", false],
  ["a theme's example", "themes/paper/exampleSite/content/posts", "date: 2020-01-01", false],
])("whether %s is taken for the blog", async (_name, folder, date, isBlog) => {
  const text = `---\ntitle: A\n${date}\n---\n`;
  const { repository } = await setUp({ files: { [`${folder}/a.md`]: text, [`${folder}/b.md`]: text } });
  expect((await repository.whyFolderSeemsWrong())?.includes(`2 posts in ${folder}`) ?? false).toBe(isBlog);
});

test("a Hugo bundle is removed whole, so that no draft beside its index is published", async () => {
  const text = "---\ntitle: A\ndate: 2020-01-01\n---\n";
  const names = ["cedar/index.md", "cedar/rough.md", "cedar/map.png", "cedar-2.md"];
  const { host, repository } = await setUp({
    files: Object.fromEntries(names.map((name) => [`content/posts/${name}`, text])),
  });
  await repository.remove("cedar");
  expect(host.paths().filter((path) => path.includes("cedar"))).toEqual(["content/posts/cedar-2.md"]);
});

test("works with a host that has no partial clone", async () => {
  const { host, open, postPaths } = await setUp();
  host.git("config", "uploadpack.allowFilter", "false");
  await (await open()).publish(post);
  expect(postPaths()).toEqual([PATH]);
});

describe("faults", () => {
  const fault = (name, message) => ({ name, message: expect.stringMatching(message) });

  test("wrong settings name their remedy", async () => {
    const { host, open } = await setUp();
    await expect(open({ token: "wrong" })).rejects.toMatchObject(fault("Error", /401.*check that the git token/));
    await expect(open({ token: undefined })).rejects.toMatchObject(fault("Error", /set the git token/));
    await expect(open({}, { branch: "master" })).rejects.toMatchObject(fault("Error", /no branch master/));
    await expect(open({}, { url: `${host.siteUrl}gone.git` })).rejects.toMatchObject(
      fault("Error", /Check target.git.url/),
    );
    const inFile = await open({}, { folder: "hugo.toml/posts" });
    await expect(inFile.publish(post)).rejects.toThrow(/Set target.git.folder/);
    await expect(inFile.publish({ ...post, slug: "../up" })).rejects.toThrow(/slug/);
  });

  test("a rejected push gives the host's reason without the token, and a rerun finishes", async () => {
    const { host, repository, postPaths } = await setUp();
    host.rejectPushes(`main is protected from ${TOKEN}`);
    await expect(repository.publish(post)).rejects.toMatchObject(
      fault("Error", /rejected.*main is protected from \[token\]/),
    );
    host.acceptPushes();
    await repository.publish(post);
    expect(postPaths()).toEqual([PATH]);
  });

  test.each([
    ["a 503", (response) => response.writeHead(503).end()],
    ["a dropped connection", (response) => response.destroy()],
    ["silence", () => true],
    ["half an answer", (response) => response.writeHead(200, { "content-type": "application/x-git-result" }).end("00")],
  ])("%s may pass", async (_, answer) => {
    const { host, open } = await setUp();
    const repository = await open({ timeoutMs: 1500 });
    host.intercept = (request, response) => request.method === "POST" && answer(response);
    await expect(repository.publish(post)).rejects.toMatchObject({ name: "TransientError" });
    await expect(open({ timeoutMs: 300 })).rejects.toMatchObject({ name: "TransientError" });
  });
});

describe("the staging branch", () => {
  test("brings only the current draft when merged", async () => {
    const { host, open, postPaths } = await setUp();
    await (await open()).stage(other);
    host.commit({ "content/posts/mine.md": "Mine" });
    await (await open()).stage(post);
    await (await open()).unstage(other.slug);
    expect(postPaths()).toEqual(["content/posts/mine.md"]);
    host.merge("draft");
    expect(postPaths()).toEqual(["content/posts/mine.md", PATH]);
  });

  test("brings nothing once its draft is rejected, and repeats make no commit", async () => {
    const { host, repository, postPaths } = await setUp();
    await repository.unstage(post.slug);
    for (const act of ["stage", "stage", "unstage", "unstage"])
      await repository[act](act === "stage" ? post : post.slug);
    expect(host.subjects("draft")).toHaveLength(3);
    host.merge("draft");
    expect(postPaths()).toEqual([]);
  });

  test.each([false, true])("keeps the owner's edit, and never revives a retraction (squash: %s)", async (squash) => {
    const { host, repository, postPaths } = await setUp();
    await repository.stage(post);
    host.commit(
      { [PATH]: `${host.file(PATH, "draft").replace("the office", "the desk")}\n\nOne more line.\n` },
      "draft",
    );
    await repository.stage(post);
    host.merge("draft", { squash });
    const body = `${post.body.replace("the office", "the desk")}\n\nOne more line.`;
    expect(await repository.read(post.slug)).toEqual({ ...post, body });
    await repository.unstage(post.slug);
    await repository.remove(post.slug);
    host.merge("draft");
    expect(postPaths()).toEqual([]);
  });

  test("may be an old copy of the main branch, but not one with the owner's work", async () => {
    const { host, open, postPaths } = await setUp();
    host.git("branch", "draft", "main");
    host.commit({ "new.txt": "New" });
    host.commit({ "redesign.css": "p {}" }, "redesign");
    await (await open()).stage(post);
    expect(postPaths("draft")).toEqual([PATH]);
    await expect((await open({}, { stagingBranch: "redesign" })).stage(post)).rejects.toThrow(/not dawnpost's/);
  });
});
