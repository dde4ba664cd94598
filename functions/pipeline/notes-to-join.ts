// Finds the notes that a thin one could be joined with.

import { admit } from "../actions/admit.js";
import { assessInbox } from "../actions/assess-inbox.js";
import { surveyInbox } from "../actions/survey-inbox.js";
import { readBrief } from "../inbox/brief.js";
import { readCompanions } from "../inbox/companions.js";
import { isMostlyWithin } from "../inbox/likeness/index.js";
import { linksIn } from "../inbox/linked-pictures.js";
import { nameOf, pathInInbox, REASON_SUFFIX, surroundingsIn, waitsUntil } from "../inbox/queue.js";
import { readSource } from "../inbox/read/index.js";
import { readReason } from "../inbox/source.js";
import { listAround } from "../inbox/travel.js";
import { UnreadableFileError, UnusableSourceError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { DAY } from "../platform/time.js";
import type { Note, SavedDraft } from "../records/draft.js";
import { listDrafts } from "../records/draft-store.js";
import { findEvidence } from "../records/evidence.js";
import { objectionsShownIn } from "../records/objections.js";
import { THIN } from "../records/refusal.js";
import { findUse } from "../records/used-texts.js";
import type { ListedPost } from "../targets/target.js";
import { dateOf } from "./run-date.js";
import type { Run } from "./step.js";

const MAX_OFFERED = 30;
/** So many of the other waiting sources are searched for a newer version of a note. */
const MAX_COMPARED = 50;
const JOINABLE_FOR = 30 * DAY;
/** Only so many of the latest reasons in set-aside/ are read. */
const MAX_REASONS = 200;
/** With more words than this, a source that waits may well make an article of its own. */
const MOST_WORDS_IF_DUE = 150;
/** A long source can be thin too, but it is no note. */
const MAX_NOTE_CHARACTERS = 4000;

/** Undefined unless it passes today's checks of a source, with nothing overruled. */
async function readNote(
  platform: Platform,
  key: string,
  bytes: Uint8Array,
  version: string,
): Promise<Note | undefined> {
  const { files } = platform;
  const around = surroundingsIn(await listAround(files, key))(key);
  const companions = await readCompanions(files, key, await linksIn(key, bytes), around);
  const brief = await readBrief(files, key, around.brief);
  const path = key.startsWith("inbox/") ? pathInInbox(key) : nameOf(key);
  const admission = await admit(platform, { path, bytes, brief });
  if (admission.kind === "refused") return undefined;
  const { text, source_date, angle, has_pictures, origin } = admission.content;
  // A part needs what its original has told us of its people.
  if (origin?.part || text.length > MAX_NOTE_CHARACTERS) return undefined;
  const source = { key, version, size: bytes.length, sha256: sha256(bytes), companions };
  return { source, text, source_date, angle, has_pictures };
}

async function dueNote(platform: Platform, key: string): Promise<Note | undefined> {
  const file = await platform.files.get(key);
  return file && readNote(platform, key, file.body, file.version);
}

/** Undefined unless a run has lately set this very content aside as thin. */
async function thinNote(platform: Platform, key: string): Promise<Note | undefined> {
  const { files } = platform;
  const reason = await readReason(files, key);
  const file = reason.startsWith(THIN) ? await files.get(key) : undefined;
  if (!file) return undefined;
  const { thin_at } = (await objectionsShownIn(files, sha256(file.body), reason)) ?? {};
  const isRecent = thin_at !== undefined && platform.now() - Date.parse(thin_at) <= JOINABLE_FOR;
  return isRecent ? readNote(platform, key, file.body, file.version) : undefined;
}

async function latestSetAside({ files }: Platform): Promise<string[]> {
  const reasons = (await files.list("set-aside/", { withClosedFolders: true })).filter(({ key }) =>
    key.endsWith(REASON_SUFFIX),
  );
  const latest = reasons.sort((a, b) => b.modified - a.modified).slice(0, MAX_REASONS);
  return latest.map(({ key }) => key.slice(0, -REASON_SUFFIX.length));
}

/** The usable sources in the queue: those that may be joined, and the latest of the others. */
async function usableSources(run: Run): Promise<{ shortAndDue: string[]; others: string[] }> {
  const { platform } = run;
  const drafts = await listDrafts(platform.files);
  const assessment = await assessInbox(platform, await surveyInbox(platform), { drafts });
  const shortAndDue: string[] = [];
  const others: string[] = [];
  for (const [key, verdict] of assessment) {
    if (verdict.kind !== "usable") continue;
    // One that has a draft is on its own way already.
    const isFree = waitsUntil(key) <= dateOf(run) && !drafts.some(({ source }) => source.key === key);
    (isFree && verdict.words <= MOST_WORDS_IF_DUE ? shortAndDue : others).push(key);
  }
  return { shortAndDue, others: others.slice(-MAX_COMPARED) };
}

async function textsOf({ files }: Platform, keys: string[]): Promise<string[]> {
  const texts: string[] = [];
  for (const key of keys) {
    const file = await files.get(key).catch(passOver);
    const reading = file && (await readSource(nameOf(key), file.body).catch(passOver));
    if (reading) texts.push(reading.text);
  }
  return texts;
}

function passOver(error: unknown): undefined {
  if (error instanceof UnreadableFileError || error instanceof UnusableSourceError) return undefined;
  throw error;
}

/** The sources of the posts that have appeared while a note could have lain in set-aside/. */
async function latelyUsed({ files, now }: Platform, posts: ListedPost[]): Promise<string[]> {
  const recent = posts.filter(({ date }) => now() - Date.parse(date) <= JOINABLE_FOR + DAY);
  const texts: string[] = [];
  for (const { slug } of recent) {
    const evidence = await findEvidence(files, slug);
    const use = evidence && (await findUse(files, evidence.source.text_sha256));
    if (use?.text) texts.push(use.text);
  }
  return texts;
}

/** A note that its owner has since lengthened or corrected is left out. So the newer ones are looked at first. */
export async function notesToJoin(run: Run, draft: SavedDraft<"thin">, posts: ListedPost[]): Promise<Note[]> {
  const { platform } = run;
  const waiting = await usableSources(run);
  const setAside = await latestSetAside(platform);
  const readers = [
    ...waiting.shortAndDue.map((key) => () => dueNote(platform, key)),
    ...setAside.map((key) => () => thinNote(platform, key)),
  ];
  let newerTexts: string[] | undefined;
  const notes: Note[] = [];
  for (const read of readers) {
    if (notes.length === MAX_OFFERED) break;
    const note = await read().catch(passOver);
    if (!note) continue;
    newerTexts ??= [draft.text, ...(await latelyUsed(platform, posts)), ...(await textsOf(platform, waiting.others))];
    if (newerTexts.some((text) => isMostlyWithin(note.text, text))) continue;
    notes.push(note);
    newerTexts.push(note.text);
  }
  return notes;
}
