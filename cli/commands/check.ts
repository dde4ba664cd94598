import { INCIDENT_TITLES } from "../../functions/jobs/alerts.js";
import { contextFor } from "../../functions/jobs/handlers.js";
import { watchAll } from "../../functions/jobs/watchdog.js";
import { RunLogger } from "../../functions/platform/log.js";
import type { Options } from "../home.js";
import { openHome } from "../open-home.js";
import { report } from "../terminal.js";

export async function check(options: Options): Promise<void> {
  const { platform, jobs, idle } = await openHome(options, { isTimersCommand: true });
  // With no deployment's name, the logger writes no metrics.
  const log = new RunLogger({ writeLog: platform.writeLog }, contextFor("watchdog"));
  const findings = await watchAll(platform, await jobs(), log);
  await idle();
  const problems = findings.flatMap(({ job, incidents, error }) => [
    ...incidents.map(({ kind, text }) => ({ job_name: job, kind, text: `${INCIDENT_TITLES[kind]}. ${text}` })),
    ...(error ? [{ job_name: job, kind: "unchecked", text: `The check did not finish: ${error}` }] : []),
  ]);
  report(
    options,
    problems,
    () => problems.map(({ job_name, text }) => `${job_name}: ${text}`).join("\n") || "All is well.",
  );
  if (problems.length > 0) process.exitCode = 1;
}
