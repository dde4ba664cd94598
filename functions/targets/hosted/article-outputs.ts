// The files that show whole articles: each post's page, each plain page, and the feed.

import type { Post } from "../../content/post.js";
import type { Edition } from "./edition.js";
import { type Entry, readEntryUnlessBroken, textVersionOf } from "./entry.js";
import { SourceChangedError } from "./errors.js";
import { readLiveArticle } from "./live-page.js";
import type { Output } from "./output.js";
import { folderOf } from "./paths.js";
import { shortHash } from "./short-hash.js";
import type { Site } from "./site.js";
import { FEED_POSTS } from "./snapshot.js";
import { plainPage, postPage, type ShownPost } from "./theme/article.js";
import { feed } from "./theme/feeds.js";

/** The entry with its body, which is read from its file unless the snapshot has it. */
async function withBody(site: Site, entry: Entry): Promise<ShownPost> {
  if (entry.body !== undefined) return entry as Post;
  if (entry.kept) {
    const keptArticle = await readLiveArticle(site, folderOf(entry));
    if (keptArticle) return { ...entry, body: "", keptArticle };
  } else {
    const post = await readEntryUnlessBroken(site, entry.key);
    if (post?.revision === entry.revision) return post;
  }
  throw new SourceChangedError(entry.key);
}

/** An article's page changes when a file that it links to comes, goes or moves. */
function fileLinksHash({ fileLinks }: Edition, entry: Entry): string {
  const links = fileLinks.get(entry);
  return links ? shortHash(JSON.stringify(links)) : "";
}

export function postOutputs(site: Site, edition: Edition): Output[] {
  const { theme, posts } = edition;
  return posts.map((post, index) => {
    const previous = posts[index - 1];
    const next = posts[index + 1];
    const neighbours = `${previous?.card ?? ""} ${next?.card ?? ""}`;
    return {
      path: `${folderOf(post)}index.html`,
      inputs: `${textVersionOf(post)}${post.card} ${neighbours} ${fileLinksHash(edition, post)}`,
      async render() {
        const fileLinks = edition.fileLinks.get(post) ?? {};
        return postPage(theme, await withBody(site, post), { revision: post.revision, fileLinks, previous, next });
      },
    };
  });
}

export function pageOutputs(site: Site, edition: Edition): Output[] {
  return edition.pages.map((page) => ({
    path: `${folderOf(page)}index.html`,
    inputs: textVersionOf(page) + fileLinksHash(edition, page),
    async render() {
      const fileLinks = edition.fileLinks.get(page) ?? {};
      return plainPage(edition.theme, await withBody(site, page), fileLinks);
    },
  }));
}

export function feedOutput(site: Site, { theme, posts, fileLinks }: Edition): Output {
  const newestFirst = posts.slice(-FEED_POSTS).reverse();
  const inputs = newestFirst.map((post) => [textVersionOf(post), post.card, fileLinks.get(post)]);
  const itemOf = async (entry: Entry) => ({ post: await withBody(site, entry), fileLinks: fileLinks.get(entry) ?? {} });
  return {
    path: "feed.xml",
    inputs: shortHash(JSON.stringify(inputs)),
    render: async () => feed(theme, await Promise.all(newestFirst.map(itemOf))),
  };
}
