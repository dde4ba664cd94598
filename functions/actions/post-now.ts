import { type Post, parsePost, postKey } from "../content/post.js";
import { getText } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { type Amendment, amendmentOf } from "../records/amendment.js";
import { lastClaim } from "../records/claim.js";
import { wasRetracted } from "../records/retraction.js";
import { openTarget } from "../targets/open.js";
import { knownPosts, postWithSlug } from "./browse-posts.js";

/** How one post stands. Finding that out reads no other post, if the target remembers them. */
export interface PostNow extends Pick<Post, "slug" | "date" | "title"> {
  state: "live" | "not seen live" | "not on the site" | "retracted";
  /** A correction or retraction that is not live yet. */
  pending?: Amendment["kind"];
  /** Its file, or the pending correction's. Unset if that is gone or broken. */
  file?: { key: string; text: string; post: Post };
  /** Unset for a retracted post. */
  address?: string;
}

/** The site may have given the post another slug than its file asks for. */
function fileOf({ settings }: Platform, key: string, slug: string, text: string | undefined): PostNow["file"] {
  try {
    return text === undefined
      ? undefined
      : { key, text, post: { ...parsePost(key, text, settings.schedule.timeZone), slug } };
  } catch {
    // The site's notice has told the owner what is wrong with it.
    return undefined;
  }
}

export async function postNow(platform: Platform, slug: string): Promise<PostNow | undefined> {
  const { files } = platform;
  const target = await openTarget(platform);
  // The amendment is read first. It goes only once the other records show its change.
  const amendment = await amendmentOf(files, slug);
  const [posts, claim] = await Promise.all([knownPosts(target), lastClaim(platform)]);
  const listed = postWithSlug(posts, slug);
  const claimed = claim?.stage === "claimed" && claim.slug === slug ? claim : undefined;
  const place = listed ?? amendment ?? claimed;
  if (!place)
    return (await wasRetracted(files, slug)) ? { slug, date: "", title: slug, state: "retracted" } : undefined;

  const key = listed?.key ?? amendment?.key ?? postKey(place);
  const text = amendment?.text ?? (await (listed ? target.textOf(listed) : getText(files, key)));
  const file = fileOf(platform, key, slug, text);
  const asListed = listed?.published ? "live" : "not on the site";
  const title = file?.post.title ?? listed?.title ?? slug;
  const state = claimed ? "not seen live" : asListed;
  const address = await target.addressOf(place);
  return { slug, date: place.date, title, state, pending: amendment?.kind, file, address };
}
