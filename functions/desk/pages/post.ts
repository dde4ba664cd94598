// One post, with its evidence, and its retraction.

import { Hono } from "hono";
import { html } from "hono/html";
import { type PostNow, postNow } from "../../actions/post-now.js";
import { requestRetraction } from "../../actions/retract.js";
import { messageOf, UsageError } from "../../platform/errors.js";
import { findEvidence } from "../../records/evidence.js";
import { showGone, showHeaded } from "../frame.js";
import { buttonForm, notice, problem, wasUsed } from "../parts.js";
import { progressSince, runningNotice, stalledNotice, startAmending } from "../run-progress.js";
import { addressOf, type DeskEnv, formOf, seeOther, type Visit } from "../visit.js";
import type { Html, Voice } from "../voice.js";
import { evidenceSection } from "./evidence.js";

export const correctionKeptAs = (slug: string): string => `correction ${slug}`;

/** The request is stored by now. If no run can be started for it, the post's page says so and offers another try. */
export async function amendAndShow(visit: Visit, slug: string): Promise<Response> {
  const { platform, log } = visit.var;
  const started = await startAmending(platform).catch((error) => void log.error(`No run started: ${messageOf(error)}`));
  return seeOther(visit, "post", { slug, sent: 1, started });
}

async function pendingNotice(visit: Visit, { slug, pending }: PostNow): Promise<Html> {
  const { words } = visit.var.voice;
  const text = pending === "retract" ? words.retractionWaits : words.correctionWaits;
  const progress = await progressSince(visit);
  if (progress.isRunning) return runningNotice(visit, `${text} ${words.running}`);
  return html`<p>${text}</p>${stalledNotice(visit, progress, "amend", { slug })}`;
}

function controlsFor({ words }: Voice, { slug, state, pending, file, address }: PostNow): Html | false {
  if (pending === "retract") return false;
  if (state === "not on the site") return notice(words.notOnSite);
  return html`${state === "not seen live" && notice(words.notLiveYet)}
<a class="button quiet" href="${address}">${words.viewPost}</a>
${file && html`<a class="button quiet" href="${addressOf("correct", { slug })}">${words.correct}</a>`}
<details><summary>${words.retract}</summary><div><p>${words.retractText}</p>${buttonForm("retract", words.retractNow, { slug })}</div></details>`;
}

function correctionsSection({ words, day }: Voice, { file }: PostNow): Html | false {
  const items = (file?.post.corrections ?? []).map(
    ({ date, note }) => html`<li><small>${day(date)}</small><bdi>${note}</bdi></li>`,
  );
  return items.length > 0 && html`<h2>${words.corrections}</h2><ul class="runs">${items}</ul>`;
}

export const postPages = new Hono<DeskEnv>()
  .get("/post", async (visit) => {
    const { platform, voice } = visit.var;
    const { words } = voice;
    const post = await postNow(platform, visit.req.query("slug") ?? "");
    if (!post) return showGone(visit);
    if (post.state === "retracted") {
      return showHeaded(visit, { title: words.retracted, tab: "posts", main: html`<p>${words.retractedText}</p>` });
    }
    const main = html`<p class="hint">${voice.day(post.date)}</p>
${visit.req.query("sent") && wasUsed(correctionKeptAs(post.slug))}
${post.pending && (await pendingNotice(visit, post))}${controlsFor(voice, post)}${correctionsSection(voice, post)}
${evidenceSection(voice, await findEvidence(platform.files, post.slug))}`;
    return showHeaded(visit, { title: post.title, tab: "posts", main });
  })
  .post("/retract", async (visit) => {
    const { slug = "" } = await formOf(visit);
    try {
      await requestRetraction(visit.var.platform, slug);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const post = await postNow(visit.var.platform, slug);
      // There is no such post, or it is down already. Its page says which.
      if (!post || post.state === "retracted") return seeOther(visit, "post", { slug });
      const main = problem(html`<bdi lang="en">${error.message}</bdi>`);
      return showHeaded(visit, { title: post.title, tab: "posts", main, status: 422 });
    }
    return amendAndShow(visit, slug);
  })
  .post("/amend", async (visit) => amendAndShow(visit, (await formOf(visit)).slug ?? ""));
