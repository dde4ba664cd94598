import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { type Addition, type Material, startAdding } from "../../functions/actions/add.js";
import { forecastQueue, materialText, type PlannedSource } from "../../functions/actions/forecast.js";
import { release } from "../../functions/actions/release.js";
import { surveyInbox } from "../../functions/actions/survey-inbox.js";
import { isSource, pathInInbox } from "../../functions/inbox/queue.js";
import { checkSourceSize, readSource } from "../../functions/inbox/read/index.js";
import { messageOf, UnreadableFileError, UnusableSourceError, UsageError } from "../../functions/platform/errors.js";
import { asUnreadable, entryAt } from "../../functions/platform/local/file-entry.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { OBSTACLES, type Obstacle } from "../../functions/platform/obstacles.js";
import { plural } from "../../functions/platform/text.js";
import type { Options } from "../home.js";
import { openSite } from "../open-home.js";
import { print, progress, report, table, tell } from "../terminal.js";

function bytesOf(path: string): Uint8Array {
  try {
    const entry = entryAt(path, path);
    if (!entry) throw new UnusableSourceError("There is no such file.");
    if (entry.obstacle) throw new UnreadableFileError(path, entry.obstacle);
    checkSourceSize(entry.size);
    return readFileSync(path);
  } catch (cause) {
    const error = asUnreadable(cause, path);
    throw error instanceof UnreadableFileError ? new UnusableSourceError(OBSTACLES[error.obstacle]) : error;
  }
}

interface Found {
  path: string;
  obstacle?: Obstacle;
}

/** The files that a path stands for. A folder's come in the order of their names, with 2 before 10. */
async function filesAt(path: string): Promise<Found[]> {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) throw new UsageError(`${path} does not exist. Nothing was added.`);
  if (!stat.isDirectory()) return [{ path }];
  const entries = await new FolderFiles(path).list("", { withClosedFolders: true });
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sources = entries.filter(({ key }) => isSource(key)).sort((a, b) => compare(a.key, b.key));
  return sources.map(({ key, obstacle }) => ({ path: join(path, key), obstacle }));
}

/** The folders above a file. One that holds the site too says nothing about the file, and nor does macOS's /private. */
function foldersAbove(path: string, siteDir: string): string[] {
  const plain = (folder: string) => resolve(folder).replace(/^\/private(?=\/)/, "");
  const fromSite = relative(plain(siteDir), plain(dirname(path)));
  return fromSite.split(sep).filter((folder) => folder !== "..");
}

export async function add(options: Options & { next?: boolean }, paths: string[]): Promise<void> {
  const site = await openSite(options);
  const found = (await Promise.all(paths.map(filesAt))).flat();
  const addToInbox = await startAdding(site, options);
  let added = 0;
  for (const [index, { path, obstacle }] of found.entries()) {
    progress(`Adding ${index + 1} of ${found.length}`);
    const folders = foldersAbove(path, options.env ? homedir() : (options.dir ?? "."));
    const material: Material = { name: basename(path), folders, read: () => bytesOf(path) };
    const addition: Addition = obstacle
      ? { outcome: "not added", reason: OBSTACLES[obstacle] }
      : await addToInbox(material);
    if (addition.outcome === "not added") tell(`Warning: ${path} was not added. ${addition.reason}`);
    else added++;
    if (addition.outcome === "queued, to be set aside") {
      tell(`Warning: ${path} is queued, but a run will set it aside. ${addition.reason}`);
    }
  }
  progress("");
  const inbox = await surveyInbox(site);
  print(`Added ${plural(added, "file")}. ${materialText(await forecastQueue(site, inbox), inbox)}`);
  if (added < found.length) process.exitCode = 1;
}

export async function releaseSource(options: Options, name: string): Promise<void> {
  const { key, overrules } = await release(await openSite(options), name);
  const words = {
    article: `Released to ${key}. The article that was in doubt is next in line, unchanged.`,
    source: `Released to ${key}, next in line. Its reason is overruled while the file stays there unchanged.`,
    nothing: `Put back as ${key} for another try. No check is overruled, so it may be set aside again.`,
  };
  print(words[overrules]);
}

export async function queue(options: Options): Promise<void> {
  const site = await openSite(options);
  const inbox = await surveyInbox(site);
  const plan = await forecastQueue(site, inbox);
  const passedOver = inbox.passedOver.map(
    ({ key, obstacle }): PlannedSource => ({ key, note: `passed over. ${OBSTACLES[obstacle]}` }),
  );
  const rows = [...plan, ...passedOver].map(({ key, date, note }) => ({
    date: date ?? null,
    // The inbox itself may be what cannot be opened.
    source: pathInInbox(key) || key,
    note,
  }));
  report(options, rows, () => {
    const lines = table(rows.map(({ date, source, note }) => [date ?? "never", source, note ?? ""]));
    return `${lines}\n\n${materialText(plan, inbox)}`.trim();
  });
}

export async function read(options: Options, path: string): Promise<void> {
  try {
    const { text } = await readSource(basename(path), bytesOf(path));
    report(options, { text }, () => text.trimEnd());
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  }
}
