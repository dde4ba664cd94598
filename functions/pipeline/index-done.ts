// Earlier releases kept only a hash of each source that they used. To know its revisions, its file in done/ is read once.
import pMap from "p-map";
import { forgetKnown } from "../actions/inbox-cache.js";
import { originIn } from "../inbox/origin.js";
import { isCompanion, isSource, nameOf } from "../inbox/queue.js";
import { readSource } from "../inbox/read/index.js";
import { MAX_BYTES } from "../inbox/read/limits.js";
import { UnreadableFileError, UnusableSourceError } from "../platform/errors.js";
import { decodeRecord } from "../platform/records.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { MINUTE } from "../platform/time.js";
import type { Evidence } from "../records/evidence.js";
import { EVIDENCE_FOLDER } from "../records/evidence-folder.js";
import { type Indexing, saveIndexing, unfinishedIndexing } from "../records/indexing.js";
import { markPartPublished } from "../records/published-parts.js";
import { recordUses, type UsedText, type UseRecord, useRecordKey } from "../records/used-texts.js";
import type { Run } from "./step.js";

/** How long one Pick goes on, and how long one run does before it sees to the day's post. */
const INDEXING = { step: MINUTE, run: 30 * MINUTE };
const BATCH_FILES = 100;
const AT_ONCE = 16;

interface ReadFile extends Pick<UsedText, "text" | "origin"> {
  formerText?: string;
  sha256: string;
}

/** Gives the post that a file with this hash became. */
type PostFinder = (fileHash: string) => Promise<string | undefined>;

async function bytesIfReadable(files: Files, key: string): Promise<Uint8Array | undefined> {
  try {
    return (await files.get(key))?.body;
  } catch (error) {
    if (error instanceof UnreadableFileError) return undefined;
    throw error;
  }
}

/** One damaged record among years of them must not stop every run. */
async function recordIfIntact<T>(files: Files, key: string): Promise<Partial<T> | undefined> {
  const bytes = await bytesIfReadable(files, key);
  try {
    return bytes && decodeRecord<T>(Buffer.from(bytes).toString(), key);
  } catch {
    return undefined;
  }
}

async function readIfUsable(key: string, bytes: Uint8Array): Promise<ReadFile | undefined> {
  try {
    const { text, formerText, margins } = await readSource(nameOf(key), bytes);
    return { text, formerText, origin: originIn(margins), sha256: sha256(bytes) };
  } catch (error) {
    if (error instanceof UnusableSourceError) return undefined;
    throw error;
  }
}

/** It reads every post's evidence, and so does that only when it is first asked. */
function postFinder(files: Files): PostFinder {
  async function load() {
    const entries = await files.list(EVIDENCE_FOLDER, { withClosedFolders: true });
    async function hashAndSlug({ key }: FileEntry) {
      const evidence = await recordIfIntact<Evidence>(files, key);
      return [evidence?.source?.sha256, evidence?.slug] as const;
    }
    return new Map(await pMap(entries, hashAndSlug, { concurrency: 4 * AT_ONCE }));
  }
  let slugs: ReturnType<typeof load> | undefined;
  return async (fileHash) => {
    slugs ??= load();
    return (await slugs).get(fileHash);
  };
}

/** Undefined if the file is indexed already, or never became a post. */
async function useToRecord(files: Files, file: ReadFile, findPost: PostFinder) {
  const { text, formerText, origin } = file;
  const recordOf = (known: string) => recordIfIntact<UseRecord>(files, useRecordKey(sha256(known)));
  const record = (await recordOf(text)) ?? (formerText ? await recordOf(formerText) : undefined);
  if (record?.text !== undefined) return undefined;
  // Today's readers may give the file another text than the one that was used.
  const slug = record?.slug ?? (await findPost(file.sha256));
  return slug ? { slug, text, origin } : undefined;
}

/** Gives the last key that it dealt with, which is an earlier one than the batch's last if the time ran out. */
async function indexBatch({ platform }: Run, keys: string[], findPost: PostFinder, deadline: number): Promise<string> {
  const { files } = platform;
  const contents = await pMap(keys, (key) => bytesIfReadable(files, key), { concurrency: AT_ONCE });
  const read: ReadFile[] = [];
  let lastKey = "";
  for (const [index, key] of keys.entries()) {
    const bytes = contents[index];
    const file = bytes && (await readIfUsable(key, bytes));
    if (file) read.push(file);
    lastKey = key;
    if (platform.now() > deadline) break;
  }
  const uses = await pMap(read, (file) => useToRecord(files, file, findPost), { concurrency: AT_ONCE });
  const unrecorded = uses.filter((use) => use !== undefined);
  for (const { origin, slug } of unrecorded) await markPartPublished(files, origin, slug);
  await recordUses(files, unrecorded);
  // A waiting file that was taken for usable may be a revision of one of these.
  if (unrecorded.length > 0) await forgetKnown(files);
  return lastKey;
}

async function listDone(files: Files): Promise<FileEntry[]> {
  const entries = await files.list("done/", { withClosedFolders: true });
  const mayBeSource = ({ key, size }: FileEntry) => isSource(nameOf(key)) && !isCompanion(key) && size <= MAX_BYTES;
  return entries.filter(mayBeSource).sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** Together they are no larger than one source may be. */
function nextBatch(done: FileEntry[], { after, singlyUntil = "" }: Indexing): string[] {
  const waiting = done.filter(({ key }) => key > after);
  const keys: string[] = [];
  let bytes = 0;
  for (const { key, size } of waiting.slice(0, after < singlyUntil ? 1 : BATCH_FILES)) {
    bytes += size;
    if (bytes > MAX_BYTES) break;
    keys.push(key);
  }
  return keys;
}

/** A batch that a run died over is read again file by file, and a file that a run died over alone is left out. */
function afterAnyCrash({ log }: Run, { after, reading = [], singlyUntil = "" }: Indexing): Indexing {
  const lastKey = reading.at(-1);
  if (!lastKey) return { after, singlyUntil };
  if (lastKey > singlyUntil) return { after, singlyUntil: lastKey };
  log.warn("Reading a file in done/ crashed or timed out again. Its revisions will not be recognised.");
  return { after: lastKey, singlyUntil };
}

/** `look again`: there is more to index, and the run has time for another Pick to do that. */
export async function indexDone(run: Run): Promise<"go on" | "look again"> {
  const { platform, state, log } = run;
  const unfinished = await unfinishedIndexing(platform);
  if (!unfinished) return "go on";
  if (platform.now() - Date.parse(state.started_at) > INDEXING.run) {
    log.warn("Not all of done/ is indexed yet, so a revision may pass for new. The next run goes on with it.");
    return "go on";
  }

  const deadline = platform.now() + INDEXING.step;
  const done = await listDone(platform.files);
  const findPost = postFinder(platform.files);
  let indexing = afterAnyCrash(run, unfinished);
  for (;;) {
    const reading = nextBatch(done, indexing);
    if (reading.length === 0) break;
    // The attempt is noted first, because a reader that runs out of memory cannot say so afterwards.
    await saveIndexing(platform, { ...indexing, reading });
    try {
      indexing = { ...indexing, after: await indexBatch(run, reading, findPost, deadline) };
    } finally {
      // An outage is not the files' doing.
      await saveIndexing(platform, indexing);
    }
    if (platform.now() > deadline) return "look again";
  }
  await saveIndexing(platform, { after: indexing.after, isComplete: true });
  return "go on";
}
