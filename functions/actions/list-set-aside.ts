import { isCompanion, isSource, REASON_SUFFIX } from "../inbox/queue.js";
import type { Files } from "../platform/seams.js";

export interface SetAsideFile {
  key: string;
  /** When it was set aside, in epoch milliseconds. */
  at: number;
}

/** The latest first. A picture or a brief is listed only if it was set aside for a reason of its own. */
export async function listSetAside(files: Files): Promise<SetAsideFile[]> {
  const entries = await files.list("set-aside/", { withClosedFolders: true });
  const times = new Map(entries.map(({ key, modified }) => [key, modified]));
  const listed = entries.flatMap(({ key, modified }) => {
    const reasonAt = times.get(key + REASON_SUFFIX);
    const isListed = isSource(key) && !key.endsWith("/") && (reasonAt !== undefined || !isCompanion(key));
    return isListed ? [{ key, at: reasonAt ?? modified }] : [];
  });
  return listed.sort((a, b) => b.at - a.at);
}
