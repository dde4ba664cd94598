import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { type Material, startAdding } from "../../functions/actions/add.js";
import { forecastQueue, materialText } from "../../functions/actions/forecast.js";
import { release } from "../../functions/actions/release.js";
import { isSource, pathInInbox } from "../../functions/inbox/queue.js";
import { checkSourceSize, readSource } from "../../functions/inbox/read/index.js";
import { messageOf, UnusableSourceError, UsageError } from "../../functions/platform/errors.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { plural } from "../../functions/platform/text.js";
import type { Options } from "../home.js";
import { openSite } from "../open-home.js";
import { print, progress, report, table, tell } from "../terminal.js";

function bytesOf(path: string): Uint8Array {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile()) throw new UnusableSourceError("There is no such file.");
  checkSourceSize(stat.size);
  return readFileSync(path);
}

/** The files that a path stands for. A folder's come in the order of their names, with 2 before 10. */
async function filesAt(path: string): Promise<string[]> {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) throw new UsageError(`${path} does not exist. Nothing was added.`);
  if (!stat.isDirectory()) return [path];
  const keys = (await new FolderFiles(path).list("")).map(({ key }) => key).filter(isSource);
  return keys.sort(new Intl.Collator("en", { numeric: true }).compare).map((key) => join(path, key));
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
  for (const [index, path] of found.entries()) {
    progress(`Adding ${index + 1} of ${found.length}`);
    const folders = foldersAbove(path, options.env ? homedir() : (options.dir ?? "."));
    const material: Material = { name: basename(path), folders, read: () => bytesOf(path) };
    const addition = await addToInbox(material);
    if (addition.outcome === "not added") tell(`Warning: ${path} was not added. ${addition.reason}`);
    else added++;
    if (addition.outcome === "queued, to be set aside") {
      tell(`Warning: ${path} is queued, but a run will set it aside. ${addition.reason}`);
    }
  }
  progress("");
  print(`Added ${plural(added, "file")}. ${materialText(await forecastQueue(site))}`);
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
  const plan = await forecastQueue(await openSite(options));
  const rows = plan.map(({ key, date, note }) => ({ date: date ?? null, source: pathInInbox(key), note }));
  report(options, rows, () => {
    const lines = table(rows.map(({ date, source, note }) => [date ?? "never", source, note ?? ""]));
    return `${lines}\n\n${materialText(plan)}`.trim();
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
