import { LINK_DAYS, reviewLink } from "../actions/review-link.js";
import { type DeskLanguage, deskLanguageOf, plainPhrase } from "../content/desk-words/index.js";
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
const mentionOfDoubted = (language: DeskLanguage, flag: string): Mention => ({
  subject: language.words.hasDoubt,
  opening: language.words.askDoubted,
  alternatives: [plainPhrase(language, "fromTerminal", { command: `dawnpost review list ${flag}` })],
});

async function stageAndMention(run: Run, draft: SavedDraft<"held">, language: DeskLanguage): Promise<Mention> {
  const { staging } = await run.target();
  // Publishing the staged text is the review, so it says that it had one.
  const post = postOf(draft, { slug: draft.slug, date: draft.held_on }, true);
  const pictures = staging ? await picturesShownBy(run.platform.files, draft, post) : [];
  await staging?.stage(post, new Map(pictures.map(({ name, bytes }) => [name, bytes])));
  const command = `dawnpost review approve ${draft.slug} ${run.platform.flag}`;
  const byMerging = staging ? [plainPhrase(language, "canMerge", { branch: staging.branch })] : [];
  return {
    subject: post.title,
    opening: plainPhrase(language, "askPassed", { title: oneLine(post.title) }),
    alternatives: [...byMerging, plainPhrase(language, "fromTerminal", { command })],
  };
}

/** Tells the owner of a held draft, and reminds them on each later day. */
export async function askForReview(run: Run, draft: SavedDraft<"held">): Promise<void> {
  const { platform } = run;
  const language = deskLanguageOf(platform.settings.site.language);
  const isDoubted = doubtsOf(draft).length > 0;
  const mention = isDoubted ? mentionOfDoubted(language, platform.flag) : await stageAndMention(run, draft, language);
  const body = [
    `${mention.opening} ${language.words.askToDecide}`,
    "",
    await reviewLink(platform, draft),
    "",
    plainPhrase(language, "linkLasts", { days: LINK_DAYS }),
    ...(platform.env ? [] : [plainPhrase(language, "needsServer", { command: `dawnpost serve ${platform.flag}` })]),
    ...mention.alternatives,
  ];
  const isReminder = draft.held_on < dateOf(run);
  const subject = plainPhrase(language, isReminder ? "remindSubject" : "askSubject", { title: mention.subject });
  await notifyOnce(platform, `review/${fingerprintOf(draft)}/${today(platform)}`, subject, body.join("\n"));
}
