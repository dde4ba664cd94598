import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isSource } from "../../functions/inbox/queue.js";
import { checkSourceSize, readSource } from "../../functions/inbox/read/index.js";
import { freeNames } from "../../functions/inbox/source.js";
import { messageOf, UnusableSourceError, UsageError } from "../../functions/platform/errors.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { plural } from "../../functions/platform/text.js";
import { admit } from "../../functions/publishing/intake.js";
import { materialText, outlook } from "../../functions/publishing/outlook.js";
import { inOrder } from "../enqueue.js";
import { type Options, openSite } from "../home.js";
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

export async function add(options: Options & { next?: boolean }, paths: string[]): Promise<void> {
  const site = await openSite(options);
  const found = (await Promise.all(paths.map(filesAt))).flat();
  const store = inOrder(site.files, site.env !== undefined);
  const warn = (path: string, what: string) => (error: unknown) => {
    if (!(error instanceof UnusableSourceError)) throw error;
    tell(`Warning: ${path} ${what}. ${error.message}`);
  };
  let added = 0;
  for (const [index, path] of found.entries()) {
    progress(`Adding ${index + 1} of ${found.length}`);
    const load = async () => {
      if (!isSource(basename(path)))
        throw new UnusableSourceError("A run ignores hidden and temporary files. Rename it.");
      return bytesOf(path);
    };
    const bytes = await load().catch(warn(path, "was not added"));
    if (!bytes) continue;
    await admit(site.files, basename(path), bytes).catch(warn(path, "is queued, but a run will set it aside"));
    for (const name of freeNames(basename(path))) {
      if (await store(`inbox/${options.next ? "next/" : ""}${name}`, bytes)) break;
    }
    added++;
  }
  progress("");
  print(`Added ${plural(added, "file")}. ${materialText(await outlook(site))}`);
  if (added < found.length) process.exitCode = 1;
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
