import { parsePost, postKey } from "../content/post.js";
import { getText } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { today } from "../platform/today.js";
import { lastClaim, slugOfDay } from "../records/claim.js";
import { wasRetracted } from "../records/retraction.js";
import { openTarget } from "../targets/open.js";
import { postsFrom } from "./browse-posts.js";

export interface TodaysPost {
  slug: string;
  title: string;
  address: string;
  state: "live" | "not seen live" | "retracted";
}

/** For a target that remembers no posts, our copy has the title. */
async function titleOfCopy({ files, settings }: Platform, post: { slug: string; date: string }): Promise<string> {
  try {
    const text = (await getText(files, postKey(post))) ?? "";
    return parsePost(postKey(post), text, settings.schedule.timeZone).title;
  } catch {
    return post.slug;
  }
}

/** The post that a run has made today, or else the owner's own. It reads no other post and asks no host. */
export async function todaysPost(platform: Platform): Promise<TodaysPost | undefined> {
  const date = today(platform);
  const target = await openTarget(platform);
  const [claim, postedSlug, known] = await Promise.all([
    lastClaim(platform),
    slugOfDay(platform, date),
    target.recallPosts(),
  ]);
  const ofToday = postsFrom(known ?? [], date).filter((post) => post.date === date && post.published);
  const isUnderWay = claim?.date === date && claim.stage === "claimed";
  const slug = isUnderWay ? claim.slug : (postedSlug ?? ofToday.at(-1)?.slug);
  if (!slug) return undefined;

  const title = ofToday.find((post) => post.slug === slug)?.title ?? (await titleOfCopy(platform, { slug, date }));
  const unlessRetracted = isUnderWay ? "not seen live" : "live";
  const state = (await wasRetracted(platform.files, slug)) ? "retracted" : unlessRetracted;
  return { slug, title, state, address: await target.addressOf({ slug, date }) };
}
