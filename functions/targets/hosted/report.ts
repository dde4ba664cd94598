// What a build could not carry over as it was written. None of it stops the site.

import { posix } from "node:path";
import { compareText } from "../../content/order.js";
import { oneLine } from "../../platform/text.js";
import type { FileProblem } from "../target.js";
import { type Edition, editionOf } from "./edition.js";
import type { Entry } from "./entry.js";
import { folderOf } from "./paths.js";
import { fileAt, pathOnSite } from "./redirects.js";
import { BY_NAME, FULL_ADDRESS } from "./references.js";
import type { Site } from "./site.js";
import { loadSnapshot, type Snapshot } from "./snapshot.js";
import { HTML, MARKDOWN, STATIC_FOLDER } from "./source-files.js";
import { tagListsOf } from "./tags.js";

const WHY_PASSED_OVER: Partial<Record<FileProblem["kind"], string>> = {
  copy: "it is a copy of another file",
  material: "it is left of a bundle",
  retracted: "it was retracted",
  placeholder: "it is only in iCloud",
};

const DRAFT_BY_FOLDER = "its folder's _index.md makes it a draft";

function whyOtherFile(key: string): string {
  if (key.startsWith(STATIC_FOLDER)) return "only pictures are published from static/";
  if (/\/_index\.|\/_drafts\//.test(key)) return "it is a folder's page or a draft";
  if (MARKDOWN.test(key)) return DRAFT_BY_FOLDER;
  return HTML.test(key) ? "it has no front matter" : "it is no Markdown, HTML or picture";
}

function passedOver({ posts, pages, problems, otherFiles = [], heldBack }: Snapshot): string[] {
  const draftsByFolder = [...posts, ...pages].filter(({ isDraftByFolder }) => isDraftByFolder);
  const files = [
    ...draftsByFolder.map(({ key }) => [key, DRAFT_BY_FOLDER]),
    ...otherFiles.map(({ key }) => [key, whyOtherFile(key)]),
    ...(heldBack?.material ?? []).map((key) => [key, "it is beside a bundle's index"]),
    ...problems.map(({ key, kind }) => [key, WHY_PASSED_OVER[kind]]).filter(([, why]) => why),
  ];
  return [...new Map(files as [string, string][])]
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, why]) => `${key}: passed over, as ${why}`);
}

/** Gives a function that says whether an address is one of the site's lists or feeds. */
function ownPagesOf(edition: Edition): (from: Entry, address: string) => boolean {
  const siteUrl = new URL(edition.theme.url);
  const lists = [
    "",
    "archive/",
    "tags/",
    "search/",
    ...tagListsOf(edition).flatMap(({ folder, otherFolders }) => [folder, ...otherFolders]),
  ];
  const files = new Set([...lists, "feed.xml", "sitemap.xml", "robots.txt", "404.html"].map(fileAt));
  return (from, address) => {
    const isRelative = !address.startsWith("/") && !FULL_ADDRESS.test(address);
    const path = pathOnSite(isRelative ? posix.join("/", folderOf(from), address) : address, siteUrl);
    return path !== undefined && files.has(fileAt(path).replace(/(?<=^(archive|tags\/[^/]+)\/)\d+\//, ""));
  };
}

function flawsIn(edition: Edition): string[] {
  const isOwnPage = ownPagesOf(edition);
  const articles = [...edition.posts, ...edition.pages].filter(({ kept }) => !kept);
  return articles.flatMap((entry) => {
    const links = edition.fileLinks.get(entry) ?? {};
    const unresolved = (entry.references ?? []).filter(
      ({ address }) => !Object.hasOwn(links, address) && !isOwnPage(entry, address),
    );
    const flaws = [
      ...unresolved.map(({ address, line, isPicture }) => ({
        line,
        text: `${isPicture ? "missing picture" : "broken link"} ${address.replace(BY_NAME, "")}`,
      })),
      ...(entry.unknownTags ?? []).map(({ tag, line }) => ({ line, text: `unknown shortcode or tag ${oneLine(tag)}` })),
    ];
    return flaws.sort((a, b) => a.line - b.line).map(({ line, text }) => `${entry.key}, line ${line}: ${text}`);
  });
}

/** A line for each thing, as of the last build. */
export async function reportOf(site: Site): Promise<string[]> {
  const snapshot = await loadSnapshot(site);
  if (!snapshot) return [];
  const edition = await editionOf(site, snapshot);
  const refused = edition.redirects.refused.map(
    ({ entry, address, why }) => `${entry.key}: the old address ${address} ${why}`,
  );
  return [...flawsIn(edition), ...refused, ...passedOver(snapshot)];
}
