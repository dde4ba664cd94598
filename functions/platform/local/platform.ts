import { join, resolve } from "node:path";
import type { JobPlatform, Platform } from "../seams.js";
import type { Settings } from "../settings.js";
import { FolderFiles } from "./folder-files.js";
import { FolderLedger } from "./folder-ledger.js";
import { keepOutOfGit } from "./git-ignore.js";
import { LocalMessages } from "./messages.js";
import { LocalParameters } from "./parameters.js";
import { Processes, type Runner } from "./processes.js";
import { ParametersWithSwitches } from "./switches.js";

const shellWord = (text: string) => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The seams that jobs and alerts need on one machine. Of the settings, they take only where alerts go. */
export function localJobPlatform(
  folder: string,
  alerts: Settings["alerts"],
  runner: Runner,
  now: () => number = Date.now,
): JobPlatform & { executions: Processes } {
  const dir = resolve(folder);
  // Now, for the folders that an earlier release or the owner made, and later for each new one.
  const onNewFolder = () => keepOutOfGit(dir);
  keepOutOfGit(dir);
  const ledger = new FolderLedger(join(dir, ".dawnpost/ledger"), now, { onNewFolder });
  const parameterFiles = new FolderFiles(join(dir, ".dawnpost/parameters"), { flush: true, mode: 0o600, onNewFolder });
  const parameters = new ParametersWithSwitches(new LocalParameters(parameterFiles), ledger);
  const flag = `--dir ${shellWord(dir)}`;
  return {
    now,
    flag,
    ledger,
    executions: new Processes(runner),
    parameters,
    messages: new LocalMessages(alerts, { ledger, parameters, now, flag }),
  };
}

/** The seams on one machine. */
export function localPlatform(
  folder: string,
  settings: Settings,
  runner: Runner,
  now: () => number = Date.now,
): Platform & { executions: Processes } {
  const dir = resolve(folder);
  const publicDir = join(dir, "public");
  return {
    ...localJobPlatform(dir, settings.alerts, runner, now),
    settings,
    files: new FolderFiles(dir, { flush: true, onNewFolder: () => keepOutOfGit(dir) }),
    publicFiles: new FolderFiles(publicDir, { flush: false }),
    publicDir,
    invalidate: async () => {},
  };
}
