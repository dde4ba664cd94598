import { nameOf } from "../inbox/queue.js";
import { readSource } from "../inbox/read/index.js";
import { UnusableSourceError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { Draft } from "../records/draft.js";
import { usedFor } from "../records/evidence.js";
import { findObjections } from "../records/objections.js";
import { type Refusal, refusalAsDuplicate, refusalFor } from "../records/refusal.js";
import { isMarkedAsDraft, isMarkedFolder } from "../writing/privacy/marks.js";
import { screenSource } from "../writing/privacy/screen-source.js";
import { GROUNDS } from "../writing/writer.js";

/** Raise it when the screening finds more. Each waiting draft's source is then screened again. */
export const SCREENING = 2;

export type Admission =
  | { kind: "admitted"; content: Pick<Draft<"picked">, "text" | "marked_draft" | "screening"> }
  | { kind: "refused"; refusal: Refusal };

export interface Candidate {
  /** Its name, after any folders below the inbox. */
  path: string;
  bytes: Uint8Array;
  /** The grounds that its owner has overruled. */
  overruled?: string[];
}

async function readAndScreen({ files, settings }: Platform, { path, bytes, overruled }: Candidate): Promise<Admission> {
  const reading = await readSource(nameOf(path), bytes);
  // set-aside/ has no folders, so a file that comes back from there without a release has its old folder's mark.
  const ownFolder = path.split("/").slice(0, -1).find(isMarkedFolder);
  const formerFolder = ownFolder ? undefined : (await findObjections(files, sha256(bytes)))?.markedFolder;
  const markedPath = formerFolder ? `${formerFolder}/${path}` : path;
  const findings = await screenSource({ path: markedPath, ...reading }, settings, overruled);
  if (findings[0]) {
    const refusal = { ...refusalFor(findings[0].problem, findings), markedFolder: ownFolder ?? formerFolder };
    // Once the owner has overruled a mark, the writer must not refuse the source for it.
    if (findings.some(({ isMark }) => isMark)) refusal.grounds?.push(GROUNDS.private);
    return { kind: "refused", refusal };
  }
  const earlierPost = await usedFor(files, reading.text);
  if (earlierPost) return { kind: "refused", refusal: refusalAsDuplicate(earlierPost) };
  const content = {
    text: reading.text,
    screening: SCREENING,
    marked_draft: isMarkedAsDraft(reading.margins) || undefined,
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
