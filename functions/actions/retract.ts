import { formatPost, postKey } from "../content/post.js";
import { UsageError } from "../platform/errors.js";
import { getText } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { type Amendment, listAmendments, saveAmendment } from "../records/amendment.js";
import { isOpen, lastClaim } from "../records/claim.js";
import { wasRetracted } from "../records/retraction.js";
import { openTarget } from "../targets/open.js";
import type { ListedPost, Target } from "../targets/target.js";
import { findPost, noSuchPost } from "./find-post.js";

type PostFile = Omit<Amendment, "kind">;

/** For a post whose file is broken or gone, a file that can stand in for it. */
async function textFromPage(target: Target, post: ListedPost): Promise<string> {
  const { slug, date, title } = post;
  const body = (await target.publishedTextOf(post)) ?? "";
  return formatPost({ slug, date, title, body, description: "", tags: [], corrections: [] });
}

async function findListedPost(platform: Platform, slug: string): Promise<PostFile | undefined> {
  const target = await openTarget(platform);
  const found = await findPost(target, slug);
  if (!found) return undefined;
  const { post, key, copies } = found;
  await target.requireAmendable?.(post, "retract");
  const text = post.isKept ? await textFromPage(target, post) : await target.textOf(post);
  return { slug, date: post.date, key, copies, text: text ?? "" };
}

/** A post that the target does not list: one whose retraction has begun, or whose publishing has not finished. */
async function findUnlistedPost(platform: Platform, slug: string): Promise<PostFile | undefined> {
  const pending = (await listAmendments(platform.files)).find((amendment) => amendment.slug === slug);
  if (pending) return pending;
  const claim = await lastClaim(platform);
  if (!isOpen(claim) || claim.slug !== slug) return undefined;
  const key = postKey(claim);
  return { slug, date: claim.date, key, text: (await getText(platform.files, key)) ?? "" };
}

/** Asks for a post to be taken down, and gives the request's key. A run carries it out. */
export async function requestRetraction(platform: Platform, slug: string): Promise<string> {
  const post = (await findListedPost(platform, slug)) ?? (await findUnlistedPost(platform, slug));
  if (post) return saveAmendment(platform.files, { ...post, kind: "retract" });
  if (!(await wasRetracted(platform.files, slug))) throw noSuchPost(slug);
  const { ownSite } = await openTarget(platform);
  const remedy = ownSite ? ` If its page is back, run: dawnpost build ${platform.flag}` : "";
  throw new UsageError(`"${slug}" is retracted already.${remedy}`);
}
