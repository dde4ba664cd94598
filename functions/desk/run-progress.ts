// What has come of the run that a button started.

import { setTimeout as sleep } from "node:timers/promises";
import { html } from "hono/html";
import { ALREADY_RUNNING } from "../jobs/outcome.js";
import { type RunEntry, recentRuns } from "../jobs/run-log.js";
import { type JobState, stateOfJob } from "../jobs/state.js";
import { publishJob } from "../pipeline/jobs.js";
import type { Platform } from "../platform/seams.js";
import { buttonForm, inEnglish, notice, problem } from "./parts.js";
import type { Visit } from "./visit.js";
import type { Html } from "./voice.js";

/** A run takes its lock a moment after it is started. On AWS that includes a cold start. */
const STARTING_MS = 30_000;
const WAIT_FOR_LOCK_MS = 15_000;

export interface Progress {
  job: JobState;
  isRunning: boolean;
  /** The latest run, if it ended after the time in question. */
  ended?: RunEntry;
}

export const publisherState = (platform: Platform): Promise<JobState> =>
  stateOfJob(platform, publishJob(platform.settings));

/** When the form that led to this page started a run. */
export const startedAtIn = (visit: Visit): number | undefined => Number(visit.req.query("started")) || undefined;

/** How the publisher's runs have gone since an instant, or since the button that led to this page. */
export async function progressSince(visit: Visit, instant = 0): Promise<Progress> {
  const { platform } = visit.var;
  const startedAt = startedAtIn(visit) ?? 0;
  // The lock is looked at first. A run writes its log before it frees that, so it cannot slip between the two looks.
  const job = await publisherState(platform);
  const runs = await recentRuns(platform, [job.job_name], 5);
  const latest = runs.find(({ line }) => line !== ALREADY_RUNNING.line);
  const ended = latest && Date.parse(latest.finished_at) >= Math.max(instant, startedAt) ? latest : undefined;
  const isStarting = !ended && Math.abs(platform.now() - startedAt) < STARTING_MS;
  return { job, isRunning: job.running || isStarting, ended };
}

/** Starts a run for a correction or a retraction. One that met another would end at once, so it waits a little. */
export async function startAmending(platform: Platform): Promise<number> {
  const giveUpAt = platform.now() + WAIT_FOR_LOCK_MS;
  while (platform.now() < giveUpAt && (await publisherState(platform)).running) await sleep(500);
  const startedAt = platform.now();
  await platform.executions.start("publish", { errand: "amend" });
  return startedAt;
}

/** The page's script follows this link by itself. */
export function runningNotice(visit: Visit, text: string): Html {
  const { search } = new URL(visit.req.url);
  const page = visit.req.path.split("/").at(-1) || "./";
  return notice(html`${text} <a href="${page}${search}" data-follow>${visit.var.voice.words.refresh}</a>`);
}

/** For work that is stored and not done, while no run is in progress. The button posts `fields` to `action`. */
export function stalledNotice(visit: Visit, { job, ended }: Progress, action: string, fields = {}): Html {
  const { words, say, time } = visit.var.voice;
  const why =
    ended?.status === "failed" ? problem(html`${words.runFailed}${inEnglish(ended.line)}`) : notice(words.noRunYet);
  const next = job.next_due_at && html`<p>${say("nextRun", { time: time(job.next_due_at) })}</p>`;
  return html`${why}${next}${buttonForm(action, words.tryNow, fields)}`;
}
