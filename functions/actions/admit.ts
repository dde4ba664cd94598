import { MAX_LINKS } from "../inbox/linked-pictures.js";
import { type Origin, originIn } from "../inbox/origin.js";
import { ownFolderName } from "../inbox/own-folder.js";
import { nameOf } from "../inbox/queue.js";
import type { FileReading, SourceReading } from "../inbox/read/documents.js";
import { readSource } from "../inbox/read/index.js";
import { holdsBytes } from "../inbox/source-now.js";
import { UnusableSourceError } from "../platform/errors.js";
import type { Files, Platform } from "../platform/seams.js";
import type { Settings } from "../platform/settings.js";
import { sha256 } from "../platform/text.js";
import type { Draft } from "../records/draft.js";
import { findMade } from "../records/made-sources.js";
import { findObjections } from "../records/objections.js";
import { mayRepeat, REPEATS, type Refusal, refusalAsDuplicate, refusalFor } from "../records/refusal.js";
import { findEarlierVersion, findUse, type UseRecord } from "../records/used-texts.js";
import { isMarkedAsDraft, isMarkedFolder } from "../writing/privacy/marks.js";
import { type SourceFinding, screenSource } from "../writing/privacy/screen-source.js";
import { GROUNDS } from "../writing/writer.js";
import { refusalAsRevision } from "./refuse-revision.js";
import { screenBrief } from "./screen-asides.js";

/** Raise it when the screening finds more. Each waiting draft's source is then screened again. */
export const SCREENING = 3;

export type Admission =
  | {
      kind: "admitted";
      content: Pick<
        Draft<"picked">,
        | "text"
        | "source_date"
        | "origin"
        | "withheld"
        | "overruled"
        | "angle"
        | "has_pictures"
        | "marked_draft"
        | "screening"
      >;
    }
  /** `markedText` is set if its owner has marked it as not for publication. */
  | { kind: "refused"; refusal: Refusal; markedText?: string };

export interface Candidate {
  /** Its name, after any folders below the inbox. */
  path: string;
  bytes: Uint8Array;
  brief?: string;
  /** The grounds that its owner has overruled. */
  overruled?: string[];
}

/** Screens the source, and each attached document as if it had been added alone. */
async function screenAllParts(path: string, reading: SourceReading, settings: Settings, overruled?: string[]) {
  const findings: SourceFinding[] = await screenSource({ path, ...reading }, settings, overruled);
  // A document's text is part of the mail's, so what it holds may have been found there.
  const identityOf = ({ sentence, ground }: SourceFinding) => `${ground} ${sentence}`;
  const known = new Set(findings.map(identityOf));
  for (const [index, attachment] of (reading.attachments ?? []).entries()) {
    for (const finding of await screenSource({ path: attachment.name, ...attachment }, settings, overruled)) {
      if (known.has(identityOf(finding))) continue;
      findings.push({ ...finding, problem: `Attached document ${index + 1}: ${finding.problem}` });
    }
  }
  return findings;
}

/** An upgrade that reads a file better gives it another text, by which it would not be known as used. */
async function refusalIfInDone(files: Files, { path, bytes }: Candidate, hasCompanions: boolean) {
  const name = nameOf(path);
  const inOwnFolder = hasCompanions ? [`done/${ownFolderName(name, sha256(bytes))}/${name}`] : [];
  for (const key of [`done/${name}`, ...inOwnFolder]) {
    if (!(await holdsBytes(files, key, bytes))) continue;
    const summary = `It is a duplicate: the very same file was used before, and is in ${key}. Remove the copy.`;
    return { summary, grounds: [REPEATS.inDone], isOverrulable: true } satisfies Refusal;
  }
  return undefined;
}

/** A folder that we have named after the file says nothing that the file's name does not. */
function withoutOwnFolder(path: string, bytes: Uint8Array): string {
  const ownFolder = ownFolderName(nameOf(path), sha256(bytes));
  return path
    .split("/")
    .filter((part) => !part.startsWith(ownFolder))
    .join("/");
}

function countLinks({ illustrated }: SourceReading): number {
  return new Set(illustrated?.pictures.flatMap(({ content }) => ("path" in content ? content.path : []))).size;
}

/** Refuses a mail with a document that has already become a post. */
async function refusalIfAttachmentUsed(files: Files, { attachments = [] }: SourceReading) {
  for (const [index, attachment] of attachments.entries()) {
    const slug = (await useOf(files, attachment))?.slug;
    if (!slug) continue;
    const summary = `Attached document ${index + 1} was already used for the post "${slug}". Remove the mail, and add any other attachment as a file.`;
    return { summary } satisfies Refusal;
  }
  return undefined;
}

async function useOf(files: Files, { text, formerText }: FileReading): Promise<UseRecord | undefined> {
  const use = await findUse(files, sha256(text));
  return use ?? (formerText ? findUse(files, sha256(formerText)) : undefined);
}

/** Refuses a source that was used before, as it is or in another version. */
async function refusalIfUsed(
  platform: Platform,
  candidate: Candidate,
  reading: SourceReading,
  hasCompanions: boolean,
): Promise<Refusal | undefined> {
  const { files } = platform;
  const { text } = reading;
  const use = await useOf(files, reading);
  if (use?.slug) return refusalAsDuplicate(use.slug);
  const forAttachment = await refusalIfAttachmentUsed(files, reading);
  if (forAttachment) return forAttachment;
  if (mayRepeat(candidate.overruled)) return undefined;

  const origin = originIn(reading.margins);
  const earlier = use && !origin ? { ...use, text } : await findEarlierVersion(files, text, origin);
  return earlier ? refusalAsRevision(platform, earlier, text) : refusalIfInDone(files, candidate, hasCompanions);
}

/** What a part has from its original. A release of that holds only for the part as it was made. */
async function inheritedBy(
  files: Files,
  origin: Origin | undefined,
  { bytes, overruled = [] }: Candidate,
): Promise<Pick<Draft<"picked">, "withheld" | "overruled">> {
  const made = origin && (await findMade(files, origin.id));
  if (!made) return {};
  const isReleased = made.overruled.length > 0 && made.hashes.includes(sha256(bytes));
  return { withheld: made.withheld, ...(isReleased && { overruled: [...overruled, ...made.overruled] }) };
}

async function readAndScreen(platform: Platform, given: Candidate): Promise<Admission> {
  const { files, settings } = platform;
  const { bytes, brief } = given;
  const path = withoutOwnFolder(given.path, bytes);
  const reading = await readSource(nameOf(path), bytes);
  const origin = originIn(reading.margins);
  const inherited = await inheritedBy(files, origin, given);
  const candidate = { ...given, overruled: inherited.overruled ?? given.overruled };
  // set-aside/ keeps no folders, so a file that comes back from there without a release has its old folder's mark.
  const ownFolder = path.split("/").slice(0, -1).find(isMarkedFolder);
  const formerFolder = ownFolder ? undefined : (await findObjections(files, sha256(bytes)))?.markedFolder;
  const markedPath = formerFolder ? `${formerFolder}/${path}` : path;
  const findings = await screenAllParts(markedPath, reading, settings, candidate.overruled);
  if (findings[0]) {
    const refusal = { ...refusalFor(findings[0].problem, findings), markedFolder: ownFolder ?? formerFolder };
    // Once the owner has overruled a mark, the writer must not refuse the source for it.
    const isMarked = findings.some(({ isMark }) => isMark);
    if (isMarked) refusal.grounds?.push(GROUNDS.private);
    return { kind: "refused", refusal, markedText: isMarked ? reading.text : undefined };
  }
  if (brief) await screenBrief(brief);
  const links = countLinks(reading);
  if (links > MAX_LINKS) throw new UnusableSourceError(`It links to more than ${MAX_LINKS} pictures. Split it.`);
  const hasCompanions = links > 0 || brief !== undefined;
  const asUsed = await refusalIfUsed(platform, candidate, reading, hasCompanions);
  if (asUsed) return { kind: "refused", refusal: asUsed };
  const parts = [reading, ...(reading.attachments ?? [])];
  const content = {
    text: reading.text,
    source_date: reading.date,
    origin,
    ...inherited,
    angle: brief,
    has_pictures: reading.illustrated && true,
    screening: SCREENING,
    marked_draft: parts.some(({ margins }) => isMarkedAsDraft(margins)) || undefined,
  };
  return { kind: "admitted", content };
}

/** Reads a source, and says whether a writer may see it. It changes nothing, so `add` and `release` can ask too. */
export async function admit(platform: Platform, candidate: Candidate): Promise<Admission> {
  try {
    return await readAndScreen(platform, candidate);
  } catch (error) {
    if (error instanceof UnusableSourceError) return { kind: "refused", refusal: { summary: error.message } };
    throw error;
  }
}
