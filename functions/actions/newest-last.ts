import { keepingOrder } from "../inbox/enqueue.js";
import type { Platform } from "../platform/seams.js";
import { type Assessment, type AssessOptions, assessInbox } from "./assess-inbox.js";
import type { Version } from "./supersede.js";
import { surveyInbox } from "./survey-inbox.js";

/**
 * A file in the inbox has the time at which it was added. Of versions that are added together, the one that its owner
 * saved last is therefore stored once more. `savedAt` gives that time by the hash of a file. True if any was.
 */
async function putNewestLast(platform: Platform, assessment: Assessment, savedAt: Map<string, number>) {
  const timeOf = ({ sha256 = "" }: Version) => savedAt.get(sha256) ?? Number.NaN;
  const newestFor = new Map<string, Version>();
  for (const verdict of assessment.values()) {
    if (verdict.kind !== "superseded") continue;
    const { older, newer } = verdict;
    if (timeOf(older) > timeOf(newestFor.get(newer.key) ?? newer)) newestFor.set(newer.key, older);
  }
  if (newestFor.size > 0) await keepingOrder(platform.env !== undefined)("");
  for (const { key } of newestFor.values()) {
    const file = await platform.files.get(key);
    if (file) await platform.files.put(key, file.body);
  }
  return newestFor.size > 0;
}

/** The inbox after files were added together, with their versions in the right order. */
export async function assessAfterAdding(platform: Platform, savedAt: Map<string, number>, options: AssessOptions) {
  async function look() {
    const inbox = await surveyInbox(platform);
    return { inbox, assessment: await assessInbox(platform, inbox, options) };
  }
  const first = await look();
  return (await putNewestLast(platform, first.assessment, savedAt)) ? look() : first;
}
