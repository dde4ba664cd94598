import { existsSync, readdirSync } from "node:fs";
import { relative, resolve } from "node:path";
import pMap from "p-map";
import { stringify } from "yaml";
import { listQueue } from "../../functions/inbox/queue.js";
import { UsageError } from "../../functions/platform/errors.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { update } from "../../functions/platform/records.js";
import type { Files, Platform } from "../../functions/platform/seams.js";
import { plural } from "../../functions/platform/text.js";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { inOrder } from "../enqueue.js";
import { type Options, openSite } from "../home.js";
import { completeSiteFolder } from "../site-folder.js";
import { print, progress, tell } from "../terminal.js";

const FOLDERS = ["posts/", "pages/", "theme/", "evidence/", "done/", "set-aside/", "drafts/"];

/** Copies the owner's material and overwrites nothing. The inbox goes last and in order, so a run meets its record first. */
async function copyFiles(from: Files, to: Files, toS3: boolean): Promise<{ copied: number; kept: string[] }> {
  const listed = (await Promise.all(FOLDERS.map((folder) => from.list(folder)))).flat().map(({ key }) => key);
  const queue = (await listQueue(from)).map(({ key }) => key);
  const result = { copied: 0, kept: [] as string[] };
  const copyWith = (put: (key: string, body: Uint8Array) => Promise<boolean>) => async (key: string) => {
    const file = await from.get(key);
    if (!file) return;
    if (await put(key, file.body)) progress(`Copied ${++result.copied} of ${listed.length + queue.length}`);
    else result.kept.push(key);
  };
  const putNew = copyWith((key, body) => to.put(key, body, { ifVersion: null }));
  await pMap(["rules.md", ...listed], putNew, { concurrency: 16 });
  await pMap(queue, copyWith(inOrder(to, toS3)), { concurrency: 1 });
  progress("");
  return result;
}

/** The month's spend, and the latest days with a post. All else in a ledger belongs to its own home. */
async function copyLedger(from: Platform, to: Platform): Promise<void> {
  for (const group of ["spend", "days"]) {
    for (const { key, value } of await from.ledger.query(group, 31))
      await update(to.ledger, group, key, (own) => own ?? value);
  }
}

export async function exportSite(options: Options, folder: string): Promise<void> {
  const site = await openSite(options);
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new UsageError(`${folder} is not empty. Name a new folder.`);
  const { copied } = await copyFiles(site.files, new FolderFiles(folder), false);
  // The deployment's review page knows nothing of the copy's drafts.
  await completeSiteFolder(folder, stringify({ ...site.settings, ...(site.env && { reviewUrl: undefined }) }));
  const copy = await openSite({ dir: folder });
  await copyLedger(site, copy);
  if (!copy.settings.target) await rebuildSite(copy);
  print(
    `Exported ${plural(copied, "file")} to ${folder}. Secrets were not copied. Keep only one of the two sites running.`,
  );
}

export async function importSite(options: Options, folder: string): Promise<void> {
  if (!options.env && relative(resolve(folder), resolve(options.dir ?? ".")) === "") {
    throw new UsageError("Name the site to import into, with --env or --dir.");
  }
  const [from, to] = [await openSite({ dir: folder }), await openSite(options)];
  await copyLedger(from, to);
  const { copied, kept } = await copyFiles(from.files, to.files, to.env !== undefined);
  for (const key of kept) tell(`Not copied: ${key} is there already, with other content.`);
  print(
    `Imported ${plural(copied, "file")}.${to.settings.target ? "" : ` Publish them with: dawnpost build ${to.flag}`}`,
  );
  if (kept.length > 0) process.exitCode = 1;
}
