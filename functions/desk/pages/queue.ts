import { Hono } from "hono";
import { html } from "hono/html";
import { toBeSetAside } from "../../actions/assess-inbox.js";
import { nameOf } from "../../inbox/queue.js";
import { OBSTACLES } from "../../platform/obstacles.js";
import { showHeaded } from "../frame.js";
import { inEnglish, notice, paged, problem, row, rows, wasUsed } from "../parts.js";
import { lookAtQueue, type QueueView } from "../queue-view.js";
import { addressOf, type DeskEnv, idOfKey, type Visit } from "../visit.js";
import type { Html, Voice } from "../voice.js";
import { NOTE_KEPT_AS } from "./add.js";

/** What a form can have the queue's page say. */
const NEWS = [
  "isFirstNow",
  "draftGoesFirst",
  "releasedArticle",
  "releasedSource",
  "releasedNothing",
  "releasedRepeat",
] as const;
export type News = (typeof NEWS)[number];

export interface Waiting {
  key: string;
  /** What will become of it. */
  prospect: Html;
  isUsable: boolean;
}

export const sourceAddress = (key: string): string => addressOf("source", { id: idOfKey(key) });

/** In the order in which it goes out, and then what will not. */
export function waitingIn(
  { words, say, day }: Voice,
  { inbox, assessment, plan, isPausedWithoutEnd }: QueueView,
): Waiting[] {
  const remarks: Record<string, string> = {
    "awaiting review": words.awaitsReview,
    approved: words.isApproved,
    "not read yet": words.notReadYet,
  };
  const usable = plan.map(({ key, date, note = "" }) => {
    const planned = date ? say("goesOut", { day: day(date) }) : words.noDay;
    const when = isPausedWithoutEnd ? words.paused : planned;
    return { key, isUsable: true, prospect: html`${when}${remarks[note] && html`<br>${remarks[note]}`}` };
  });
  const unusable = (key: string, fate: string, why: string) => ({
    key,
    isUsable: false,
    prospect: html`${fate}${inEnglish(why)}`,
  });
  return [
    ...usable,
    ...toBeSetAside(assessment).map(({ key, reason }) => unusable(key, words.willBeSetAside, reason)),
    ...inbox.passedOver.map(({ key, obstacle }) => unusable(key, words.passedOver, OBSTACLES[obstacle])),
  ];
}

/** Tells of the files that a form has just added, as they stand now. */
function addedNotices(visit: Visit, waiting: Waiting[]): Html | undefined {
  const { say } = visit.var.voice;
  const ids = visit.req.queries("added");
  if (!ids) return undefined;
  const notices = waiting
    .filter(({ key }) => ids.includes(idOfKey(key)))
    .map(({ key, prospect, isUsable }) =>
      (isUsable ? notice : problem)(html`${say("added", { name: nameOf(key) })} ${prospect}`),
    );
  const count = Number(visit.req.query("missing"));
  return html`${wasUsed(NOTE_KEPT_AS)}${notices}${count > 0 && problem(say("picturesMissing", { count }))}`;
}

export const queuePages = new Hono<DeskEnv>().get("/queue", async (visit) => {
  const { platform, voice } = visit.var;
  const { words } = voice;
  const waiting = waitingIn(voice, await lookAtQueue(platform));
  const news = NEWS.filter((name) => visit.req.queries("news")?.includes(name)).map((name) => words[name]);
  const { items, pager } = paged(visit, "queue", waiting);
  const list = rows(items.map(({ key, prospect }) => row(sourceAddress(key), nameOf(key) || key, prospect)));
  const main = html`${addedNotices(visit, waiting)}${news.length > 0 && notice(news.join(" "))}
${list || html`<p>${words.emptyQueue}</p>`}${pager}`;
  return showHeaded(visit, { title: words.queue, tab: "queue", main });
});
