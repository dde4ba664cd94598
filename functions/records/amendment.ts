import { getRecord, putRecord } from "../platform/records.js";
import type { Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";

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
}

export interface SavedAmendment extends Amendment {
  /** The amendment's own file. */
  request: string;
}

const FOLDER = "drafts/amendments/";

/** A post has one amendment at most, so a retraction replaces a correction that could not be verified. */
export async function saveAmendment(files: Files, { kind, slug, date, key, text }: Amendment): Promise<string> {
  const request = `${FOLDER}${sha256(slug).slice(0, 16)}.json`;
  await putRecord(files, request, { kind, slug, date, key, text });
  return request;
}

export async function findAmendment(files: Files, request: string): Promise<SavedAmendment | undefined> {
  const record = await getRecord<Amendment>(files, request);
  return record && { ...record.value, request };
}

export async function listAmendments(files: Files): Promise<SavedAmendment[]> {
  const requests = (await files.list(FOLDER)).map(({ key }) => key).filter((key) => key.endsWith(".json"));
  const amendments = await Promise.all(requests.sort().map((request) => findAmendment(files, request)));
  return amendments.filter((amendment) => amendment !== undefined);
}
