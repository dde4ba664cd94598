import { type Post, postPath } from "../../content/post.js";
import { tagSlug } from "../../content/slug.js";
import type { Edition } from "./edition.js";
import { type Entry, shortHash } from "./entry.js";
import { encodePath, folderOf } from "./linked-files.js";
import type { Site } from "./site.js";
import { compare, FEED_POSTS, readEntry } from "./snapshot.js";
import { lastChange, plainPage, postPage } from "./theme/article.js";
import { feed, type Location, robots, sitemap, sitemapIndex } from "./theme/feeds.js";
import { homePage, listPage, notFoundPage, searchPage, tagsPage } from "./theme/lists.js";

const HOME_POSTS = 10;
const PAGE_POSTS = 20;
const SEARCH_POSTS = 1000;
const SITEMAP_URLS = 50_000;

/** One file of the site. Under one look, equal `inputs` give equal bytes. */
export interface Output {
  path: string;
  inputs: string;
  render(): string | Uint8Array | Promise<string | Uint8Array>;
}

/** A file is no longer as the snapshot has it. */
export class SourceChangedError extends Error {
  override name = "SourceChangedError";
  constructor(key: string) {
    super(`${key} changed while the site was being built. Build it again.`);
  }
}

async function withBody(site: Site, entry: Entry): Promise<Post> {
  if (entry.body !== undefined) return entry as Post;
  const post = await readEntry(site, entry.key);
  if (post?.revision !== entry.revision) throw new SourceChangedError(entry.key);
  return post;
}

const cardsOf = (posts: Entry[]) => posts.map(({ card }) => card).join("");

const chunks = <T>(items: T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));

/** Full pages are numbered from the oldest, so a new post changes only the front page, which holds 10 to 29. */
function paged({ theme }: Edition, title: string, folder: string, posts: Entry[]): Output[] {
  const full = Math.max(0, Math.floor((posts.length - PAGE_POSTS / 2) / PAGE_POSTS));
  const path = encodePath(folder);
  const pathOf = (number: number) =>
    number < 1 || number > full + 1 ? undefined : number > full ? path : `${path}${number}/`;
  return Array.from({ length: full + 1 }, (_, index) => {
    const number = index < full ? index + 1 : undefined;
    const cards = posts.slice(index * PAGE_POSTS, number && number * PAGE_POSTS).reverse();
    const listing = { title, path, number, older: pathOf(index), newer: pathOf(index + 2) };
    return {
      path: `${folder}${number ? `${number}/` : ""}index.html`,
      inputs: shortHash(`${title} ${listing.older} ${listing.newer} ${cardsOf(cards)}`),
      render: () => listPage(theme, listing, cards),
    };
  });
}

function tagsOf({ posts, theme }: Edition) {
  const tags = new Map<string, { name: string; folder: string; posts: Entry[] }>();
  for (const post of posts) {
    for (const name of post.tags) {
      const slug = tagSlug(name, theme.site.language);
      const tag = tags.get(slug) ?? { name, folder: `tags/${slug}/`, posts: [] };
      if (tag.posts.length === 0) tags.set(slug, tag);
      if (tag.posts.at(-1) !== post) tag.posts.push(post);
    }
  }
  return [...tags.values()].sort((a, b) => b.posts.length - a.posts.length || compare(a.folder, b.folder));
}

/** A file that is cheap to render stands for its own inputs. */
const ready = (path: string, content: string): Output => ({ path, inputs: shortHash(content), render: () => content });

export function sitemapsOf({ theme }: Pick<Edition, "theme">, locations: Location[]): Output[] {
  if (locations.length <= SITEMAP_URLS) return [ready("sitemap.xml", sitemap(theme, locations))];
  const parts = chunks(locations, SITEMAP_URLS).map((part, index) =>
    ready(`sitemap-${index + 1}.xml`, sitemap(theme, part)),
  );
  const paths = parts.map(({ path }) => path);
  return [...parts, ready("sitemap.xml", sitemapIndex(theme, paths))];
}

function articlesOf(site: Site, { theme, posts, pages, targets }: Edition): Output[] {
  const linked = (entry: Entry) => (entry.refers ? shortHash(JSON.stringify(targets.get(entry))) : "");
  return [
    ...posts.map((post, index) => {
      const [previous, next] = [posts[index - 1], posts[index + 1]];
      return {
        path: `${folderOf(post)}index.html`,
        inputs: `${post.revision}${post.card} ${previous?.card ?? ""} ${next?.card ?? ""} ${linked(post)}`,
        render: async () =>
          postPage(theme, await withBody(site, post), {
            revision: post.revision,
            targets: targets.get(post) ?? {},
            previous,
            next,
          }),
      };
    }),
    ...pages.map((page) => ({
      path: `${folderOf(page)}index.html`,
      inputs: page.revision + linked(page),
      render: async () => plainPage(theme, await withBody(site, page), targets.get(page) ?? {}),
    })),
  ];
}

function readyAssetsOf({ assets }: Edition): Output[] {
  return [...assets].flatMap(([path, { kind, content }]) =>
    kind === "ready" ? [{ path, inputs: "named by content", render: () => content }] : [],
  );
}

/** Every file of an edition but its pictures. Articles and lists are rendered only when asked. */
export function outputsOf(site: Site, edition: Edition): Output[] {
  const { theme, posts, pages, targets } = edition;
  const tags = tagsOf(edition);
  const counts = tags.map(({ name, folder, posts }) => ({ name, path: encodePath(folder), count: posts.length }));
  const newest = posts.slice(-FEED_POSTS).reverse();
  const shards = chunks(posts, SEARCH_POSTS);
  const others = ["", "archive/", "tags/", ...pages.map(folderOf), ...tags.map(({ folder }) => folder)].sort();
  const renderFeed = async () =>
    feed(
      theme,
      await Promise.all(
        newest.map(async (post) => ({ post: await withBody(site, post), targets: targets.get(post) ?? {} })),
      ),
    );
  return [
    ...readyAssetsOf(edition),
    ...articlesOf(site, edition),
    ...paged(edition, theme.words.archive, "archive/", posts),
    ...tags.flatMap((tag) => paged(edition, tag.name, tag.folder, tag.posts)),
    ...shards.map((shard, index) => ({
      path: `search/${index + 1}.json`,
      inputs: shortHash(cardsOf(shard)),
      render: () =>
        JSON.stringify(shard.map((post) => [post.slug, post.date, post.title, post.description, ...post.tags])),
    })),
    ready("tags/index.html", tagsPage(theme, counts)),
    ready("search/index.html", searchPage(theme, shards.length)),
    ready("index.html", homePage(theme, newest.slice(0, HOME_POSTS))),
    ready("404.html", notFoundPage(theme)),
    ready("robots.txt", robots(theme)),
    {
      path: "feed.xml",
      inputs: shortHash(JSON.stringify(newest.map((post) => [post.revision, post.card, targets.get(post)]))),
      render: renderFeed,
    },
    ...sitemapsOf(edition, [
      ...posts.map((post) => ({ path: postPath(post.slug), changed: lastChange(post) })),
      ...others.map((folder) => ({ path: encodePath(folder) })),
    ]),
  ];
}
