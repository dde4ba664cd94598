import { correctionsIn } from "../content/corrections.js";
import { Fields } from "../content/fields.js";
import { revisionOf } from "../content/post.js";
import { getRecord, putRecord } from "../platform/records.js";
import type { Files, StoredFile } from "../platform/seams.js";
import { sha256, utf8 } from "../platform/text.js";

/**
 * A correction or retraction that is not live yet. Whichever run comes next carries it out, ahead of all else. It has
 * no stages: it is there until its change is verified.
 */
export interface Amendment {
  kind: "correct" | "retract";
  slug: string;
  date: string;
  /** The post's file. */
  key: string;
  /** The corrected file, or the one being retracted. */
  text: string;
  /** For a correction, the revision of the file when it was asked for. The first release did not record it. */
  replaces?: string;
  /** For a correction, the text that it was made from, where the target has to know. */
  basis?: string;
  /** For a retraction, the files that are copies of the post. */
  copies?: string[];
}

export interface SavedAmendment extends Amendment {
  /** The amendment's own file. */
  request: string;
}

const FOLDER = "drafts/amendments/";
/** A sync tool's copy of a request has another name, and is no request. */
const REQUEST_NAME = /^[\da-f]{16}\.json$/;

const requestFor = (slug: string) => `${FOLDER}${sha256(slug).slice(0, 16)}.json`;

/** A post has one amendment at most, so a retraction replaces a correction that could not be verified. */
export async function saveAmendment(files: Files, amendment: Amendment): Promise<string> {
  const { kind, slug, date, key, text, replaces, basis, copies } = amendment;
  const request = requestFor(slug);
  await putRecord(files, request, { kind, slug, date, key, text, replaces, basis, copies });
  return request;
}

export async function findAmendment(files: Files, request: string): Promise<SavedAmendment | undefined> {
  const record = await getRecord<Amendment>(files, request);
  return record && { ...record.value, request };
}

export const amendmentOf = (files: Files, slug: string): Promise<SavedAmendment | undefined> =>
  findAmendment(files, requestFor(slug));

export async function listAmendments(files: Files): Promise<SavedAmendment[]> {
  const requests = (await files.list(FOLDER))
    .map(({ key }) => key)
    .filter((key) => REQUEST_NAME.test(key.slice(FOLDER.length)));
  const amendments = await Promise.all(requests.sort().map((request) => findAmendment(files, request)));
  return amendments.filter((amendment) => amendment !== undefined);
}

/** Whether a file has every note of a correction. A broken one has none. */
function hasNotesOf({ key, text }: Amendment, file: StoredFile): boolean {
  const notesIn = (post: string) => correctionsIn(new Fields(key, post)).map(({ date, note }) => date + note);
  try {
    const present = notesIn(utf8(file.body, key));
    return notesIn(text).every((note) => present.includes(note));
  } catch {
    return false;
  }
}

/**
 * How a correction stands to the post's file as it is now. `applied` holds through later edits. `overtaken` means that
 * the file was changed in another way since the request, which applying it would undo.
 */
export function progressOfCorrection(amendment: Amendment, file?: StoredFile): "due" | "applied" | "overtaken" {
  const revision = revisionOf(file?.body ?? "");
  if (revision === revisionOf(amendment.text)) return "applied";
  if (revision === amendment.replaces) return "due";
  if (file && hasNotesOf(amendment, file)) return "applied";
  return amendment.replaces === undefined ? "due" : "overtaken";
}
