import { Hono } from "hono";
import { html } from "hono/html";
import { listHeldDrafts } from "../../actions/decide.js";
import { todaysPost } from "../../actions/todays-post.js";
import { nameOf } from "../../inbox/queue.js";
import { stateOfJob } from "../../jobs/state.js";
import { listAmendments } from "../../records/amendment.js";
import { wordingOf } from "../../records/draft-text.js";
import { isOverBudget, spentThisMonth } from "../../records/spend.js";
import { showHeaded } from "../frame.js";
import { fact } from "../parts.js";
import { daysUpToGap, lookAtQueue, type QueueView } from "../queue-view.js";
import { addressOf, type DeskEnv, type Visit } from "../visit.js";
import type { Html } from "../voice.js";
import { draftAddress } from "./draft.js";
import { incidentsSection, runsSection } from "./jobs.js";
import { publishingSection } from "./publishing.js";
import { sourceAddress, waitingIn } from "./queue.js";

async function todayFact(visit: Visit): Promise<Html> {
  const { words } = visit.var.voice;
  const post = await todaysPost(visit.var.platform);
  if (!post) return fact(words.todaysPost, words.noPostToday);
  if (post.state === "retracted") return fact(words.todaysPost, words.postRetracted);
  const below = post.state === "live" ? html`<a href="${post.address}">${words.viewPost}</a>` : words.notLiveYet;
  const title = html`<a href="${addressOf("post", { slug: post.slug })}"><bdi>${post.title}</bdi></a>`;
  return fact(words.todaysPost, html`${title}<small>${below}</small>`);
}

async function materialFacts(visit: Visit, view: QueueView): Promise<Html> {
  const { platform, voice } = visit.var;
  const { words, say, day } = voice;
  const [next] = waitingIn(voice, view);
  if (!next?.isUsable) return fact(words.comesNext, html`<a href="add">${words.nothingNext}</a>`);
  const name = html`<a href="${sourceAddress(next.key)}"><bdi>${nameOf(next.key)}</bdi></a>`;
  const days = await daysUpToGap(platform, view);
  const lastDay = !view.isPausedWithoutEnd && days.at(-1);
  const left = lastDay ? say("daysUntil", { count: days.length, day: day(lastDay) }) : voice.number(days.length);
  return html`${fact(words.comesNext, html`${name}<small>${next.prospect}</small>`)}${fact(words.daysLeft, left)}`;
}

async function spendFact(visit: Visit): Promise<Html> {
  const { platform, voice } = visit.var;
  const spent = voice.dollars(await spentThisMonth(platform));
  const budget = voice.dollars(platform.settings.writer.monthlyBudgetUsd);
  return fact(voice.words.spend, voice.say("spendOf", { spent, budget }));
}

/** What only the owner can move on. */
async function waitingForOwner(visit: Visit): Promise<Html[]> {
  const { platform, voice } = visit.var;
  const { words, say } = voice;
  const [held, amendments, isSpent] = await Promise.all([
    listHeldDrafts(platform),
    listAmendments(platform.files),
    isOverBudget(platform),
  ]);
  return [
    ...held.map(
      (draft) => html`<a href="${draftAddress(draft)}">${say("draftWaits", { title: wordingOf(draft).title })}</a>`,
    ),
    ...amendments.map(
      ({ slug }) => html`<a href="${addressOf("post", { slug })}">${say("changeWaits", { title: slug })}</a>`,
    ),
    ...(isSpent ? [html`${words.overBudget}`] : []),
  ];
}

export const homePages = new Hono<DeskEnv>().get("/", async (visit) => {
  const { platform, voice } = visit.var;
  const { words } = voice;
  const jobs = await Promise.all((await platform.jobs()).map((spec) => stateOfJob(platform, spec)));
  const [queue, waiting, today, spend, publishing, runs] = await Promise.all([
    lookAtQueue(platform),
    waitingForOwner(visit),
    todayFact(visit),
    spendFact(visit),
    publishingSection(visit),
    runsSection(visit, jobs),
  ]);
  const isInTrouble = jobs.some(({ incidents }) => incidents.length > 0);
  const needsOwner = isInTrouble || waiting.length > 0 || queue.plan.length === 0 || queue.inbox.passedOver.length > 0;
  const isPaused = jobs.some(({ job_name, paused }) => job_name === "publish" && paused);
  const passedOver = queue.inbox.passedOver
    .slice(0, 3)
    .map(({ key }) => html`<a href="${sourceAddress(key)}"><bdi>${nameOf(key) || key}</bdi></a> ${words.passedOver}`);
  const main = html`${[...waiting, ...passedOver].map((item) => html`<div class="notice problem">${item}</div>`)}
${incidentsSection(voice, jobs)}
<dl class="facts">${today}${await materialFacts(visit, queue)}${spend}</dl>
${publishing}${runs}
<form method="post" action="sign-out" class="last"><button type="submit" class="quiet">${words.signOut}</button></form>`;
  const ifNothingIsWrong = isPaused ? words.jobPaused : words.allWell;
  return showHeaded(visit, { title: needsOwner ? words.needsYou : ifNothingIsWrong, tab: "today", main });
});
