import { afterAll, beforeAll, expect, test } from "vitest";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { PAGES, sample } from "../site/samples.js";
import { folderSite, postText, serve } from "../site/support.js";
import { accessibilityProblems, launchBrowser } from "../support/browser.js";

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

const PHONE = { viewport: { width: 360, height: 700 } };

/** The sample site, or with `contents`, a site of those files. */
async function open(language, options = {}, contents = sample(language).contents) {
  const settings = sample(language).site;
  const site = folderSite(contents, { ...settings, url: "https://example.com/blog/" });
  await rebuildSite(site);
  return { url: `${await serve(site, "/blog/")}/blog/`, page: await browser.newPage(options) };
}

/** The controls that are smaller than a fingertip. A link within prose is exempt, and a card is one large link. */
function smallTargets() {
  const controls = document.querySelectorAll("a:not(.prose a, .cards a), .cards li, button, input, summary");
  const isSmall = ({ width, height }) => width > 0 && Math.min(width, height) < 43.5;
  return [...controls].filter((each) => isSmall(each.getBoundingClientRect())).map(({ outerHTML }) => outerHTML);
}

test.each([
  ["en", "light", 1280],
  ["en", "dark", 320],
  ["fa", "light", 320],
  ["fa", "dark", 1280],
])(
  "every kind of page in %s, %s, %i px wide passes axe, fits, suits a fingertip and obeys the policy",
  async (language, colorScheme, width) => {
    const { url, page } = await open(language, { colorScheme, viewport: { width, height: 800 } });
    const faults = [];
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    page.on("console", (message) => message.location().url.endsWith("/missing/") || faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    for (const path of PAGES) {
      await page.goto(url + path);
      expect(await accessibilityProblems(page), path).toEqual([]);
      expect(await page.evaluate(smallTargets), path).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth"), path).toBeLessThanOrEqual(width);
    }
    expect(faults).toEqual([]);
  },
);

test.each([
  ["en", "KNIFE graft", "Posts found: 11", "Sharpening a grafting knife"],
  // Typed on an Arabic keyboard.
  ["fa", "چاقوي", "نوشته‌های یافت‌شده: ۱۳", "تیز کردن چاقوی پیوند"],
])("search in %s leads to the post", async (language, query, status, title) => {
  const { url, page } = await open(language);
  await page.goto(`${url}search/`);
  await page.fill("#q", query);
  await page.getByText(status).waitFor();
  expect(await accessibilityProblems(page)).toEqual([]);
  await page.click("#results a");
  await page.waitForURL(`${url}posts/note-1/`);
  expect(await page.textContent("h1")).toBe(title);
});

const MANY_POSTS = Object.fromEntries(
  Array.from({ length: 25 }, (_, number) => [
    `posts/p${number}.md`,
    postText({ date: `${2000 + number}-01-01`, title: `Number ${number}`, body: "Deep in the text: medlars." }),
  ]),
);

test("every result can be reached, and Back returns to the query and the place in its results", async () => {
  const { url, page } = await open("en", PHONE, MANY_POSTS);
  const results = page.locator("#results a");
  await page.goto(`${url}search/`);
  await page.fill("#q", "medlars");
  for (const shown of [10, 20]) {
    await results.nth(shown - 1).waitFor();
    await page.click("#more");
  }
  await results.nth(24).waitFor();
  expect(new Set(await results.allTextContents()).size).toBe(25);
  expect(await page.isVisible("#more")).toBe(false);

  await results.last().click();
  await page.waitForURL(`${url}posts/p0/`);
  await page.goBack();
  await results.nth(24).waitFor();
  expect(await page.inputValue("#q")).toBe("medlars");
  await expect.poll(async () => (await results.last().boundingBox()).y).toBeLessThan(PHONE.viewport.height);
});

test("a search that fails says so, shows no older results, and can be tried again", async () => {
  const { url, page } = await open("en", PHONE, MANY_POSTS);
  await page.goto(`${url}search/?q=number`);
  await page.getByText("Posts found: 25").waitFor();
  await page.context().setOffline(true);
  await page.fill("#q", "medlars");
  await page.getByText(await page.getAttribute("form", "data-failed")).waitFor();
  expect(await page.locator("#results li, #more:visible").count()).toBe(0);
  await page.context().setOffline(false);
  await page.press("#q", "Enter");
  await page.getByText("Posts found: 25").waitFor();
});

/** The characters of an element's first line in the order in which they show, from the left. */
function asShown(element) {
  const shown = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (let index = 0; index < text.length; index++) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + 1);
      const { left, width } = range.getBoundingClientRect();
      if (width > 0) shown.push({ left, character: text.data[index] });
    }
  }
  return shown
    .sort((a, b) => a.left - b.left)
    .map(({ character }) => character)
    .join("");
}

test("amid Persian, figures and Latin names show as they were typed", async () => {
  const runs = [
    "-3.2",
    "1 250 000",
    "۱ ۲۵۰ ۰۰۰",
    "+98 21 1234 5678",
    "۱۴۰۵-۱۰-۱۴",
    "10 Downing Street",
    "C++",
    ".NET",
    "C++ (new) or C",
    'C# "Core" too',
    "Visual **C++**",
    "[C++](https://example.com/) Builder",
    "*C#* .NET",
  ];
  const post = postText({ title: "زبان C++ است", body: runs.map((run) => `این ${run} است`).join("\n\n") });
  const { url, page } = await open("fa", PHONE, { "posts/a.md": post });
  await page.goto(`${url}posts/a/`);
  for (const [index, run] of runs.entries())
    expect(await page.locator(".prose p").nth(index).evaluate(asShown)).toContain(run.replace(/[*[]|\]\(.*\)/g, ""));
  await page.goto(`${url}search/?q=زبان`);
  expect(await page.locator("#results a").evaluate(asShown)).toContain("C++");
});

test("on a dark phone, code has colours, a picture a light backing, and a wide table scrolls", async () => {
  const remark = "a remark of some length that would be squeezed";
  const body = `~~~js\nconst n = 1;\n~~~\n\n![Line](line.svg)\n\n|A|B|C|D|\n|-|-|-|-|\n|${`${remark}|`.repeat(4)}`;
  const { url, page } = await open(
    "en",
    { ...PHONE, colorScheme: "dark" },
    {
      "posts/a.md": postText({ title: "Donaudampfschifffahrtsgesellschaftskapitän", body }),
      "posts/line.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="300"/>',
    },
  );
  await page.goto(`${url}posts/a/`);
  const style = (selector, name) => page.$eval(selector, (element, name) => getComputedStyle(element)[name], name);
  expect(await style(".hljs-keyword", "color")).not.toBe(await style("pre", "color"));
  const backing = (await style(".prose img", "backgroundColor")).match(/\d+/g).map(Number);
  expect(Math.min(...backing)).toBeGreaterThan(200);
  const picture = await page.locator(".prose img").boundingBox();
  expect(picture.width / picture.height).toBeCloseTo(3, 1);

  expect(await page.$eval(".table", (table) => table.scrollWidth - table.clientWidth)).toBeGreaterThan(0);
  const lines = await page.$eval("td", (cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
  });
  expect(lines).toBeLessThanOrEqual(remark.split(" ").length / 2);
  expect(await style("h1", "hyphens")).toBe("auto");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(PHONE.viewport.width);
});
