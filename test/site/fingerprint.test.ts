import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { buildSite, deploySite, rebuildSite } from "../../functions/targets/hosted/build.js";
import { surveySite } from "../../functions/targets/hosted/catalog.js";
import { rendererFingerprint } from "../../functions/targets/hosted/fingerprint.js";
import { lookOf } from "../../functions/targets/hosted/look.js";
import { themeOf } from "../../functions/targets/hosted/theme/theme.js";
import { fingerprintRenderer } from "../../scripts/renderer-fingerprint.mjs";
import { scratch } from "../support/scratch.js";
import { drawing, folderSite, postText, published, settingsOf } from "./support.js";

vi.mock("../../functions/targets/hosted/fingerprint.js", { spy: true });
afterEach(() => vi.mocked(rendererFingerprint).mockReset());

/** The source at another path. Its libraries are a link to ours. */
function copyOfCheckout(root = scratch()) {
  for (const name of ["functions", "package.json", "tsconfig.json"])
    cpSync(name, join(root, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));
  return root;
}

function edit(path, from, to) {
  const text = readFileSync(path, "utf8");
  expect(text).toContain(from);
  writeFileSync(path, text.replaceAll(from, to));
}

describe("the renderer's fingerprint", () => {
  test.each(["dist/cli", "dist/lambda"])("is the same in %s as in the source", (folder) => {
    const scripts = readdirSync(folder).filter((name) => /\.m?js$/.test(name));
    const code = scripts.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
    expect(rendererFingerprint()).toMatch(/^[\da-f]{64}$/);
    expect(code.includes(rendererFingerprint())).toBe(true);
    expect(code.includes("RENDERER_FINGERPRINT")).toBe(false);
  });

  test.each(["elsewhere", "node_modules/dawnpost"])("is the same in a checkout at %s", async (path) => {
    const root = copyOfCheckout(join(scratch(), path));
    expect(await fingerprintRenderer(root)).toBe(rendererFingerprint());
  });

  test("is the same with Windows line ends, another comment, or a change to the git target", async () => {
    const root = copyOfCheckout();
    edit(join(root, "functions/targets/hosted/theme/layout.ts"), "\n", "\r\n");
    edit(join(root, "functions/targets/hosted/theme/lists.ts"), "/** ", "/** Note: ");
    edit(join(root, "functions/targets/git/presets.ts"), "content/posts", "content/blog");
    expect(await fingerprintRenderer(root)).toBe(rendererFingerprint());
  });

  test.each([
    ["the theme", "targets/hosted/theme/lists.ts", 'class="pager"', 'class="pages"'],
    ["the Markdown code", "content/prose/addresses.ts", '"lazy"', '"eager"'],
    ["the reading of posts", "content/post.ts", '"excerpt"', '"abstract"'],
  ])("changes with %s", async (_what, file, from, to) => {
    const root = copyOfCheckout();
    edit(join(root, "functions", file), from, to);
    expect(await fingerprintRenderer(root)).not.toBe(rendererFingerprint());
  });

  test("changes with a library", async () => {
    const root = copyOfCheckout();
    // This copy is nearer to the code than the linked one, so it is the one that is imported.
    const library = "node_modules/markdown-it-footnote/index.mjs";
    cpSync(dirname(library), join(root, "functions", dirname(library)), { recursive: true });
    expect(await fingerprintRenderer(root)).toBe(rendererFingerprint());
    edit(join(root, "functions", library), "footnote-backref", "footnote-return");
    expect(await fingerprintRenderer(root)).not.toBe(rendererFingerprint());
  });
});

const inTwoSteps = async (site) => {
  await buildSite(site);
  await deploySite(site);
};

test.each([
  ["Build and Deploy", inTwoSteps],
  ["Deploy after an earlier version's Build", deploySite],
  ["a build in one process", rebuildSite],
])("with another fingerprint, %s reads every post and writes every page, but no picture", async (_how, build) => {
  const articles = {
    "posts/a.md": postText({ body: "![](a.svg)" }),
    "posts/b.md": postText({ tags: ["tides"] }),
    "posts/draft.md": postText({ draft: true }),
    "pages/about.md": "# About",
  };
  const pictures = { "posts/a.svg": drawing("a"), "theme/logo.svg": drawing("logo") };
  const site = folderSite({ ...articles, ...pictures }, { logo: "theme/logo.svg" });
  await rebuildSite(site);
  const allButPictures = Object.keys(await published(site)).filter((path) => !path.endsWith(".svg"));

  vi.mocked(rendererFingerprint).mockReturnValue("another");
  expect(await surveySite(site)).toMatchObject({ upToDate: false, isCached: false });
  const get = vi.spyOn(site.files, "get");
  const put = vi.spyOn(site.publicFiles, "put");
  await build(site);

  const read = get.mock.calls.map(([key]) => key).filter((key) => /^(posts|pages)\//.test(key));
  expect(new Set(read)).toEqual(new Set(Object.keys(articles)));
  expect(put.mock.calls.map(([path]) => path).sort()).toEqual(allButPictures);
  expect(await surveySite(site)).toMatchObject({ upToDate: true, isCached: true });
});

describe("the look", () => {
  const about = { slug: "about", title: "About" };
  const sharedFiles = { stylesheet: "style.1.css", script: "search.1.js", icon: "icon.1.svg", pages: [about] };
  const theme = themeOf(settingsOf(), sharedFiles);

  test.each([
    ["a setting", { site: settingsOf({ author: "Ada" }).site }],
    ["the time zone", { timeZone: "Europe/Berlin" }],
    ["the logo", { logo: "logo.1.svg" }],
    ["the CSS", { stylesheet: "style.2.css" }],
    ["the title of a page in the footer", { pages: [{ ...about, title: "About us" }] }],
    ["the runtime's name for one month", { time: (date) => theme.time(date).replace("September", "Sept.") }],
    ["the runtime's digits", { count: (phrase, number) => theme.count(phrase, number).replace("7", "۷") }],
  ])("changes with %s", (_what, change) => {
    expect(lookOf({ ...theme, ...change })).not.toBe(lookOf(theme));
  });

  test("does not change with the text of a page in the footer", () => {
    expect(lookOf({ ...theme, pages: [{ ...about, body: "New." }] })).toBe(lookOf(theme));
  });
});
