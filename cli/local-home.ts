import { resolve } from "node:path";
import { STOPPED } from "../functions/jobs/outcome.js";
import type { Start } from "../functions/jobs/spec.js";
import { cronOf } from "../functions/jobs/timetable.js";
import { siteJobs } from "../functions/pipeline/jobs.js";
import { messageOf, UsageError } from "../functions/platform/errors.js";
import { localJobPlatform, localPlatform } from "../functions/platform/local/platform.js";
import type { Runner } from "../functions/platform/local/processes.js";
import type { Settings } from "../functions/platform/settings.js";
import { SettingsError } from "../functions/platform/settings-fault.js";
import { loadLocalSettings, SETTINGS_FILE } from "../functions/platform/settings-file.js";
import { type Home, jobNamed } from "./home.js";
import { ensureTold } from "./last-resort.js";
import { commandJobs } from "./own-commands/define.js";
import { onBrokenSettings, onValidSettings } from "./settings-watch.js";
import { writeLog } from "./terminal.js";

function checkSchedule({ schedule }: Settings): void {
  try {
    cronOf(schedule.cron, schedule.timeZone);
  } catch (error) {
    const message = `${SETTINGS_FILE}: schedule.cron: ${messageOf(error)}`;
    throw new SettingsError(message, "schedule.cron or schedule.timeZone does not give a schedule.");
  }
}

async function watchedSettings(dir: string, isTimer: boolean) {
  try {
    const settings = loadLocalSettings(dir);
    if ("site" in settings) checkSchedule(settings);
    const commands = commandJobs(settings);
    await onValidSettings(dir, settings, isTimer);
    return { settings, commands };
  } catch (error) {
    if (isTimer) await onBrokenSettings(dir, error);
    throw error;
  }
}

const NO_SITE = `This command needs a site, and ${SETTINGS_FILE} has only jobs. To publish too, add: site: { title: My Notes }`;

export async function localHome(folder: string, { isTimer = false, isWatchdog = false }): Promise<Home> {
  const dir = resolve(folder);
  const { settings, commands } = await watchedSettings(dir, isTimer);

  const run: Runner = async (job, input, id, signal) => {
    const execution = { platform, spec: await jobNamed(home, job), input, id, signal };
    const command = commands.get(job);
    const line = command
      ? await (await import("./own-commands/run.js")).runCommandJob(execution, command, dir)
      : await (await import("./runner.js")).runMachine(execution);
    const isNews = line.startsWith("[failed]") && line !== STOPPED.line && !(input as Start).dryRun;
    if (isNews) await ensureTold(platform, execution.spec, line, input as Start);
    return line;
  };

  const site =
    "site" in settings ? { ...localPlatform(dir, settings, run), writeLog, jobs: () => home.jobs() } : undefined;
  const platform = site ?? { ...localJobPlatform(dir, settings.alerts, run), writeLog };
  const { executions } = platform;
  const home: Home = {
    platform: isWatchdog
      ? (await import("./own-commands/hand-over.js")).handingOver(platform, dir, commands)
      : platform,
    local: { dir, commands, alerts: settings.alerts },
    jobs: async () => [...(site ? siteJobs(site.settings) : []), ...[...commands.values()].map(({ spec }) => spec)],
    site: async () => site ?? Promise.reject(new UsageError(NO_SITE)),
    follow: async (execution) => (await executions.ended(execution)).line ?? "",
    idle: () => executions.idle(),
  };
  return home;
}
