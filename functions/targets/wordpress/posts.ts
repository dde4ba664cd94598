// Single posts in WordPress.

import { isDeepStrictEqual } from "node:util";
import { blocksOf } from "../page-text.js";
import type { Api, Query } from "./api.js";
import type { PostId } from "./deliveries.js";
import { RefusedError } from "./refusals.js";

export const POSTS = "/wp/v2/posts";
export const PAGES = "/wp/v2/pages";

export type Status = "publish" | "future" | "draft" | "pending" | "private" | "trash";

/** A post as its editor sees it. */
export interface RemotePost {
  id: number;
  guid: { rendered: string };
  slug: string;
  status: Status;
  password: string;
  link: string;
  title: { raw: string };
  excerpt: { raw: string };
  content: { raw: string; rendered: string };
  tags: number[];
  featured_media: number;
}

export const AS_EDITOR: Query = {
  context: "edit",
  _fields: "id,guid,slug,status,password,link,title,excerpt,content,tags,featured_media",
};

const STATES: Record<Exclude<Status, "publish">, string> = {
  future: "scheduled",
  pending: "pending review",
  draft: "a draft",
  private: "private",
  trash: "in the trash",
};

/** What keeps readers from a post, to follow "is". Plugins add states of their own. */
export function whyHidden({ status, password }: RemotePost): string | undefined {
  if (status !== "publish") return STATES[status] ?? status;
  return password ? "behind a password" : undefined;
}

export const idOf = ({ id, guid }: Pick<RemotePost, "id" | "guid">): PostId => ({ id, guid: guid.rendered });

/** For a request about one post or picture, which may have been deleted. */
export function undefinedIfGone(error: unknown): undefined {
  const code = error instanceof RefusedError ? error.complaint?.code : undefined;
  if (code === "rest_post_invalid_id" || code === "rest_already_trashed") return undefined;
  throw error;
}

export async function fetchPost(api: Api, { id, guid }: PostId): Promise<RemotePost | undefined> {
  const post = await api.get<RemotePost>(`${POSTS}/${id}`, AS_EDITOR).catch(undefinedIfGone);
  return post?.guid.rendered === guid ? post : undefined;
}

export const updatePost = (api: Api, { id }: RemotePost, fields: object): Promise<RemotePost> =>
  api.post<RemotePost>(`${POSTS}/${id}`, fields, AS_EDITOR);

/** Every slug that a few racing requests for this one can end up with. */
export const withNumberedCopies = (slug: string): string[] => [slug, ...[2, 3, 4, 5].map((copy) => `${slug}-${copy}`)];

const passagesIn = (html: string) => blocksOf(html).map(({ text }) => text);

export const hasSameText = (post: RemotePost, content: string): boolean =>
  isDeepStrictEqual(passagesIn(post.content.raw), passagesIn(content));

/** WordPress's filters and plugins may change what is saved. Throws if text was lost that way. */
export function requireText(post: RemotePost, sent: string): void {
  const saved = new Set(passagesIn(post.content.raw));
  if (passagesIn(sent).every((passage) => saved.has(passage))) return;
  throw new Error(
    `Post ${post.id} in WordPress does not hold the text that was sent. Turn off the plugin that rewrites posts, and mend the post there.`,
  );
}
