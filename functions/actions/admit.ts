import { MAX_LINKS } from "../inbox/linked-pictures.js";
import { originIn } from "../inbox/origin.js";
import { ownFolderName } from "../inbox/own-folder.js";
import { nameOf } from "../inbox/queue.js";
import type { SourceReading } from "../inbox/read/documents.js";
import { readSource } from "../inbox/read/index.js";
import { holdsBytes } from "../inbox/source-now.js";
import { UnusableSourceError } from "../platform/errors.js";
import type { Files, Platform } from "../platform/seams.js";
import type { Settings } from "../platform/settings.js";
import { sha256 } from "../platform/text.js";
import type { Draft } from "../records/draft.js";
import { usedFor } from "../records/evidence.js";
import { findObjections } from "../records/objections.js";
import { type Refusal, refusalAsDuplicate, refusalFor } from "../records/refusal.js";
import { isMarkedAsDraft, isMarkedFolder } from "../writing/privacy/marks.js";
import { type SourceFinding, screenSource } from "../writing/privacy/screen-source.js";
import { GROUNDS } from "../writing/writer.js";
import { screenBrief } from "./screen-asides.js";

/** Raise it when the screening finds more. Each waiting draft's source is then screened again. */
export const SCREENING = 3;

export type Admission =
  | {
      kind: "admitted";
      content: Pick<
        Draft<"picked">,
        "text" | "source_date" | "origin" | "angle" | "has_pictures" | "marked_draft" | "screening"
      >;
    }
  | { kind: "refused"; refusal: Refusal };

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

const IN_DONE = "in done";

/** An upgrade that reads a file better gives it another text, by which it would not be known as used. */
async function refusalIfInDone(files: Files, { path, bytes, overruled = [] }: Candidate, hasCompanions: boolean) {
  if (overruled.includes(IN_DONE)) return undefined;
  const name = nameOf(path);
  const inOwnFolder = hasCompanions ? [`done/${ownFolderName(name, sha256(bytes))}/${name}`] : [];
  for (const key of [`done/${name}`, ...inOwnFolder]) {
    if (!(await holdsBytes(files, key, bytes))) continue;
    const summary = `It is a duplicate: the very same file was used before, and is in ${key}. Remove the copy.`;
    return { summary, grounds: [IN_DONE], isOverrulable: true } satisfies Refusal;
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

/** Refuses a source that has already become a post, or a mail with a document that has. */
async function refusalIfUsed(files: Files, reading: SourceReading): Promise<Refusal | undefined> {
  for (const [index, { text, formerText }] of [reading, ...(reading.attachments ?? [])].entries()) {
    const slug = (await usedFor(files, text)) ?? (formerText && (await usedFor(files, formerText)));
    if (!slug) continue;
    if (index === 0) return refusalAsDuplicate(slug);
    return {
      summary: `Attached document ${index} was already used for the post "${slug}". Remove the mail, and add any other attachment as a file.`,
    };
  }
  return undefined;
}

async function readAndScreen({ files, settings }: Platform, candidate: Candidate): Promise<Admission> {
  const { bytes, brief, overruled } = candidate;
  const path = withoutOwnFolder(candidate.path, bytes);
  const reading = await readSource(nameOf(path), bytes);
  // set-aside/ keeps no folders, so a file that comes back from there without a release has its old folder's mark.
  const ownFolder = path.split("/").slice(0, -1).find(isMarkedFolder);
  const formerFolder = ownFolder ? undefined : (await findObjections(files, sha256(bytes)))?.markedFolder;
  const markedPath = formerFolder ? `${formerFolder}/${path}` : path;
  const findings = await screenAllParts(markedPath, reading, settings, overruled);
  if (findings[0]) {
    const refusal = { ...refusalFor(findings[0].problem, findings), markedFolder: ownFolder ?? formerFolder };
    // Once the owner has overruled a mark, the writer must not refuse the source for it.
    if (findings.some(({ isMark }) => isMark)) refusal.grounds?.push(GROUNDS.private);
    return { kind: "refused", refusal };
  }
  if (brief) await screenBrief(brief);
  const links = countLinks(reading);
  if (links > MAX_LINKS) throw new UnusableSourceError(`It links to more than ${MAX_LINKS} pictures. Split it.`);
  const hasCompanions = links > 0 || brief !== undefined;
  const asDuplicate = (await refusalIfUsed(files, reading)) ?? (await refusalIfInDone(files, candidate, hasCompanions));
  if (asDuplicate) return { kind: "refused", refusal: asDuplicate };
  const parts = [reading, ...(reading.attachments ?? [])];
  const content = {
    text: reading.text,
    source_date: reading.date,
    origin: originIn(reading.margins),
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
