import { INCIDENT_TITLES } from "../../functions/jobs/alert-text.js";
import { recentRuns } from "../../functions/jobs/run-log.js";
import { type JobState, stateOfJob } from "../../functions/jobs/state.js";
import { localTime, span } from "../../functions/platform/time.js";
import { jobNamed, type Options } from "../home.js";
import { openHome } from "../open-home.js";
import { report, table } from "../terminal.js";

function stateInAWord({ paused, incidents, running, last_status }: JobState): string {
  if (paused) return "paused";
  if (incidents.length > 0) return "PROBLEM";
  if (running) return "running";
  return last_status ? "ok" : "never run";
}

function rowFor(job: JobState, now: number): string[] {
  const lastSuccess = job.last_success_at ? `${span(now - Date.parse(job.last_success_at))} ago` : "-";
  const nextDue = job.next_due_at ? `${localTime(Date.parse(job.next_due_at), job.time_zone)} ${job.time_zone}` : "-";
  const lastRun = job.last_status === "failed" ? `[failed] ${job.consecutive_failures} in a row` : job.last_line;
  return [job.job_name, stateInAWord(job), lastSuccess, nextDue, lastRun ?? "-"];
}

export async function status(options: Options): Promise<void> {
  const { platform, jobs } = await openHome(options);
  const states = await Promise.all((await jobs()).map((spec) => stateOfJob(platform, spec)));
  report(options, states, () => {
    const rows = states.map((job) => rowFor(job, platform.now()));
    const problems = states.flatMap(({ job_name, incidents }) =>
      incidents.map(
        ({ kind, text, remedy }) => `\n${job_name}: ${INCIDENT_TITLES[kind]}. ${[text, ...remedy].join("\n  ")}`,
      ),
    );
    const pauses = states.filter(({ pause }) => pause).map(({ job_name, pause }) => `\n${job_name}: ${pause}`);
    const jobsTable = table([["Job", "State", "Last success", "Next due", "Last run"], ...rows]);
    return [jobsTable, ...pauses, ...problems].join("\n");
  });
}

export async function log(options: Options & { job?: string; count: number }): Promise<void> {
  const home = await openHome(options);
  const specs = options.job ? [await jobNamed(home, options.job)] : await home.jobs();
  const zones = new Map(specs.map(({ name, timeZone }) => [name, timeZone]));
  const runs = options.count === 0 ? [] : await recentRuns(home.platform, [...zones.keys()], options.count);
  report(options, runs, () => {
    const rows = runs.toReversed().map(({ started_at, finished_at, due_at, job_name, line }) => {
      const zone = zones.get(job_name) ?? "UTC";
      const started = Date.parse(started_at);
      return [
        localTime(started, zone),
        job_name,
        due_at ? `due ${localTime(Date.parse(due_at), zone)}` : "",
        span(Date.parse(finished_at) - started),
        line,
      ];
    });
    return table(rows) || "Nothing has run yet.";
  });
}
