import { visibleBody } from "../content/comments.js";
import { splitFrontMatter } from "../content/front-matter.js";
import { parsePost, postKey, withCorrection } from "../content/post.js";
import { setAside } from "../inbox/source.js";
import { type Progress, today } from "../pipeline/run.js";
import { UsageError } from "../platform/errors.js";
import { getRecord, getText, putRecord } from "../platform/records.js";
import type { Files, Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { advanceClaim, isOpen, lastClaim } from "../records/claim.js";
import { describeFinding, publicTextOf } from "../records/draft.js";
import { findEvidence } from "../records/evidence.js";
import { targetOf } from "../targets/target.js";
import { screenArticle } from "../writing/privacy/screen-article.js";

/** A correction or retraction that is not live yet. Whichever run comes next carries it out, ahead of all else. */
export interface Amendment {
  kind: "correct" | "retract";
  slug: string;
  date: string;
  /** The post's file. */
  key: string;
  /** The corrected file, or the one being retracted. */
  text: string;
}

const FOLDER = "drafts/amendments/";

/** A post has one amendment at most, so a retraction replaces a correction that could not be verified. */
async function request(files: Files, amendment: Amendment): Promise<string> {
  const key = `${FOLDER}${sha256(amendment.slug).slice(0, 16)}.json`;
  await putRecord(files, key, amendment);
  return key;
}

async function findPost(platform: Platform, slug: string): Promise<Omit<Amendment, "kind"> | undefined> {
  const target = await targetOf(platform);
  const post = (await target.survey()).posts.find((post) => post.slug === slug);
  return post && { slug, date: post.date, key: post.key ?? postKey(post), text: (await target.textOf(post)) ?? "" };
}

export const findAmendment = (files: Files, key: string) => getRecord<Amendment>(files, key);

const noSuchPost = (slug: string) =>
  new UsageError(`There is no post "${slug}". A slug is the last part of the post's address, as in "dawnpost log".`);

/** Text with no front matter of its own keeps the post's. */
function withFrontMatter(edited: string, { key, text }: Pick<Amendment, "key" | "text">): string {
  if (splitFrontMatter(key, edited).fence) return edited;
  return `${text.slice(0, text.length - splitFrontMatter(key, text).body.length)}\n\n${edited}`;
}

/** `edited` is the corrected post, with or without its front matter. Without it, the stored post counts. */
export async function requestCorrection(platform: Platform, slug: string, note: string, edited?: string) {
  const { settings, files } = platform;
  if (!note.trim()) throw new UsageError("--note must say what was corrected.");
  const post = await findPost(platform, slug);
  if (!post) throw noSuchPost(slug);
  const parse = (text: string) => parsePost(post.key, text, settings.schedule.timeZone);
  const before = parse(post.text);
  const whole = edited === undefined ? post.text : withFrontMatter(edited, post);
  const text = [...before.corrections, { date: today(platform), note }].reduce(withCorrection, whole);
  const after = parse(text);
  if (after.slug !== slug || after.date !== before.date || after.ai !== before.ai || after.draft) {
    throw new UsageError("A correction keeps the post's slug, date and ai fields. To take a post down, use retract.");
  }
  visibleBody(after.body, (_offset, problem) => new UsageError(`In the corrected text, ${problem}`));
  const evidence = await findEvidence(files, slug);
  const { findings } = await screenArticle(`${publicTextOf(after, after.tags)}\n${note}`, settings, evidence);
  if (findings.length > 0) {
    throw new UsageError(`The correction holds private details:\n${findings.map(describeFinding).join("\n")}`);
  }
  return request(files, { ...post, kind: "correct", text });
}

export async function requestRetraction(platform: Platform, slug: string): Promise<string> {
  const pending = (await listAmendments(platform.files)).find(({ value }) => value.slug === slug)?.value;
  const claim = await lastClaim(platform);
  const unfinished = isOpen(claim) && claim.slug === slug;
  const post =
    (await findPost(platform, slug)) ??
    pending ??
    (unfinished && {
      slug,
      date: claim.date,
      key: postKey(claim),
      text: (await getText(platform.files, postKey(claim))) ?? "",
    });
  if (!post) throw noSuchPost(slug);
  return request(platform.files, { ...post, kind: "retract" });
}

async function listAmendments(files: Files): Promise<{ key: string; value: Amendment }[]> {
  const keys = (await files.list(FOLDER)).map(({ key }) => key).filter((key) => key.endsWith(".json"));
  const records = await Promise.all(keys.sort().map(async (key) => ({ key, ...(await findAmendment(files, key)) })));
  return records.flatMap(({ key, value }) => (value ? [{ key, value }] : []));
}

/** The way on to the next amendment, retractions first. Retracting an unfinished post abandons its claim. */
export async function nextAmendment(platform: Platform): Promise<Progress | undefined> {
  const pending = await listAmendments(platform.files);
  const next = pending.find(({ value }) => value.kind === "retract") ?? pending[0];
  if (!next) return undefined;
  const { kind, slug, key } = next.value;
  const claim = await lastClaim(platform);
  if (kind === "retract" && isOpen(claim) && claim.slug === slug) {
    await setAside(platform.files, claim.source, `Its post "${slug}" was retracted before it was verified.`);
    await platform.files.remove([claim.draft]);
    await advanceClaim(platform, slug, "abandoned");
  }
  return { next: "Build", change: { kind, slug, key, request: next.key } };
}
