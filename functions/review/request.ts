import { inform } from "../platform/notify.js";
import type { Platform } from "../platform/seams.js";
import { oneLine } from "../platform/text.js";
import { fingerprintOf, postOf, type SavedDraft } from "../publishing/draft.js";
import { today } from "../publishing/run.js";
import type { Target } from "../publishing/target.js";
import { LINK_DAYS, reviewLink } from "./link.js";

/** Tells the owner of a held draft, and reminds them on each later day. */
export async function askForReview(platform: Platform, target: Target, draft: SavedDraft, date: string) {
  const { slug = "", held_on = date } = draft;
  // Merging the staging branch is the review, so the staged text says that it had one.
  const post = postOf(draft, slug, held_on, true);
  await target.stage?.(post);
  const staging = platform.settings.target?.git.stagingBranch;
  const body = [
    `"${oneLine(post.title)}" has passed its checks. Nothing is published until you decide:`,
    "",
    await reviewLink(platform, draft),
    "",
    `The link works for ${LINK_DAYS} days, for anyone who has it.`,
    ...(platform.env ? [] : [`It needs this to be running: dawnpost serve ${platform.flag}`]),
    ...(staging ? [`You can also preview and merge the branch ${staging}.`] : []),
    `From a terminal: dawnpost review approve ${slug} ${platform.flag}`,
  ];
  const subject = `${held_on < date ? "Reminder: a" : "A"} draft awaits your review: ${post.title}`;
  await inform(platform, `review/${fingerprintOf(draft)}/${today(platform)}`, subject, body.join("\n"));
}
