import { LINK_DAYS, reviewLink } from "../actions/review-link.js";
import { inform } from "../platform/notify.js";
import type { Platform } from "../platform/seams.js";
import { oneLine } from "../platform/text.js";
import { doubtsOf, fingerprintOf, postOf, type SavedDraft } from "../records/draft.js";
import type { Target } from "../targets/target.js";
import { today } from "./run.js";

/** Tells the owner of a held draft, and reminds them on each later day. */
export async function askForReview(platform: Platform, target: Target, draft: SavedDraft, date: string) {
  const { slug = "", held_on = date } = draft;
  // Merging the staging branch is the review, so the staged text says that it had one.
  const post = postOf(draft, slug, held_on, true);
  // What is in doubt may be in the title or the slug. It goes into no message, and onto no preview site.
  const isDoubted = doubtsOf(draft).length > 0;
  if (!isDoubted) await target.stage?.(post);
  const staging = !isDoubted && platform.settings.target?.git.stagingBranch;
  const opening = isDoubted
    ? "The checks left a doubt about a draft"
    : `"${oneLine(post.title)}" has passed its checks`;
  const body = [
    `${opening}. Nothing is published until you decide:`,
    "",
    await reviewLink(platform, draft),
    "",
    `The link works for ${LINK_DAYS} days, for anyone who has it.`,
    ...(platform.env ? [] : [`It needs this to be running: dawnpost serve ${platform.flag}`]),
    ...(staging ? [`You can also preview and merge the branch ${staging}.`] : []),
    `From a terminal: dawnpost review ${isDoubted ? "list" : `approve ${slug}`} ${platform.flag}`,
  ];
  const subject = `${held_on < date ? "Reminder: a" : "A"} draft awaits your review: ${isDoubted ? "it has a doubt" : post.title}`;
  await inform(platform, `review/${fingerprintOf(draft)}/${today(platform)}`, subject, body.join("\n"));
}
