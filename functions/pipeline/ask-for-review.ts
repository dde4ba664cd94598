import { LINK_DAYS, reviewLink } from "../actions/review-link.js";
import { notifyOnce } from "../platform/notify.js";
import { oneLine } from "../platform/text.js";
import { today } from "../platform/today.js";
import { doubtsOf, type SavedDraft } from "../records/draft.js";
import { picturesShownBy } from "../records/draft-pictures.js";
import { fingerprintOf, postOf } from "../records/draft-text.js";
import { dateOf } from "./run-date.js";
import type { Run } from "./step.js";

/** What a message may say of a draft. */
interface Mention {
  subject: string;
  opening: string;
  /** The other ways to decide. */
  alternatives: string[];
}

/** What is in doubt may be in the title or the slug, so neither goes into a message or onto a preview site. */
const mentionOfDoubted = (flag: string): Mention => ({
  subject: "it has a doubt",
  opening: "The checks left a doubt about a draft.",
  alternatives: [`From a terminal: dawnpost review list ${flag}`],
});

async function stageAndMention(run: Run, draft: SavedDraft<"held">): Promise<Mention> {
  const { staging } = await run.target();
  // Publishing the staged text is the review, so it says that it had one.
  const post = postOf(draft, { slug: draft.slug, date: draft.held_on }, true);
  const pictures = staging ? await picturesShownBy(run.platform.files, draft, post) : [];
  await staging?.stage(post, new Map(pictures.map(({ name, bytes }) => [name, bytes])));
  const command = `From a terminal: dawnpost review approve ${draft.slug} ${run.platform.flag}`;
  return {
    subject: post.title,
    opening: `"${oneLine(post.title)}" has passed its checks.`,
    alternatives: staging ? [staging.hint, command] : [command],
  };
}

/** Tells the owner of a held draft, and reminds them on each later day. */
export async function askForReview(run: Run, draft: SavedDraft<"held">): Promise<void> {
  const { platform } = run;
  const mention = doubtsOf(draft).length > 0 ? mentionOfDoubted(platform.flag) : await stageAndMention(run, draft);
  const body = [
    `${mention.opening} Nothing is published until you decide:`,
    "",
    await reviewLink(platform, draft),
    "",
    `The link works for ${LINK_DAYS} days, for anyone who has it.`,
    ...(platform.env ? [] : [`It needs this to be running: dawnpost serve ${platform.flag}`]),
    ...mention.alternatives,
  ];
  const isReminder = draft.held_on < dateOf(run);
  const subject = `${isReminder ? "Reminder: a" : "A"} draft awaits your review: ${mention.subject}`;
  await notifyOnce(platform, `review/${fingerprintOf(draft)}/${today(platform)}`, subject, body.join("\n"));
}
