// WordPress has no conditional write, so a request that makes a post cannot be repeated safely. A post therefore starts
// as a draft, which a later run finds by its slug. Only the draft that the record names is ever published.

import { sha256 } from "../../platform/text.js";
import type { Api } from "./api.js";
import { AS_EDITOR, POSTS, type RemotePost, undefinedIfGone, withNumberedCopies } from "./posts.js";

const PREFIX = "dawnpost-draft-";

export const draftSlugOf = (slug: string): string => PREFIX + sha256(slug).slice(0, 12);

export const isUnfinishedDraft = ({ slug, status }: Pick<RemotePost, "slug" | "status">): boolean =>
  status === "draft" && slug.startsWith(PREFIX);

/** Oldest first. The owner may have published one, so posts of any status are found. */
export async function postsWithSlugs(api: Api, slugs: string[]): Promise<RemotePost[]> {
  const query = { slug: slugs.join(), status: "publish,future,draft,pending,private", orderby: "id", order: "asc" };
  return (await api.list<RemotePost>(POSTS, { ...AS_EDITOR, ...query })).items;
}

export const findDrafts = (api: Api, slug: string): Promise<RemotePost[]> =>
  postsWithSlugs(api, withNumberedCopies(draftSlugOf(slug)));

/** Those of requests that arrived after their run had given up on them. */
export async function deleteSpareDrafts(api: Api, slug: string, kept?: number): Promise<void> {
  const spare = (await findDrafts(api, slug)).filter((post) => post.id !== kept && isUnfinishedDraft(post));
  for (const { id } of spare) await api.remove(`${POSTS}/${id}`, { force: 1 }).catch(undefinedIfGone);
}
