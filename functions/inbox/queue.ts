import type { Obstacle } from "../platform/obstacles.js";
import { anyOf } from "../platform/patterns.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { isDate } from "../platform/time.js";
import { movedToFrontAt } from "./front.js";
import { placeOf } from "./made-folder.js";
import { isPictureFile, PictureFiles } from "./picture-files.js";

export const REASON_SUFFIX = ".reason.txt";
export const BRIEF_SUFFIX = ".brief.txt";

/** A name that starts with a dot, or a folder that macOS, a Synology drive or a Linux disk keeps for itself. */
const HIDDEN_PATH = /(^|\/)(\.|__MACOSX\/|@eaDir\/|lost\+found\/)/;
const TEMPORARY_NAME = anyOf(
  {
    officeLock: /^~\$/, // ~$notes.docx
    emacsAutosave: /^#.*#$/, // #notes.md#
    folderSettings: /^(thumbs\.db|desktop\.ini|icon\r)$/, // Thumbs.db
    editorBackup: /~$/, // notes.md~
    s3FolderMarker: /_\$folder\$$/, // next_$folder$
    workingCopy: /\.(tmp|temp|swp|swo|bak)$/, // notes.md.swp
    unfinishedDownload: /\.(part|partial|filepart|crdownload|download|opdownload|!ut|!qb|aria2)$/, // notes.pdf.part
  },
  "i",
);
/** Safari downloads into a folder such as notes.pdf.download. */
const SAFARI_DOWNLOAD = ".download/";
const FIREFOX_DOWNLOAD = ".part";
/** What stands for notes.md while only iCloud has it: .notes.md.icloud */
const ICLOUD_PLACEHOLDER = /(?<=\/)\.([^/]+)\.icloud$/;

/** A source's name, after any folders below the inbox. */
export const pathInInbox = (key: string): string => key.slice("inbox/".length);

export const nameOf = (key: string): string => key.slice(key.lastIndexOf("/") + 1);

/** False for hidden files, editors' and downloads' leftovers, and a reason that was moved back with its source. */
export function isSource(path: string): boolean {
  const isLeftover = TEMPORARY_NAME.test(nameOf(path)) || path.includes(SAFARI_DOWNLOAD);
  return !HIDDEN_PATH.test(path) && !isLeftover && !path.endsWith(REASON_SUFFIX);
}

/** A companion is a file that belongs to a source and is none itself: a picture or a brief. */
export const isCompanion = (path: string): boolean => isPictureFile(path) || path.endsWith(BRIEF_SUFFIX);

/** The day for which a source waits, if its name starts with a date. Otherwise "", which sorts before any day. */
export function waitsUntil(key: string): string {
  const date = nameOf(key).slice(0, "YYYY-MM-DD".length);
  return isDate(date) ? date : "";
}

const folderRank = ({ key }: FileEntry) => (key.startsWith("inbox/next/") ? 0 : 1);

function inQueueOrder(a: FileEntry, b: FileEntry): number {
  const byOwnersMove = movedToFrontAt(b.key) - movedToFrontAt(a.key);
  const byFolder = folderRank(a) - folderRank(b);
  const byTime = placeOf(a) - placeOf(b);
  return byOwnersMove || byFolder || byTime || (a.key < b.key ? -1 : 1);
}

/** What a listing shows around a source. */
export interface Surroundings {
  brief?: FileEntry;
  /** Which of them are the source's own, only its text can tell. */
  pictures: PictureFiles<FileEntry>;
}

export type QueuedSource = FileEntry & Surroundings;

export interface Inbox {
  /** In the order in which it is used: `next/` first, then by time, then by name. */
  queue: QueuedSource[];
  /** The pictures and briefs, whether or not a source has them. */
  companions: FileEntry[];
  /** The files and folders that cannot be read or moved. */
  passedOver: (FileEntry & { obstacle: Obstacle })[];
}

/** Gives each placeholder the name of its file, unless that has arrived. */
function withPlaceholdersNamed(entries: FileEntry[]): FileEntry[] {
  const keys = new Set(entries.map(({ key }) => key));
  return entries.map((entry) => {
    const key = entry.key.replace(ICLOUD_PLACEHOLDER, "$1");
    return keys.has(key) ? entry : { ...entry, key, obstacle: "in iCloud" };
  });
}

/** All that is below a folder. Links are marked, and not followed. */
export const listBelow = async (files: Files, folder: string): Promise<FileEntry[]> =>
  withPlaceholdersNamed(await files.list(folder, { withClosedFolders: true, checkAccess: true }));

/** Gives a function that says what is around any source among these entries. */
export function surroundingsIn(entries: FileEntry[]): (sourceKey: string) => Surroundings {
  const pictures = new PictureFiles(entries);
  const briefs = entries.filter(({ key }) => key.endsWith(BRIEF_SUFFIX));
  const briefsByKey = new Map(briefs.map((brief) => [brief.key.normalize(), brief]));
  return (sourceKey) => ({ pictures, brief: briefsByKey.get(sourceKey.normalize() + BRIEF_SUFFIX) });
}

export async function listInbox(files: Files): Promise<Inbox> {
  const entries = await listBelow(files, "inbox/");
  // Firefox keeps an empty file under the final name while it downloads.
  const partFiles = entries.filter(({ key }) => key.endsWith(FIREFOX_DOWNLOAD));
  const downloading = new Set(partFiles.map(({ key }) => key.slice(0, -FIREFOX_DOWNLOAD.length)));
  const given = entries.filter(({ key }) => isSource(key) && !downloading.has(key)).sort(inQueueOrder);

  const around = surroundingsIn(entries);
  // A source is not used without its brief.
  const withObstacles = given.map((entry) => ({
    ...entry,
    obstacle: entry.obstacle ?? around(entry.key).brief?.obstacle,
  }));
  const sources = withObstacles.filter(({ key, obstacle }) => !obstacle && !isCompanion(key));
  return {
    queue: sources.map((entry) => ({ ...entry, ...around(entry.key) })),
    // Some apps keep a note's pictures in a hidden folder.
    companions: entries.filter(({ key, obstacle }) => !obstacle && isCompanion(key) && isSource(nameOf(key))),
    passedOver: withObstacles.flatMap(({ obstacle, ...entry }) => (obstacle ? [{ ...entry, obstacle }] : [])),
  };
}

/** Which source goes out on which day. `dayAfter` gives the next publishing day, if there is one. */
export function forecast(
  queue: FileEntry[],
  firstDay: string | undefined,
  dayAfter: (date: string, inclusive: boolean) => string | undefined,
): { key: string; date?: string }[] {
  const waiting = queue.map(({ key }) => ({ key, notBefore: waitsUntil(key) }));
  const planned: { key: string; date: string }[] = [];
  let nextDay = firstDay;
  while (nextDay && waiting.length > 0) {
    const date = nextDay;
    const due = waiting.find(({ notBefore }) => notBefore <= date);
    if (due) {
      planned.push({ key: due.key, date });
      waiting.splice(waiting.indexOf(due), 1);
      nextDay = dayAfter(date, false);
    } else {
      const earliest = waiting.reduce((a, b) => (a.notBefore < b.notBefore ? a : b));
      nextDay = dayAfter(earliest.notBefore, true);
    }
  }
  const withoutDay = waiting.map(({ key }) => ({ key }));
  return [...planned, ...withoutDay];
}
