import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { formatPost } from "../../functions/content/post.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { FolderLedger } from "../../functions/platform/local/folder-ledger.js";
import { parseSettings } from "../../functions/platform/settings.js";
import { staticHandler } from "../../functions/targets/hosted/static-server.js";
import { readable } from "../support/readable.js";
import { scratch } from "../support/scratch.js";

export const NOW = Date.parse("2026-06-15T08:00:00Z");

/** A picture that has nothing to remove, and so is published as it is. */
export const drawing = (name) => `<svg xmlns="http://www.w3.org/2000/svg" id="${name}"/>`;

export const postText = (fields = {}) =>
  formatPost({
    slug: "",
    date: "2026-06-01",
    title: "A post",
    description: "About it.",
    tags: [],
    body: "Text.",
    corrections: [],
    ...fields,
  });

export const settingsOf = (site = {}, timeZone = "UTC") =>
  parseSettings({ site: { title: "Field Notes", url: "https://notes.example.com", ...site }, schedule: { timeZone } });

/** What a site needs to send its owner messages, which land in `sent`. */
export const messaging = (sent) => ({
  ledger: new FolderLedger(scratch(), () => NOW),
  messages: { send: async (message) => void sent.push(message) },
});

/** A site in a scratch folder that holds `contents`. */
export function folderSite(contents = {}, settings = {}) {
  const dir = scratch();
  for (const [key, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(dir, key)), { recursive: true });
    writeFileSync(join(dir, key), content);
  }
  const publicFiles = new FolderFiles(join(dir, "public"), { flush: false });
  const invalidations = [];
  const sent = [];
  return {
    dir,
    settings: settingsOf(settings),
    files: new FolderFiles(dir, { flush: false }),
    publicFiles,
    invalidations,
    invalidate: async (reference) => void invalidations.push(reference),
    now: () => NOW,
    ...messaging(sent),
    sent,
  };
}

/** Every public file's text, by path. */
export async function published({ publicFiles }) {
  const keys = (await publicFiles.list("")).map(({ key }) => key).sort();
  return Object.fromEntries(
    await Promise.all(keys.map(async (key) => [key, readable(key, (await publicFiles.get(key)).body)])),
  );
}

/** The paths on the site that a file leads to. */
export function linksIn(path, text, url = "https://notes.example.com/") {
  return [...text.matchAll(/(?:href|src|action)="([^"]*)"|<loc>(.*?)<\/loc>/g)]
    .map(([, attribute, location]) => new URL(attribute ?? location, url + path))
    .filter(({ origin }) => url.startsWith(origin))
    .map(({ pathname }) =>
      decodeURIComponent(pathname.replace(/\/$/, "/index.html").replace(new URL(url).pathname, "")),
    );
}

export const brokenLinks = (files, url?) =>
  Object.entries(files).flatMap(([path, text]) =>
    linksIn(path, text, url).flatMap((link) => (link in files ? [] : `${path} -> ${link}`)),
  );

/** Serves a folder site until the test ends, and gives the server's origin. */
export async function serve(site, basePath = "/") {
  const server = createServer(staticHandler(join(site.dir, "public"), basePath));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** A post as its owner might type it. `fields` are more lines of front matter. */
export const ownPost = (body, fields = "") => `---\ntitle: A post\ndate: 2026-06-01\n${fields}\n---\n${body}\n`;

/** The part of a page that holds the article. */
export const proseIn = (page) => /<\/header>(?!.*<\/header>)(.*?)<\/article>/s.exec(page)[1];
