// What a reader's browser downloads for a search.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { serve } from "./serve.mjs";

const BROWSER_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** From the search page itself to the first ten results, with every response's headers. */
async function downloadFor(browser, origin, query) {
  const page = await browser.newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await page.goto(`${origin}/search/?${new URLSearchParams({ q: query })}`);
  await page.waitForSelector("#results li");
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  await page.close();
  const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
  return { query, bytes, requests: requests.length };
}

/** Serves a built site, and asks it each query in a fresh browser profile. */
export async function searchDownloads(cli, dir, queries) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: BROWSER_FLAGS });
  const { origin, close } = await serve(cli, dir);
  try {
    const downloads = [];
    for (const query of queries) downloads.push(await downloadFor(browser, origin, query));
    return downloads;
  } finally {
    close();
    await browser.close();
  }
}
