// Run now, pause and resume.

import { Hono } from "hono";
import { html } from "hono/html";
import { pause, resume } from "../../jobs/pause.js";
import type { JobState } from "../../jobs/state.js";
import { publishJob } from "../../pipeline/jobs.js";
import { UsageError } from "../../platform/errors.js";
import { oneLine } from "../../platform/text.js";
import { addDays, localDate } from "../../platform/time.js";
import { today } from "../../platform/today.js";
import { refusalNotice } from "../editor.js";
import { showHeaded } from "../frame.js";
import { buttonForm, inEnglish, notice } from "../parts.js";
import { progressSince, runningNotice, startedAtIn } from "../run-progress.js";
import { type DeskEnv, type Form, formOf, seeOther, type Visit } from "../visit.js";
import type { Html, Voice } from "../voice.js";

const MAX_REASON = 100;

function pauseForm(visit: Visit, form: Form = {}): Html {
  const { words } = visit.var.voice;
  const tomorrow = addDays(today(visit.var.platform), 1);
  return html`<form method="post" action="pause">
<label>${words.pauseUntil}<input type="date" name="until" min="${tomorrow}" value="${form.until}"></label>
<label>${words.pauseReason}<input type="text" name="reason" dir="auto" maxlength="${MAX_REASON}" value="${form.reason}"></label>
<button type="submit">${words.pauseNow}</button></form>`;
}

function pausedControls({ words, say, day }: Voice, { paused_until, pause_reason, time_zone }: JobState): Html {
  const until = paused_until && day(localDate(Date.parse(paused_until), time_zone));
  const reason = pause_reason && html`<q dir="auto">${pause_reason}</q>`;
  return html`${notice(html`${until ? say("pausedUntil", { day: until }) : words.paused}${reason}`)}${buttonForm("resume", words.resume)}`;
}

export async function publishingSection(visit: Visit): Promise<Html> {
  const { voice } = visit.var;
  const { words, say, time } = voice;
  const { job, isRunning, ended } = await progressSince(visit);
  const heading = html`<h2 id="publishing">${words.publishing}</h2>`;
  if (job.paused) return html`${heading}${pausedControls(voice, job)}`;

  const outcome = ended && startedAtIn(visit) && notice(say("runEnded", { line: inEnglish(ended.line) }));
  const next = job.next_due_at && html`<p>${say("nextRun", { time: time(job.next_due_at) })}</p>`;
  const run = isRunning
    ? runningNotice(visit, words.running)
    : html`${outcome}${next}${buttonForm("run", words.runNow)}`;
  return html`${heading}${run}<details><summary>${words.pause}</summary>${pauseForm(visit)}</details>`;
}

export const publishingPages = new Hono<DeskEnv>()
  .post("/run", async (visit) => {
    const { platform } = visit.var;
    const started = platform.now();
    await platform.executions.start("publish", {});
    return seeOther(visit, "./", { started });
  })
  .post("/pause", async (visit) => {
    const { platform, voice } = visit.var;
    const form = await formOf(visit);
    const options = { until: form.until || undefined, reason: oneLine(form.reason ?? "", MAX_REASON) };
    try {
      await pause(platform, publishJob(platform.settings), options);
      return seeOther(visit, "./");
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const main = html`${refusalNotice(voice, voice.words.pauseTooEarly)}${pauseForm(visit, form)}`;
      return showHeaded(visit, { title: voice.words.pause, tab: "today", main, status: 422 });
    }
  })
  .post("/resume", async (visit) => {
    const { platform } = visit.var;
    await resume(platform, publishJob(platform.settings));
    return seeOther(visit, "./");
  });
