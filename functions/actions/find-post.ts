import { postKey } from "../content/post.js";
import { UsageError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { openTarget } from "../targets/open.js";
import type { ListedPost, Target } from "../targets/target.js";
import { postWithSlug } from "./browse-posts.js";

export interface FoundPost {
  post: ListedPost;
  /** Its file in `posts/`. */
  key: string;
  /** What is wrong with that file. */
  problem?: string;
  /** The files beside it that are copies of it. */
  copies: string[];
}

export const noSuchPost = (slug: string) =>
  new UsageError(`There is no post "${slug}". A slug is the last part of the post's address, as in "dawnpost log".`);

export async function findPost(target: Target, slug: string): Promise<FoundPost | undefined> {
  const { posts, problems } = await target.survey();
  const post = postWithSlug(posts, slug);
  if (!post) return undefined;
  const key = post.key ?? postKey(post);
  const copies = problems.filter(({ original }) => original === key).map((copy) => copy.key);
  return { post, key, copies, problem: problems.find((problem) => problem.key === key)?.text };
}

/** The owner may call a post by the address that it has now. */
export async function slugMeantBy(platform: Platform, name: string): Promise<string> {
  return (await (await openTarget(platform)).slugMeantBy?.(name)) ?? name;
}
