import { splitFrontMatter } from "../content/front-matter.js";
import { parsePost, postKey, withCorrection } from "../content/post.js";
import { UsageError } from "../platform/errors.js";
import { getText } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { today } from "../platform/today.js";
import { type Amendment, listAmendments, saveAmendment } from "../records/amendment.js";
import { isOpen, lastClaim } from "../records/claim.js";
import { publicTextOf } from "../records/draft-text.js";
import { findEvidence } from "../records/evidence.js";
import { openTarget } from "../targets/open.js";
import { checkOwnersText } from "./owners-text.js";

// These only store a request. A run carries it out, under the publisher's lock.

type PostFile = Omit<Amendment, "kind">;

const noSuchPost = (slug: string) =>
  new UsageError(`There is no post "${slug}". A slug is the last part of the post's address, as in "dawnpost log".`);

async function findPost(platform: Platform, slug: string): Promise<PostFile | undefined> {
  const target = await openTarget(platform);
  const post = (await target.survey()).posts.find((post) => post.slug === slug);
  if (!post) return undefined;
  return { slug, date: post.date, key: post.key ?? postKey(post), text: (await target.textOf(post)) ?? "" };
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

/** Text with no front matter of its own keeps the post's. */
function withFrontMatter(edited: string, { key, text }: PostFile): string {
  if (splitFrontMatter(key, edited).fence) return edited;
  const frontMatter = text.slice(0, text.length - splitFrontMatter(key, text).body.length);
  return `${frontMatter}\n\n${edited}`;
}

/**
 * Asks for a post to be republished with a dated note, and gives the request's key. `edited` is the corrected post,
 * with or without its front matter. Without it, the stored post counts.
 */
export async function requestCorrection(platform: Platform, slug: string, note: string, edited?: string) {
  const { settings, files } = platform;
  if (!note.trim()) throw new UsageError("--note must say what was corrected.");
  const post = await findPost(platform, slug);
  if (!post) throw noSuchPost(slug);

  const before = parsePost(post.key, post.text, settings.schedule.timeZone);
  let text = edited === undefined ? post.text : withFrontMatter(edited, post);
  // The edited file may lack the earlier notes.
  for (const correction of [...before.corrections, { date: today(platform), note }]) {
    text = withCorrection(text, correction);
  }
  const after = parsePost(post.key, text, settings.schedule.timeZone);
  if (before.draft && after.draft) {
    throw new UsageError(`"${slug}" is marked as a draft or as private, so it is not on the site. Just edit its file.`);
  }
  if (after.slug !== slug || after.date !== before.date || after.ai !== before.ai || after.draft) {
    throw new UsageError("A correction keeps the post's slug, date and ai fields. To take a post down, use retract.");
  }
  const correction = { name: "The correction", body: after.body, publicText: `${publicTextOf(after)}\n${note}` };
  await checkOwnersText(correction, settings, await findEvidence(files, slug));
  return saveAmendment(files, { ...post, kind: "correct", text });
}

/** Asks for a post to be taken down, and gives the request's key. */
export async function requestRetraction(platform: Platform, slug: string): Promise<string> {
  const post = (await findPost(platform, slug)) ?? (await findUnlistedPost(platform, slug));
  if (!post) throw noSuchPost(slug);
  return saveAmendment(platform.files, { ...post, kind: "retract" });
}
