import { compareText } from "../../content/order.js";
import { tagKey, tagSlug } from "../../content/slug.js";
import type { Edition } from "./edition.js";
import type { PostList } from "./list-outputs.js";
import { shortHash } from "./short-hash.js";

export interface TagList extends PostList {
  key: string;
  /** Where its other spellings would be, and may have been. They redirect. */
  otherFolders: string[];
}

/**
 * A list for each tag, the longest first. Of a tag's spellings, the oldest post's is its title and gives its address.
 * If an older tag has that address, a hash is added.
 */
export function tagListsOf({ posts, theme }: Pick<Edition, "posts" | "theme">): TagList[] {
  const lists = new Map<string, TagList>();
  const usedFolders = new Set<string>();
  const spellings = new Map<string, TagList>();
  const folderFor = (tag: string, ending = "") => `tags/${tagSlug(tag, theme.site.language)}${ending}/`;

  function listFor(tag: string): TagList {
    const key = tagKey(tag);
    const folder = folderFor(tag, usedFolders.has(folderFor(tag)) ? `-${shortHash(key).slice(0, 4)}` : "");
    const list = lists.get(key) ?? { key, title: tag, folder, posts: [], otherFolders: [] };
    lists.set(key, list);
    usedFolders.add(list.folder);
    spellings.set(tag, list);
    return list;
  }

  for (const post of posts) {
    for (const tag of post.tags) {
      const list = spellings.get(tag) ?? listFor(tag);
      // A post may have two spellings of one tag.
      if (list.posts.at(-1) !== post) list.posts.push(post);
    }
  }
  for (const [tag, list] of spellings) {
    if (usedFolders.has(folderFor(tag))) continue;
    usedFolders.add(folderFor(tag));
    list.otherFolders.push(folderFor(tag));
  }
  return [...lists.values()].sort((a, b) => b.posts.length - a.posts.length || compareText(a.folder, b.folder));
}
