import { type Inbox, listInbox } from "../inbox/queue.js";
import { describeObstacle } from "../platform/obstacles.js";
import type { FileEntry, Platform } from "../platform/seams.js";
import { listStuck } from "../records/stuck-sources.js";
import { listUsedInInbox } from "../records/used-sources.js";

const MAX_LINES = 20;

/**
 * The inbox as it is listed, and with what runs have learnt by reading and moving its files. For the run `retryIn`, a
 * source on which only earlier runs got stuck is back in the queue.
 */
export async function surveyInbox(platform: Platform, retryIn?: string): Promise<Inbox> {
  const [listed, stuck, used] = await Promise.all([
    listInbox(platform.files),
    listStuck(platform),
    listUsedInInbox(platform),
  ]);
  const notRetried = stuck.filter(({ run_id }) => retryIn === undefined || run_id === retryIn);
  const usedKeys = new Set(used.map(({ source }) => source.key));

  const obstacleOf = (entry: FileEntry) =>
    notRetried.find(({ key, version }) => key === entry.key && version === entry.version)?.obstacle;

  const inbox: Inbox = {
    queue: listed.queue.filter((entry) => !obstacleOf(entry) && !usedKeys.has(entry.key)),
    companions: listed.companions.filter((entry) => !obstacleOf(entry)),
    passedOver: listed.passedOver,
  };
  for (const entry of [...listed.queue, ...listed.companions]) {
    const obstacle = obstacleOf(entry);
    if (obstacle) inbox.passedOver.push({ ...entry, obstacle });
  }
  return inbox;
}

/** The first few, each with its remedy. */
export function passedOverLines(passedOver: Inbox["passedOver"]): string[] {
  const lines = passedOver.slice(0, MAX_LINES).map(({ key, obstacle }) => describeObstacle(key, obstacle));
  const more = passedOver.length - lines.length;
  return more > 0 ? [...lines, `And ${more} more.`] : lines;
}
