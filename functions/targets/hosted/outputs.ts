import { postPath } from "../../content/post.js";
import { feedOutput, pageOutputs, postOutputs } from "./article-outputs.js";
import { NAMED_BY_CONTENT } from "./assets.js";
import { withStamp } from "./deployed.js";
import type { Edition } from "./edition.js";
import { listOutputs, type PostList } from "./list-outputs.js";
import { type Output, renderedOutput } from "./output.js";
import { encodePath, folderOf } from "./paths.js";
import { proseLoader } from "./prose-loader.js";
import { redirectOutput, redirectOutputs } from "./redirects.js";
import { searchOutputs } from "./search/outputs.js";
import type { Site } from "./site.js";
import { tagListsOf } from "./tags.js";
import { lastChange } from "./theme/article.js";
import { type Location, robots, sitemap, sitemapIndex } from "./theme/feeds.js";
import { homePage, notFoundPage, searchPage, tagsPage } from "./theme/lists.js";

const POSTS_ON_HOME_PAGE = 10;
/** The most that the sitemap protocol allows. */
const URLS_PER_SITEMAP = 50_000;

function inChunks<T>(items: T[], size: number): T[][] {
  const chunks: T[][] = [];
  for (let start = 0; start < items.length; start += size) chunks.push(items.slice(start, start + size));
  return chunks;
}

/** The assets that hold no picture of the owner's. The others are in `picturesOf`. */
function assetOutputs({ assets }: Edition): Output[] {
  const outputs: Output[] = [];
  for (const [path, asset] of assets) {
    if (asset.kind === "ready") outputs.push({ path, inputs: NAMED_BY_CONTENT, render: () => asset.content });
    if (asset.kind === "drawn") outputs.push({ path, inputs: NAMED_BY_CONTENT, render: asset.draw });
  }
  return outputs;
}

function locationsOf({ posts, pages }: Edition, tags: PostList[]): Location[] {
  // A list of one post says no more than that post.
  const tagFolders = tags.filter((tag) => tag.posts.length > 1).map(({ folder }) => folder);
  const folders = ["", "archive/", "tags/", ...pages.map(folderOf), ...tagFolders];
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

/** Every file of an edition but its pictures. With `trustsLiveFiles`, a search file may be made from the one that is live. */
export function outputsOf(site: Site, edition: Edition, trustsLiveFiles: boolean): Output[] {
  const { theme, posts } = edition;
  const archive = { title: theme.words.archive, folder: "archive/", posts };
  const tags = tagListsOf(edition);
  const tagCounts = tags.map((tag) => ({ name: tag.title, path: encodePath(tag.folder), count: tag.posts.length }));
  const withProse = proseLoader(site);
  const search = searchOutputs(site, edition, { withProse, trustsLiveFiles });
  const newestPosts = posts.slice(-POSTS_ON_HOME_PAGE).reverse();
  return [
    ...assetOutputs(edition),
    ...postOutputs(site, edition, tags, withProse),
    ...pageOutputs(site, edition, withProse),
    ...listOutputs(theme, archive),
    ...tags.flatMap((tag) => listOutputs(theme, tag)),
    ...tags.flatMap(({ folder, otherFolders }) =>
      otherFolders.map((other) => redirectOutput(theme, `${other}index.html`, folder)),
    ),
    ...redirectOutputs(theme, edition.redirects),
    ...search.outputs,
    renderedOutput("tags/index.html", tagsPage(theme, tagCounts)),
    renderedOutput("search/index.html", searchPage(theme, search.periods)),
    renderedOutput("index.html", withStamp(homePage(theme, newestPosts), edition.stamp)),
    renderedOutput("404.html", notFoundPage(theme)),
    renderedOutput("robots.txt", robots(theme)),
    feedOutput(edition, withProse),
    ...sitemapsOf(edition, locationsOf(edition, tags)),
  ];
}
