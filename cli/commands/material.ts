import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { admit } from "../../functions/actions/admit.js";
import { materialText, outlook } from "../../functions/actions/forecast.js";
import { release } from "../../functions/actions/release.js";
import { isSource } from "../../functions/inbox/queue.js";
import { checkSourceSize, readSource } from "../../functions/inbox/read/index.js";
import { freeNames } from "../../functions/inbox/source.js";
import { messageOf, UnusableSourceError, UsageError } from "../../functions/platform/errors.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { plural } from "../../functions/platform/text.js";
import { isMarkedFolder } from "../../functions/writing/privacy/marks.js";
import { inOrder } from "../enqueue.js";
import { type Options, openSite } from "../home.js";
import { print, progress, report, table, tell } from "../terminal.js";

function bytesOf(path: string): Uint8Array {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile()) throw new UnusableSourceError("There is no such file.");
  checkSourceSize(stat.size);
  return readFileSync(path);
}

interface Addition {
  path: string;
  /** A folder such as `Private/` that it came from. It keeps that folder in the inbox, and so its mark. */
  markedFolder?: string;
}

const additionOf = (path: string, folders: string[]): Addition => ({
  path,
  markedFolder: folders.find(isMarkedFolder),
});

/** The files that a path stands for. A folder's come in the order of their names, with 2 before 10. */
async function filesAt(path: string): Promise<Addition[]> {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) throw new UsageError(`${path} does not exist. Nothing was added.`);
  if (!stat.isDirectory()) return [additionOf(path, [basename(dirname(resolve(path)))])];
  const keys = (await new FolderFiles(path).list("")).map(({ key }) => key).filter(isSource);
  return keys
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((key) => additionOf(join(path, key), [basename(resolve(path)), ...key.split("/").slice(0, -1)]));
}

export async function add(options: Options & { next?: boolean }, paths: string[]): Promise<void> {
  const site = await openSite(options);
  const found = (await Promise.all(paths.map(filesAt))).flat();
  const store = inOrder(site.files, site.env !== undefined);
  const warn = (path: string, what: string) => (error: unknown) => {
    if (!(error instanceof UnusableSourceError)) throw error;
    tell(`Warning: ${path} ${what}. ${error.message}`);
  };
  let added = 0;
  for (const [index, { path, markedFolder }] of found.entries()) {
    progress(`Adding ${index + 1} of ${found.length}`);
    const load = async () => {
      if (!isSource(basename(path)))
        throw new UnusableSourceError("A run ignores hidden and temporary files. Rename it.");
      return bytesOf(path);
    };
    const bytes = await load().catch(warn(path, "was not added"));
    if (!bytes) continue;
    const folder = markedFolder ? `${markedFolder.replace(/^\.+/, "")}/` : "";
    const admission = await admit(site, folder + basename(path), bytes);
    if ("refusal" in admission)
      tell(`Warning: ${path} is queued, but a run will set it aside. ${admission.refusal.summary}`);
    for (const name of freeNames(basename(path))) {
      if (await store(`inbox/${options.next ? "next/" : ""}${folder}${name}`, bytes)) break;
    }
    added++;
  }
  progress("");
  print(`Added ${plural(added, "file")}. ${materialText(await outlook(site))}`);
  if (added < found.length) process.exitCode = 1;
}

export async function releaseSource(options: Options, name: string): Promise<void> {
  const { key, isOverruled, keepsArticle } = await release(await openSite(options), name);
  if (keepsArticle) print(`Released to ${key}. The article that was in doubt is next in line, unchanged.`);
  else if (isOverruled) print(`Released to ${key}. Its reason is overruled for as long as the file is unchanged.`);
  else print(`Put back as ${key} for another try. No check is overruled, so it may be set aside again.`);
}

export async function queue(options: Options): Promise<void> {
  const plan = await outlook(await openSite(options));
  const rows = plan.map(({ key, date, note }) => ({ date: date ?? null, source: key.slice("inbox/".length), note }));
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
