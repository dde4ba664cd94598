import type { FileEntry, Files } from "../platform/seams.js";
import { isDate } from "../platform/time.js";

export const REASON_SUFFIX = ".reason.txt";

const HIDDEN = /(^|\/)(\.|__MACOSX\/|@eaDir\/)/;
const TEMPORARY =
  /^(~\$|#.*#$|thumbs\.db$|desktop\.ini$|icon\r$)|(~|_\$folder\$|\.(tmp|temp|swp|swo|bak|part|partial|filepart|crdownload|download|opdownload|!ut|!qb|aria2))$/i;

export const nameOf = (key: string): string => key.slice(key.lastIndexOf("/") + 1);

/** False for hidden files, editors' and downloads' leftovers, and a reason that was moved back with its source. */
export const isSource = (path: string): boolean =>
  !HIDDEN.test(path) && !TEMPORARY.test(nameOf(path)) && !path.includes(".download/") && !path.endsWith(REASON_SUFFIX);

/** The day for which a source waits, if its name starts with a date. */
export function waitsUntil(key: string): string {
  const date = nameOf(key).slice(0, 10);
  return isDate(date) ? date : "";
}

const rank = ({ key }: FileEntry) => (key.startsWith("inbox/next/") ? 0 : 1);

/** The inbox in the order in which it is used: `next/` first, then by time, then by name. */
export async function listQueue(files: Files): Promise<FileEntry[]> {
  const entries = await files.list("inbox/");
  // Firefox keeps an empty file under the final name while it downloads.
  const downloading = new Set(entries.flatMap(({ key }) => (key.endsWith(".part") ? [key.slice(0, -5)] : [])));
  return entries
    .filter(({ key }) => isSource(key) && !downloading.has(key))
    .sort((a, b) => rank(a) - rank(b) || a.modified - b.modified || (a.key < b.key ? -1 : 1));
}

/** Which source goes out on which day. `dayAfter` gives the next publishing day, if there is one. */
export function forecast(
  queue: FileEntry[],
  firstDay: string | undefined,
  dayAfter: (date: string, inclusive: boolean) => string | undefined,
): { key: string; date?: string }[] {
  const waiting = queue.map(({ key }) => ({ key, from: waitsUntil(key) }));
  const plan: { key: string; date?: string }[] = [];
  let date = firstDay;
  while (date && waiting.length > 0) {
    const today = date;
    const index = waiting.findIndex(({ from }) => from <= today);
    if (index >= 0) plan.push(...waiting.splice(index, 1).map(({ key }) => ({ key, date })));
    date =
      index >= 0 ? dayAfter(date, false) : dayAfter(waiting.reduce((a, b) => (a.from < b.from ? a : b)).from, true);
  }
  return [...plan, ...waiting.map(({ key }) => ({ key }))];
}
