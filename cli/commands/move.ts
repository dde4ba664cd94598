import { existsSync, readdirSync } from "node:fs";
import { relative, resolve } from "node:path";
import { stringify } from "yaml";
import { copyFiles, copyLedger } from "../../functions/actions/copy-site.js";
import { UsageError } from "../../functions/platform/errors.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { plural } from "../../functions/platform/text.js";
import { openTarget } from "../../functions/targets/open.js";
import type { Options } from "../home.js";
import { openSite } from "../open-home.js";
import { completeSiteFolder } from "../site-folder.js";
import { print, progress, tell } from "../terminal.js";

const onProgress = (copied: number, total: number) => progress(`Copied ${copied} of ${total}`);

function tellOfLeftOut(notCopied: string[]): void {
  for (const reason of notCopied) tell(`Not copied: ${reason}`);
  if (notCopied.length > 0) process.exitCode = 1;
}

export async function exportSite(options: Options, folder: string): Promise<void> {
  const site = await openSite(options);
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new UsageError(`${folder} is not empty. Name a new folder.`);
  const { copied, notCopied } = await copyFiles(site.files, new FolderFiles(folder), { toS3: false, onProgress });
  progress("");
  tellOfLeftOut(notCopied);
  // The deployment's review page knows nothing of the copy's drafts, and its address does not serve the copy.
  const awayFromAws = { reviewUrl: undefined, verify: { ...site.settings.verify, publicUrl: false } };
  await completeSiteFolder(folder, stringify({ ...site.settings, ...(site.env && awayFromAws) }));
  const copy = await openSite({ dir: folder });
  await copyLedger(site, copy);
  await (await openTarget(copy)).ownSite?.buildAlone();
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
  const { copied, notCopied } = await copyFiles(from.files, to.files, { toS3: to.env !== undefined, onProgress });
  progress("");
  tellOfLeftOut(notCopied);
  const nextStep = (await openTarget(to)).ownSite ? ` Publish them with: dawnpost build ${to.flag}` : "";
  print(`Imported ${plural(copied, "file")}.${nextStep}`);
}
