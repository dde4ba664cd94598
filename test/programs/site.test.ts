import { afterAll, beforeAll, expect, test } from "vitest";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { PAGES, sample } from "../site/samples.js";
import { folderSite, serve } from "../site/support.js";
import { accessibilityProblems, launchBrowser } from "../support/browser.js";

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

async function open(language, options = {}) {
  const { contents, site: settings } = sample(language);
  const site = folderSite(contents, { ...settings, url: "https://example.com/blog/" });
  await rebuildSite(site);
  return { url: `${await serve(site, "/blog/")}/blog/`, page: await browser.newPage(options) };
}

test.each([
  ["en", "light", 1280],
  ["en", "dark", 320],
  ["fa", "light", 320],
  ["fa", "dark", 1280],
])(
  "every kind of page in %s, %s, %i px wide passes axe, fits, and obeys the policy",
  async (language, colorScheme, width) => {
    const { url, page } = await open(language, { colorScheme, viewport: { width, height: 800 } });
    const faults = [];
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    page.on("console", (message) => message.location().url.endsWith("/missing/") || faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    for (const path of PAGES) {
      await page.goto(url + path);
      expect(await accessibilityProblems(page), path).toEqual([]);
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
