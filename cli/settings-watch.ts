import { statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../functions/platform/errors.js";
import { FolderLedger } from "../functions/platform/local/folder-ledger.js";
import { keepOutOfGit } from "../functions/platform/local/git-ignore.js";
import { localJobPlatform } from "../functions/platform/local/platform.js";
import { tryToNotifyOnce } from "../functions/platform/notify.js";
import { update } from "../functions/platform/records.js";
import type { JobPlatform, Ledger } from "../functions/platform/seams.js";
import type { Settings } from "../functions/platform/settings.js";
import { SettingsError } from "../functions/platform/settings-fault.js";
import { SETTINGS_FILE } from "../functions/platform/settings-file.js";
import { span } from "../functions/platform/time.js";
import { tell } from "./terminal.js";

// Broken settings stop every job and the watchdog too, so the timers' commands have to report them themselves.

interface LastValid {
  alerts?: Settings["alerts"];
}

/** Empty while the settings are valid. */
interface Outage {
  since?: number;
  fault?: string;
}

const GROUP = "settings";
/** Also a heading in docs/runbook.md. */
const TITLE = "Settings not valid";

/** A ledger of its own, which only its owner can read: a webhook's URL is a secret. */
const ledgerIn = (dir: string): Ledger =>
  new FolderLedger(join(dir, ".dawnpost/last-settings"), Date.now, {
    mode: 0o600,
    onNewFolder: () => keepOutOfGit(dir),
  });

function platformFor(dir: string, alerts: Settings["alerts"]): JobPlatform {
  const runNothing = async () => "[skipped] settings not valid";
  return { ...localJobPlatform(dir, alerts, runNothing), ledger: ledgerIn(dir) };
}

async function rememberAlerts(dir: string, { alerts }: LastValid): Promise<void> {
  await update<LastValid>(ledgerIn(dir), GROUP, "last-valid", () => ({ alerts }));
}

async function alertOnce(dir: string, fault: string): Promise<void> {
  const lastValid = await ledgerIn(dir).get<LastValid>(GROUP, "last-valid");
  // This may be no site at all, or one whose owner has turned alerts off.
  if (!lastValid) return;
  const platform = platformFor(dir, lastValid.value.alerts);
  const outage = await update<Outage>(platform.ledger, GROUP, "outage", (current) => ({
    since: current?.since ?? platform.now(),
    fault,
  }));
  const body = [
    `${SETTINGS_FILE}: ${fault}`,
    "",
    "Nothing is run, published or watched until the file is mended or restored.",
    `See the whole error, and check your change: dawnpost doctor ${platform.flag}`,
    `Runbook: "${TITLE}" in dawnpost's docs/runbook.md`,
  ];
  await tryToNotifyOnce(platform, `${outage?.since}/${fault}`, TITLE, body.join("\n"), { isAlert: true });
}

async function tellOfRecovery(dir: string, { alerts }: LastValid): Promise<void> {
  const { since, fault } = (await ledgerIn(dir).get<Outage>(GROUP, "outage"))?.value ?? {};
  if (since === undefined) return;
  const platform = platformFor(dir, alerts);
  const body = `This is over, after ${span(platform.now() - since)}:\n${SETTINGS_FILE}: ${fault}`;
  if (!(await tryToNotifyOnce(platform, `${since}/recovered`, `Recovered: ${TITLE}`, body, { isAlert: true }))) return;
  await update<Outage>(platform.ledger, GROUP, "outage", (current) => (current?.since === since ? {} : undefined));
}

/** What "sudo dawnpost status" wrote would belong to root, and the service could not read it. */
const ownsFolder = (dir: string) => process.getuid === undefined || statSync(dir).uid === process.getuid();

const warnThat = (what: string) => (error: unknown) => tell(`${what}: ${messageOf(error)}`);

/** Keeps where alerts go, and has a timer end any outage. It never stops the command. */
export async function onValidSettings(dir: string, settings: LastValid, isTimer: boolean): Promise<void> {
  if (isTimer) {
    await rememberAlerts(dir, settings).catch(warnThat("The alert settings were not saved"));
    await tellOfRecovery(dir, settings).catch(warnThat("An alert was not sent"));
  } else if (ownsFolder(dir)) {
    // A command that cannot write here still has its answer to give. The next timer does this.
    await rememberAlerts(dir, settings).catch(() => {});
  }
}

/** Alerts once for each fault, through the last settings that were valid. The next timer repeats what was not sent. */
export async function onBrokenSettings(dir: string, error: unknown): Promise<void> {
  const fault = error instanceof SettingsError ? error.summary : "It could not be loaded.";
  await alertOnce(dir, fault).catch(warnThat("An alert was not sent"));
}
