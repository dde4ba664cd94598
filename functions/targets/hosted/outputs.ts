import { postPath } from "../../content/post.js";
import { feedOutput, pageOutputs, postOutputs } from "./article-outputs.js";
import { NAMED_BY_CONTENT } from "./assets.js";
import { withStamp } from "./deployed.js";
import type { Edition } from "./edition.js";
import { cardsOf, listOutputs, type PostList, tagListsOf } from "./list-outputs.js";
import { type Output, renderedOutput } from "./output.js";
import { encodePath, folderOf } from "./paths.js";
import { shortHash } from "./short-hash.js";
import type { Site } from "./site.js";
import { lastChange } from "./theme/article.js";
import { type Location, robots, sitemap, sitemapIndex } from "./theme/feeds.js";
import { homePage, notFoundPage, searchPage, tagsPage } from "./theme/lists.js";

const POSTS_ON_HOME_PAGE = 10;
const POSTS_PER_SEARCH_FILE = 1000;
/** The most that the sitemap protocol allows. */
const URLS_PER_SITEMAP = 50_000;

function inChunks<T>(items: T[], size: number): T[][] {
  const chunks: T[][] = [];
  for (let start = 0; start < items.length; start += size) chunks.push(items.slice(start, start + size));
  return chunks;
}

/** The assets that hold no picture. The others are in `picturesOf`. */
function assetOutputs({ assets }: Edition): Output[] {
  const outputs: Output[] = [];
  for (const [path, { kind, content }] of assets) {
    if (kind === "ready") outputs.push({ path, inputs: NAMED_BY_CONTENT, render: () => content });
  }
  return outputs;
}

/** The files that the search script loads. */
function searchDataOutputs(edition: Edition): Output[] {
  return inChunks(edition.posts, POSTS_PER_SEARCH_FILE).map((posts, index) => ({
    path: `search/${index + 1}.json`,
    inputs: shortHash(cardsOf(posts)),
    render() {
      const rows = posts.map((post) => [post.slug, post.date, post.title, post.description, ...post.tags]);
      return JSON.stringify(rows);
    },
  }));
}

function locationsOf({ posts, pages }: Edition, tags: PostList[]): Location[] {
  const folders = ["", "archive/", "tags/", ...pages.map(folderOf), ...tags.map(({ folder }) => folder)];
  return [
    ...posts.map((post) => ({ path: postPath(post.slug), changed: lastChange(post) })),
    ...folders.sort().map((folder) => ({ path: encodePath(folder) })),
  ];
}

/** One sitemap, or for a very large site, several and their index. */
export function sitemapsOf({ theme }: Pick<Edition, "theme">, locations: Location[]): Output[] {
  if (locations.length <= URLS_PER_SITEMAP) return [renderedOutput("sitemap.xml", sitemap(theme, locations))];
  const parts = inChunks(locations, URLS_PER_SITEMAP).map((part, index) =>
    renderedOutput(`sitemap-${index + 1}.xml`, sitemap(theme, part)),
  );
  const paths = parts.map(({ path }) => path);
  return [...parts, renderedOutput("sitemap.xml", sitemapIndex(theme, paths))];
}

/** Every file of an edition but its pictures. */
export function outputsOf(site: Site, edition: Edition): Output[] {
  const { theme, posts } = edition;
  const archive = { title: theme.words.archive, folder: "archive/", posts };
  const tags = tagListsOf(edition);
  const tagCounts = tags.map((tag) => ({ name: tag.title, path: encodePath(tag.folder), count: tag.posts.length }));
  const searchData = searchDataOutputs(edition);
  const newestPosts = posts.slice(-POSTS_ON_HOME_PAGE).reverse();
  return [
    ...assetOutputs(edition),
    ...postOutputs(site, edition),
    ...pageOutputs(site, edition),
    ...listOutputs(theme, archive),
    ...tags.flatMap((tag) => listOutputs(theme, tag)),
    ...searchData,
    renderedOutput("tags/index.html", tagsPage(theme, tagCounts)),
    renderedOutput("search/index.html", searchPage(theme, searchData.length)),
    renderedOutput("index.html", withStamp(homePage(theme, newestPosts), edition.stamp)),
    renderedOutput("404.html", notFoundPage(theme)),
    renderedOutput("robots.txt", robots(theme)),
    feedOutput(site, edition),
    ...sitemapsOf(edition, locationsOf(edition, tags)),
  ];
}
