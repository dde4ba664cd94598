// Looking through the posts without reading them, so that it stays quick on a large site.

import { unescape as percentDecoded } from "node:querystring";
import type { Platform } from "../platform/seams.js";
import { today } from "../platform/today.js";
import { openTarget } from "../targets/open.js";
import type { ListedPost, Target } from "../targets/target.js";
import { withAsciiDigits, withoutAccents } from "../writing/privacy/shown.js";

/** Oldest first. Only a target that remembers nothing is surveyed. */
export const knownPosts = async (target: Target): Promise<ListedPost[]> =>
  (await target.recallPosts()) ?? (await target.survey()).posts;

/** A draft may have the slug of a live post. */
export function postWithSlug(posts: ListedPost[], slug: string): ListedPost | undefined {
  const withSlug = posts.filter((post) => post.slug === slug);
  return withSlug.find(({ published }) => published) ?? withSlug[0];
}

/** Those of `day` and later. Being in order, the older ones need no look. */
export const postsFrom = (posts: ListedPost[], day: string): ListedPost[] =>
  posts.slice(posts.findLastIndex(({ date }) => date < day) + 1);

/** The days from today on that posts take, as far as the target remembers. */
export async function recallTakenDays(platform: Platform): Promise<string[]> {
  const posts = (await (await openTarget(platform)).recallPosts()) ?? [];
  return postsFrom(posts, today(platform)).flatMap(({ draft, date }) => (draft ? [] : date));
}

const folded = (text: string) =>
  withAsciiDigits(withoutAccents(text.toLowerCase()))
    .replace(/[\p{Cf}'’]/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ");

const searchedTexts = new WeakMap<ListedPost[], string[]>();

function searchedTextsOf(posts: ListedPost[]): string[] {
  const textOf = ({ title, slug, date, shown }: ListedPost) =>
    folded([title, slug, date, shown?.description, shown?.tags].join(" "));
  const texts = searchedTexts.get(posts) ?? posts.map(textOf);
  searchedTexts.set(posts, texts);
  return texts;
}

/** The last part of a pasted address, which is the post's slug. */
function withoutAddress(query: string): string {
  if (!/^https?:\/\/\S+$/.test(query) || !URL.canParse(query)) return query;
  const lastPart = new URL(query).pathname.split("/").findLast((part) => part && part !== "index.html") ?? "";
  return percentDecoded(lastPart).replace(/\.html$/, "");
}

/** The posts that have every word in their title, slug, date, description or tags. The newest come first. */
export function searchPosts(posts: ListedPost[], query: string): ListedPost[] {
  const words = withoutAddress(query.trim()).split(/\s+/);
  const wanted = words.map((word) => folded(word).trim()).filter(Boolean);
  if (wanted.length === 0) return posts.toReversed();
  const texts = searchedTextsOf(posts);
  return posts.filter((_, index) => wanted.every((word) => texts[index]?.includes(word))).reverse();
}
