import { expect, test } from "vitest";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { brokenLinks, folderSite, linksIn, postText, published } from "./support.js";

const onDay = (day, fields = {}) => postText({ date: `2026-05-${String(day).padStart(2, "0")}`, ...fields });

async function built(contents) {
  const site = folderSite(contents);
  await rebuildSite(site);
  return { site, files: await published(site) };
}

const linksFrom = (files, slug, pattern) => linksIn("", pattern.exec(files[`posts/${slug}/index.html`])?.[0] ?? "");
const tagPagesOf = (files, slug) => linksFrom(files, slug, /<ul class="tags">.*?<\/ul>/s);
const relatedTo = (files, slug) =>
  linksFrom(files, slug, /<section class="related">.*?<\/section>/s).map((path) => path.split("/")[1]);
const postsListedOn = (page) => linksIn("", page).flatMap((path) => /^posts\/(.*)\//.exec(path)?.[1] ?? []);

test.each([
  ["Maße", "Masse"],
  [".NET", "net"],
  ["C++", "C"],
])("%s and %s are different tags, and the older keeps its address", async (older, newer) => {
  const { site, files: before } = await built({ "posts/a.md": onDay(1, { tags: [older] }) });
  await site.files.put("posts/b.md", onDay(2, { tags: [newer] }));
  await rebuildSite(site);
  const files = await published(site);
  expect(tagPagesOf(files, "a")).toEqual(tagPagesOf(before, "a"));
  for (const slug of ["a", "b"]) expect(postsListedOn(files[tagPagesOf(files, slug)[0]])).toEqual([slug]);
  expect(brokenLinks(files)).toEqual([]);
});

test.each([
  ["Bees", "bees"],
  ["کیک", "كيك"],
  ["Open source", "open-source"],
])("%s and %s are one tag", async (older, newer) => {
  const { files } = await built({
    "posts/a.md": onDay(1, { tags: [older] }),
    "posts/b.md": onDay(2, { tags: [newer, older] }),
  });
  expect(tagPagesOf(files, "b")).toEqual(tagPagesOf(files, "a"));
  const page = files[tagPagesOf(files, "a")[0]];
  expect(page).toContain(`<h1>${older}</h1>`);
  expect(postsListedOn(page)).toEqual(["b", "a"]);
  expect(brokenLinks(files)).toEqual([]);
});

test("a tag with one post has a page, but stays out of the sitemap", async () => {
  const { files } = await built({
    "posts/a.md": onDay(1, { tags: ["bees", "wasps"] }),
    "posts/b.md": onDay(2, { tags: ["bees"] }),
  });
  expect(files).toHaveProperty(["tags/wasps/index.html"]);
  expect(files["sitemap.xml"]).toContain("/tags/bees/");
  expect(files["sitemap.xml"]).not.toContain("/tags/wasps/");
});

const GARDEN = {
  "posts/hives.md": onDay(1, { title: "Moving hives", tags: ["bees"] }),
  "posts/knife.md": onDay(2, { title: "A knife for grafting" }),
  "posts/rain.md": onDay(3, { title: "The rain" }),
  "posts/frost.md": onDay(4, { title: "The frost" }),
  "posts/swarm.md": onDay(5, { title: "A swarm", tags: ["Bees"] }),
  "posts/pears.md": onDay(6, { title: "Grafting pears" }),
};

test("a post shows the earlier posts that share a tag or a telling word of its title", async () => {
  const { files } = await built(GARDEN);
  expect(relatedTo(files, "swarm")).toEqual(["hives"]);
  expect(relatedTo(files, "pears")).toEqual(["knife"]);
  for (const slug of ["hives", "knife", "frost"]) expect(relatedTo(files, slug), slug).toEqual([]);
});

test("a new post rewrites no old post's page but its neighbour's", async () => {
  const { site, files: before } = await built(GARDEN);
  await site.files.put("posts/new.md", onDay(7, { title: "Grafting among the hives", tags: ["bees"] }));
  await rebuildSite(site);
  const after = await published(site);
  expect(relatedTo(after, "new").sort()).toEqual(["hives", "knife", "swarm"]);
  const changed = Object.keys(before).filter((path) => path.startsWith("posts/") && before[path] !== after[path]);
  expect(changed).toEqual(["posts/pears/index.html"]);
});

test("a retitled or removed post is followed by the pages that show it as related", async () => {
  const { site } = await built(GARDEN);
  await site.files.put("posts/hives.md", onDay(1, { title: "Lifting hives", tags: ["bees"] }));
  await site.files.remove(["posts/knife.md"]);
  await rebuildSite(site);
  const files = await published(site);
  expect(files["posts/swarm/index.html"]).toContain("Lifting hives");
  expect(relatedTo(files, "pears")).toEqual([]);
});
