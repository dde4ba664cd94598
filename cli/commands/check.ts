import { INCIDENT_TITLES } from "../../functions/jobs/alerts.js";
import { contextFor } from "../../functions/jobs/handlers.js";
import { endlessPauses } from "../../functions/jobs/pause-text.js";
import { watchAll } from "../../functions/jobs/watchdog.js";
import { RunLogger } from "../../functions/platform/log.js";
import type { Options } from "../home.js";
import { openHome } from "../open-home.js";
import { report } from "../terminal.js";

export async function check(options: Options): Promise<void> {
  const { platform, jobs, idle } = await openHome(options, { isTimersCommand: true, isWatchdog: true });
  // With no deployment's name, the logger writes no metrics.
  const log = new RunLogger({ writeLog: platform.writeLog }, contextFor("watchdog"));
  const specs = await jobs();
  const findings = await watchAll(platform, specs, log);
  await idle();
  const problems = findings.flatMap(({ job, incidents, error }) => [
    ...incidents.map(({ kind, text }) => ({ job_name: job, kind, text: `${INCIDENT_TITLES[kind]}. ${text}` })),
    ...(error ? [{ job_name: job, kind: "unchecked", text: `The check did not finish: ${error}` }] : []),
  ]);
  const checked = specs.filter(({ name }) => !findings.some(({ job, error }) => job === name && error));
  const pauses = (await endlessPauses(platform, checked)).map((pause) => ({ ...pause, kind: "paused" }));
  const news = [...problems, ...pauses];
  report(options, news, () => news.map(({ job_name, text }) => `${job_name}: ${text}`).join("\n") || "All is well.");
  // A pause is somebody's choice, so it does not fail the timer that runs this.
  if (problems.length > 0) process.exitCode = 1;
}
