import type { Start } from "../functions/jobs/spec.js";
import { cronOf } from "../functions/jobs/timetable.js";
import { siteJobs } from "../functions/pipeline/jobs.js";
import { messageOf } from "../functions/platform/errors.js";
import { localPlatform } from "../functions/platform/local/platform.js";
import type { Platform } from "../functions/platform/seams.js";
import type { Settings } from "../functions/platform/settings.js";
import { SettingsError } from "../functions/platform/settings-fault.js";
import { loadSettings, SETTINGS_FILE } from "../functions/platform/settings-file.js";
import { type Home, jobNamed } from "./home.js";
import { ensureTold } from "./last-resort.js";
import { onBrokenSettings, onValidSettings } from "./settings-watch.js";
import { writeLog } from "./terminal.js";

function usableSettings(dir: string): Settings {
  const settings = loadSettings(dir);
  try {
    cronOf(settings.schedule.cron, settings.schedule.timeZone);
  } catch (error) {
    const message = `${SETTINGS_FILE}: schedule.cron: ${messageOf(error)}`;
    throw new SettingsError(message, "schedule.cron or schedule.timeZone does not give a schedule.");
  }
  return settings;
}

async function watchedSettings(dir: string, isTimer: boolean): Promise<Settings> {
  try {
    const settings = usableSettings(dir);
    await onValidSettings(dir, settings, isTimer);
    return settings;
  } catch (error) {
    if (isTimer) await onBrokenSettings(dir, error);
    throw error;
  }
}

export async function localHome(dir: string, isTimer: boolean): Promise<Home> {
  const settings = await watchedSettings(dir, isTimer);
  const seams = localPlatform(dir, settings, async (job, input, id, signal) => {
    const { runMachine } = await import("./runner.js");
    const spec = await jobNamed(home, job);
    const line = await runMachine({ platform, spec, input, id, signal });
    if (line.startsWith("[failed]") && !(input as Start).dryRun) await ensureTold(platform, spec, line, input as Start);
    return line;
  });
  const platform: Platform = { ...seams, writeLog };
  const home: Home = {
    platform,
    jobs: async () => siteJobs(settings),
    site: async () => platform,
    follow: async (execution) => (await seams.executions.ended(execution)).line ?? "",
    idle: () => seams.executions.idle(),
  };
  return home;
}
