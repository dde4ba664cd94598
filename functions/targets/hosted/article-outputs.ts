// The files that show whole articles: each post's page, each plain page, and the feed.

import { unescape as decodePath } from "node:querystring";
import type { Size } from "../../content/prose/addresses.js";
import { tagKey } from "../../content/slug.js";
import type { Edition } from "./edition.js";
import { type Entry, textVersionOf } from "./entry.js";
import type { Output } from "./output.js";
import { encodePath, folderOf } from "./paths.js";
import { sizeOfPictureFile } from "./picture-size.js";
import type { ProseLoader } from "./prose-loader.js";
import { relatedPostsOf } from "./related-posts.js";
import { shortHash } from "./short-hash.js";
import type { Site } from "./site.js";
import { FEED_POSTS } from "./snapshot.js";
import type { TagList } from "./tags.js";
import { plainPage, postPage } from "./theme/article.js";
import { feed } from "./theme/feeds.js";
import type { ArticleFiles } from "./theme/links.js";

const NO_FILES: ArticleFiles = { fileLinks: {}, sizes: new Map() };

/** An article's page changes when a file that it links to comes, goes or moves, or when a picture does. */
function linkedFilesHash({ fileLinks, images }: Edition, entry: Entry): string {
  const links = fileLinks.get(entry);
  if (!links) return "";
  return shortHash(JSON.stringify([links, Object.values(links).map((path) => images.get(decodePath(path)))]));
}

async function filesOf({ files }: Site, edition: Edition, entry: Entry): Promise<ArticleFiles> {
  const fileLinks = edition.fileLinks.get(entry);
  if (!fileLinks) return NO_FILES;
  const sizes = new Map<string, Size | undefined>();
  for (const path of Object.values(fileLinks)) {
    const source = edition.images.get(decodePath(path));
    if (source?.kind === "file") sizes.set(path, await sizeOfPictureFile(files, source.key));
    else if (source) sizes.set(path, entry.embedded?.find(({ name }) => name === source.name)?.size);
  }
  return { fileLinks, sizes };
}

export function postOutputs(site: Site, edition: Edition, tags: TagList[], withProse: ProseLoader): Output[] {
  const { theme, posts } = edition;
  const relatedPosts = relatedPostsOf(posts);
  const tagPaths = new Map(tags.map(({ key, folder }) => [key, encodePath(folder)]));
  const tagPathOf = (tag: string) => tagPaths.get(tagKey(tag)) ?? "";
  return posts.map((post, index) => {
    const previous = posts[index - 1];
    const next = posts[index + 1];
    const related = relatedPosts[index] ?? [];
    const others = [post, previous, next, ...related].map((other) => other?.card);
    return {
      path: `${folderOf(post)}index.html`,
      inputs: shortHash(
        `${textVersionOf(post)} ${others} ${post.tags.map(tagPathOf)} ${linkedFilesHash(edition, post)}`,
      ),
      async render() {
        const files = await filesOf(site, edition, post);
        return postPage(theme, await withProse(post), {
          revision: post.revision,
          files,
          previous,
          next,
          related,
          tagPathOf,
        });
      },
    };
  });
}

export function pageOutputs(site: Site, edition: Edition, withProse: ProseLoader): Output[] {
  return edition.pages.map((page) => ({
    path: `${folderOf(page)}index.html`,
    inputs: textVersionOf(page) + linkedFilesHash(edition, page),
    render: async () => plainPage(edition.theme, await withProse(page), await filesOf(site, edition, page)),
  }));
}

export function feedOutput({ theme, posts, fileLinks }: Edition, withProse: ProseLoader): Output {
  const newestFirst = posts.slice(-FEED_POSTS).reverse();
  const inputs = newestFirst.map((post) => [textVersionOf(post), post.card, fileLinks.get(post)]);
  const itemOf = async (entry: Entry) => ({ post: await withProse(entry), fileLinks: fileLinks.get(entry) ?? {} });
  return {
    path: "feed.xml",
    inputs: shortHash(JSON.stringify(inputs)),
    render: async () => feed(theme, await Promise.all(newestFirst.map(itemOf))),
  };
}
