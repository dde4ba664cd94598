import { posix } from "node:path";
import { withoutComments } from "../content/comments.js";
import { changedFrontMatter } from "../content/edit-front-matter.js";
import { splitFrontMatter } from "../content/front-matter.js";
import { hasExpired, type Post, parsePost, revisionOf, withCorrection } from "../content/post.js";
import { descriptionFollowing, isTakenFrom, leftOverIn } from "../content/stale-summary.js";
import { messageOf, UsageError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { today } from "../platform/today.js";
import { amendmentOf, saveAmendment } from "../records/amendment.js";
import { type Evidence, findEvidence } from "../records/evidence.js";
import { keepReplaced } from "../records/replaced.js";
import { openTarget } from "../targets/open.js";
import { findPost, noSuchPost } from "./find-post.js";
import { requireNewPictures } from "./new-pictures.js";
import { checkOwnersText } from "./owners-text.js";

export interface CorrectionOptions {
  /** A new description. */
  description?: string;
  /** Publish although the title or the description holds something that the text has lost. */
  asIs?: boolean;
  /** True if the owner made `edited` from the post as it is now, as on the desk. A file may be older. */
  isFromCurrentText?: boolean;
}

/** The title or the description holds words that the text has lost. */
export class LeftOverError extends UsageError {
  constructor(
    readonly field: "title" | "description",
    readonly words: string,
    post: Post,
  ) {
    const remedy = field === "description" ? "Give a new one with --description" : "Change it in the front matter";
    super(
      `The ${field} still says "${words}", which the text no longer does:\n  ${post[field]}\n${remedy}, or keep it with --as-is. The correction was not published.`,
    );
  }
}

/** Text with no front matter of its own keeps the post's. */
function withFrontMatter(key: string, edited: string, text: string): string {
  if (splitFrontMatter(key, edited).fence) return edited;
  const frontMatter = text.slice(0, text.length - splitFrontMatter(key, text).body.length);
  return `${frontMatter}\n\n${edited}`;
}

/** The edited text as a post's file. An error in it must not seem to be about the stored file. */
function wholePostFrom(key: string, edited: string, stored: string, parse: (text: string) => Post): string {
  try {
    const text = withFrontMatter(key, edited, stored);
    parse(text);
    return text;
  } catch (error) {
    throw new UsageError(messageOf(error).replace(key, "The corrected post"));
  }
}

function withDescription(key: string, text: string, description: string): string {
  const matter = splitFrontMatter(key, text);
  return `${changedFrontMatter(matter, { description })}\n\n${matter.body.replace(/^\s*\n/, "")}`;
}

function requireSamePost(before: Post, after: Post, date: string): void {
  const isAnotherPost = after.slug !== before.slug || after.date !== before.date || after.ai !== before.ai;
  if (isAnotherPost) throw new UsageError("A correction keeps the post's slug, date and ai fields.");
  if (after.draft || hasExpired(after, date)) {
    throw new UsageError(
      "The corrected post is marked as a draft, as private or as expired. To take it down, use retract.",
    );
  }
  if (!withoutComments(after.body).trim())
    throw new UsageError("The corrected post has no text. To take a post down, use retract.");
}

/** The owner may have edited the file before a run published it, and then only the evidence tells of the old text. */
function wasTakenFromText({ description }: Post, oldBodies: string[], evidence?: Evidence): boolean {
  const [_title, firstDescription] = evidence?.sentences ?? [];
  const isVerbatims = evidence?.model === "verbatim" && firstDescription?.text === description;
  return isVerbatims || oldBodies.some((body) => isTakenFrom(description, body));
}

function requireNothingLeftOver(post: Post, oldBodies: string[]): void {
  for (const field of ["description", "title"] as const) {
    const [leftOver] = oldBodies.flatMap((body) => leftOverIn(post[field], body, post.body));
    if (leftOver) throw new LeftOverError(field, leftOver, post);
  }
}

/**
 * Asks for a post to be republished with a dated note, and gives the request's key. A run carries it out. `edited` is
 * the corrected post, with or without its front matter. Without it, the stored post counts.
 */
export async function requestCorrection(
  platform: Platform,
  slug: string,
  note: string,
  edited?: string,
  options: CorrectionOptions = {},
): Promise<string> {
  const { settings, files } = platform;
  if (!note.trim()) throw new UsageError("--note must say what was corrected.");
  const target = await openTarget(platform);
  const found = await findPost(target, slug);
  if (!found) throw noSuchPost(slug);
  const { post, key, problem } = found;
  await target.requireAmendable?.(post, "correct");
  if (post.isKept)
    throw new UsageError(`"${slug}" cannot be corrected until its file is back and sound: ${problem ?? key}`);
  if (!post.published) {
    throw new UsageError(
      `"${slug}" is not on the site: it is a draft, private, not due yet or expired. Just edit its file.`,
    );
  }

  // The correction would take its place, and so keep the post up.
  if ((await amendmentOf(files, slug))?.kind === "retract") throw new UsageError(`"${slug}" is being retracted.`);

  const parse = (text: string) => parsePost(key, text, settings.schedule.timeZone);
  const [storedFile, evidence] = await Promise.all([files.get(key), findEvidence(files, slug)]);
  const stored = (await target.textOf(post)) ?? "";
  const before = parse(stored);
  let text = edited === undefined ? stored : wholePostFrom(key, edited, stored, parse);
  // The edited file may lack the earlier notes.
  for (const correction of [...before.corrections, { date: today(platform), note }]) {
    text = withCorrection(text, correction);
  }
  const typed = parse(text);
  requireSamePost(before, typed, today(platform));

  const published = await target.publishedTextOf(post);
  const oldBodies = published ? [before.body, published] : [before.body];
  const follows = wasTakenFromText(typed, oldBodies, evidence);
  const description =
    options.description ?? (follows ? descriptionFollowing(typed.description, typed.body) : typed.description);
  if (description !== typed.description) text = withDescription(key, text, description);
  const after = parse(text);
  if (!options.asIs) requireNothingLeftOver(after, oldBodies);

  await requireNewPictures(files, posix.dirname(key), after.body, before.body);
  await checkOwnersText("The correction", { ...after, note }, settings, evidence);
  const basis = await target.basisOfCorrection?.(
    post,
    text,
    edited === undefined || options.isFromCurrentText === true,
  );
  // When the owner has edited the file itself, what readers saw is nowhere else.
  if (published && edited === undefined) await keepReplaced(files, slug, published);
  const replaces = revisionOf(storedFile?.body ?? "");
  return saveAmendment(files, { kind: "correct", slug, date: post.date, key, text, replaces, basis });
}
