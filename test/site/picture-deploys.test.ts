import { expect, onTestFinished, test, vi } from "vitest";
import { MINUTE } from "../../functions/platform/time.js";
import { buildSite, deploySite, rebuildSite } from "../../functions/targets/hosted/build.js";
import { surveySite } from "../../functions/targets/hosted/catalog.js";
import { loadDeployed, saveDeployed } from "../../functions/targets/hosted/deployed.js";
import { shortHash } from "../../functions/targets/hosted/short-hash.js";
import { startWorld } from "../support/world.js";
import { cameraJpeg, dataUrl, expectClean, expectUprightAndClean } from "./pictures.js";
import { brokenLinks, folderSite, NOW, postText, published, settingsOf } from "./support.js";

const photo = await cameraJpeg();
const embedded = dataUrl("image/jpeg", photo);
const bytesAt = async ({ publicFiles }, path) => Buffer.from((await publicFiles.get(path)).body);

async function inTwoSteps(site) {
  await buildSite(site);
  return deploySite(site);
}

/** A post that shows this many photos. */
function album(count) {
  const names = Array.from({ length: count }, (_, number) => `${number}.jpg`);
  const body = names.map((name) => `![](${name})`).join("\n");
  return { "posts/album.md": postText({ body }), ...Object.fromEntries(names.map((name) => [`posts/${name}`, photo])) };
}

/** Gives a list that fills with the paths of the photos that are written. `before` may delay or fail a write. */
function watchPhotos({ publicFiles }, before = (_written) => {}) {
  const written = [];
  const put = publicFiles.put.bind(publicFiles);
  publicFiles.put = async (path, ...rest) => {
    if (/\.jpe?g$/.test(path)) {
      before(written);
      written.push(path);
    }
    return put(path, ...rest);
  };
  return written;
}

test("a photo in Markdown becomes a clean file, which the page and the feed lead to", async () => {
  const body = `![Inline](${embedded}) [Linked](${embedded}) ![Named][photo]\n\n[photo]: ${embedded}`;
  const site = folderSite({ "posts/a.md": postText({ body }), "pages/b.md": `# B\n\n![](${embedded})` });
  await rebuildSite(site);
  const files = await published(site);
  const paths = Object.keys(files).filter((path) => path.endsWith(".jpeg"));
  expect(paths).toEqual([expect.stringMatching(/^b\/embedded-/), expect.stringMatching(/^posts\/a\/embedded-/)]);
  for (const path of paths) await expectUprightAndClean(await bytesAt(site, path));
  expect(files["posts/a/index.html"].split(`="/${paths[1]}"`)).toHaveLength(4);
  expect(files["feed.xml"]).toContain(`https://notes.example.com/${paths[1]}`);
  expect(JSON.stringify(files)).not.toContain("base64");
  expect(brokenLinks(files)).toEqual([]);
});

test.each([
  ["HTML", `<img src="${embedded}">`],
  ["wrapped HTML", `<img src="${embedded.replace(/.{76}/g, "$&\n")}">`],
  ["an unknown type", `![](${dataUrl("image/jpg", photo)})`],
  ["a bare link", `<${embedded}>`],
  ["code", `    ${embedded}`],
  ["megabytes of HTML", `<img src="${embedded}${"A".repeat(4_000_000)}">`],
])("a photo that would show as text, in %s, is cut from every file", async (_kind, text) => {
  const example = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
  const site = folderSite({ "posts/a.md": postText({ description: "", body: `${text}\n\nOne dot: \`${example}\`` }) });
  await rebuildSite(site);
  const files = await published(site);
  const data = photo.toString("base64");
  for (const piece of [data.slice(0, 30), data.slice(760, 790)]) expect(JSON.stringify(files)).not.toContain(piece);
  expect(files["posts/a/index.html"]).toContain("base64,…");
  expect(files["posts/a/index.html"]).toContain(example);
});

test("pictures that were published as they are get rewritten, and the logo gets a new address", async () => {
  const site = folderSite({ ...album(2), "posts/1.jpg": photo.subarray(0, 300), "theme/logo.jpg": photo });
  site.settings = settingsOf({ logo: "theme/logo.jpg" });
  await rebuildSite(site);
  // The site and its record as a release that copied pictures left them.
  const deployed = await loadDeployed(site);
  const oldLogo = `assets/logo.${shortHash(photo)}.jpg`;
  const oldFiles = new Map([...deployed.files, [oldLogo, "named by content"]]);
  for (const name of ["0.jpg", "1.jpg"]) {
    const { body, version } = await site.files.get(`posts/${name}`);
    await site.publicFiles.put(`posts/album/${name}`, body);
    oldFiles.set(`posts/album/${name}`, shortHash(`posts/${name}${version}`));
  }
  await site.publicFiles.put(oldLogo, photo);
  await saveDeployed(site, { ...deployed, digest: "of the earlier release", files: [...oldFiles] });

  await inTwoSteps(site);
  await expectUprightAndClean(await bytesAt(site, "posts/album/0.jpg"));
  expect(await bytesAt(site, "posts/album/1.jpg")).toHaveLength(0);
  expect(await site.publicFiles.get(oldLogo)).toBeUndefined();
});

test("a picture is cleaned again only when it changes, or on a full build", async () => {
  const site = folderSite({
    ...album(2),
    "posts/inline.md": postText({ body: `![](${embedded})` }),
    "theme/logo.jpg": photo,
  });
  site.settings = settingsOf({ logo: "theme/logo.jpg" });
  await rebuildSite(site);
  const written = watchPhotos(site);

  site.settings = settingsOf({ logo: "theme/logo.jpg", title: "Another title", accent: "#123456" });
  await site.files.put("posts/new.md", postText({ date: "2026-06-15" }));
  await site.files.put("posts/inline.md", postText({ body: `More words. ![](${embedded})` }));
  await inTwoSteps(site);
  await rebuildSite(site);
  expect(written).toEqual([]);

  await site.files.put("posts/1.jpg", await cameraJpeg({ blue: 0 }));
  await inTwoSteps(site);
  expect(written.splice(0)).toEqual(["posts/album/1.jpg"]);

  await rebuildSite(site, { full: true });
  expect(written).toHaveLength(4);
});

test("a deploy that dies loses only its last two seconds of work", async () => {
  let now = NOW;
  const site = { ...folderSite(album(10)), now: () => now };
  let isDying = true;
  const written = watchPhotos(site, ({ length }) => {
    now += 1000;
    if (isDying && length === 7) throw new Error("died");
  });
  await expect(inTwoSteps(site)).rejects.toThrow("died");
  isDying = false;
  written.length = 0;
  await deploySite(site);
  expect(written).toHaveLength(4);
  expect(brokenLinks(await published(site))).toEqual([]);
});

test("the CDN is cleared even if the deploy that wrote the last picture died before doing so", async () => {
  let now = NOW;
  const site = { ...folderSite(album(1)), now: () => now };
  await rebuildSite(site);
  watchPhotos(site, () => {
    now += MINUTE;
  });
  await site.files.put("posts/0.jpg", await cameraJpeg({ blue: 0 }));
  await expect(inTwoSteps({ ...site, invalidate: () => Promise.reject(new Error("died")) })).rejects.toThrow("died");
  // The picture is done. Its page, which states its size, is written again.
  expect(await deploySite(site)).toEqual({ written: 1, removed: 0 });
  expect(site.invalidations).toHaveLength(2);
});

test("more photos than a run has time for are finished by its retries and the next run, each once", async () => {
  const world = await startWorld("local");
  for (const [key, content] of Object.entries(album(20))) await world.platform.files.put(key, content);
  await world.drop("Spring.md");
  const written = watchPhotos(world.platform, () => world.advance(2 * MINUTE));
  expect(await world.run()).toMatch(/^\[failed\].*Time ran out with 4 pictures still to publish/);
  expect(await world.run()).toBe("[posted] spring");
  expect(written).toHaveLength(20);
  for (const path of written) await expectClean(await bytesAt(world.platform, path));
});

test("an unusable picture does not stop the day's post, is reported once, and goes out when mended", async () => {
  const world = await startWorld("local");
  const contents = {
    ...album(1),
    "posts/0.jpg": photo.subarray(0, 300),
    "posts/inline.md": postText({ body: "![](data:image/png;base64,AAAA)" }),
  };
  for (const [key, content] of Object.entries(contents)) await world.platform.files.put(key, content);
  for (const name of ["Spring", "Summer"]) {
    await world.drop(`${name}.md`);
    expect(await world.run()).toBe(`[posted] ${name.toLowerCase()}`);
    world.advance();
  }
  const [notice, ...repeats] = world.messages.filter(({ subject }) => subject.includes("left out"));
  expect(notice.body).toContain("posts/0.jpg is damaged");
  expect(notice.body).toContain("A picture embedded in posts/inline.md is not a JPEG");
  expect(repeats).toEqual([]);

  await world.platform.files.put("posts/0.jpg", photo);
  await world.run();
  await expectUprightAndClean(await bytesAt(world.platform, "posts/album/0.jpg"));
});

test("a notice that cannot be sent is logged, fails nothing, and goes out with the next deploy", async () => {
  const site = folderSite({ ...album(1), "posts/0.jpg": "not a picture" });
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  await inTwoSteps({ ...site, messages: { send: () => Promise.reject(new Error("The webhook is down.")) } });
  expect(logged.mock.calls.join()).toMatch(/posts\/0\.jpg is not a JPEG.*The webhook is down/s);
  expect((await surveySite(site)).upToDate).toBe(true);

  await site.files.put("posts/new.md", postText());
  await inTwoSteps(site);
  expect(site.sent).toEqual([expect.objectContaining({ body: expect.stringContaining("posts/0.jpg") })]);
});
