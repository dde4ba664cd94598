// The first page's account of every job: its open incidents and its recent runs.

import { html } from "hono/html";
import { INCIDENT_TITLES } from "../../jobs/alert-text.js";
import { recentRuns } from "../../jobs/run-log.js";
import type { JobState } from "../../jobs/state.js";
import { inEnglish } from "../parts.js";
import type { Visit } from "../visit.js";
import type { Html, Voice } from "../voice.js";

const RUNS_SHOWN = 7;

export function incidentsSection({ words, say, time }: Voice, jobs: JobState[]): Html | false {
  const items = jobs.flatMap(({ job_name, incidents }) =>
    incidents.map(
      ({ kind, text, since }) => html`<li><strong>${inEnglish(`${job_name}: ${INCIDENT_TITLES[kind]}`)}</strong>
${inEnglish(text)}<small>${say("since", { time: time(since) })}</small></li>`,
    ),
  );
  return items.length > 0 && html`<div class="notice problem"><h2>${words.incidents}</h2><ul>${items}</ul></div>`;
}

function stateInAWord({ words }: Voice, { paused, incidents, running, last_status }: JobState): string {
  if (paused) return words.jobPaused;
  if (incidents.length > 0) return words.jobInTrouble;
  if (running) return words.jobRunning;
  return last_status ? words.jobWell : words.neverRun;
}

async function jobDetails(visit: Visit, job: JobState): Promise<Html> {
  const { platform, voice } = visit.var;
  const runs = await recentRuns(platform, [job.job_name], RUNS_SHOWN);
  const items = runs.map(
    ({ started_at, line }) => html`<li><small>${voice.time(started_at)}</small>${inEnglish(line)}</li>`,
  );
  const next = job.next_due_at && html`<p>${voice.say("nextRun", { time: voice.time(job.next_due_at) })}</p>`;
  return html`<details><summary><strong><bdi>${job.job_name}</bdi></strong> · ${stateInAWord(voice, job)}</summary>
<div>${next}${items.length > 0 && html`<ul class="runs">${items}</ul>`}</div></details>`;
}

export async function runsSection(visit: Visit, jobs: JobState[]): Promise<Html> {
  const publisherFirst = jobs.toSorted((a, b) => Number(b.job_name === "publish") - Number(a.job_name === "publish"));
  const details = await Promise.all(publisherFirst.map((job) => jobDetails(visit, job)));
  return html`<h2>${visit.var.voice.words.recentRuns}</h2><div class="plain">${details}</div>`;
}
