// One waiting source, and the two ways to move it.

import { Hono } from "hono";
import { html } from "hono/html";
import { canMoveToFront, moveToFront, setAsideByOwner } from "../../actions/arrange-queue.js";
import { listHeldDrafts } from "../../actions/decide.js";
import { readBrief } from "../../inbox/brief.js";
import { movedToFrontAt } from "../../inbox/front.js";
import { listInbox, nameOf, type QueuedSource } from "../../inbox/queue.js";
import { messageOf } from "../../platform/errors.js";
import { MINUTE } from "../../platform/time.js";
import { refusalNotice } from "../editor.js";
import { showGone, showHeaded } from "../frame.js";
import { buttonForm, notice } from "../parts.js";
import { lookAtQueue } from "../queue-view.js";
import { sourceText } from "../source-text.js";
import { type DeskEnv, formOf, idOfKey, seeOther, type Visit } from "../visit.js";
import type { Html } from "../voice.js";
import { draftAddress } from "./draft.js";
import { type News, waitingIn } from "./queue.js";

async function controlsFor(
  visit: Visit,
  queued: QueuedSource,
  couldGoSooner: boolean,
  isApproved: boolean,
): Promise<Html> {
  const { platform, voice } = visit.var;
  const { words, say } = voice;
  const fields = { id: idOfKey(queued.key) };
  const held = (await listHeldDrafts(platform)).find(({ source }) => source.key === queued.key);
  const brief = await readBrief(platform.files, queued.key, queued.brief).catch(messageOf);
  const canMove = couldGoSooner && (await canMoveToFront(platform, queued));
  return html`${brief && html`<p>${say("itsBrief", { brief })}</p>`}
${held && html`<a class="button" href="${draftAddress(held)}">${words.review}</a>`}
${canMove && buttonForm("to-front", words.toFront, fields)}
${isApproved && notice(words.voidsApproval)}${buttonForm("put-aside", words.setItAside, fields, "quiet")}
${await sourceText(visit, queued.key)}`;
}

async function showSource(visit: Visit, id: string | undefined, refusal?: string) {
  const { platform, voice } = visit.var;
  const view = await lookAtQueue(platform);
  const waiting = waitingIn(voice, view);
  const source = waiting.find(({ key }) => idOfKey(key) === id);
  if (!source) return showGone(visit);
  const queued = view.inbox.queue.find(({ key }) => key === source.key);
  const isApproved = view.plan.some(({ key, note }) => key === source.key && note === "approved");
  const controls = queued && (await controlsFor(visit, queued, source.isUsable && source !== waiting[0], isApproved));
  const main = html`${refusal && refusalNotice(voice, refusal)}<p>${source.prospect}</p>${controls}`;
  return showHeaded(visit, {
    title: nameOf(source.key) || source.key,
    tab: "queue",
    main,
    status: refusal ? 409 : 200,
  });
}

async function sourceInForm(visit: Visit): Promise<QueuedSource | undefined> {
  const [{ id }, { queue }] = await Promise.all([formOf(visit), listInbox(visit.var.platform.files)]);
  return queue.find(({ key }) => idOfKey(key) === id);
}

/** After a double tap the source is gone from its place, and the list shows where it is. */
async function hasJustMovedOne(visit: Visit): Promise<boolean> {
  const { files, now } = visit.var.platform;
  const [first] = (await listInbox(files)).queue;
  return now() - movedToFrontAt(first?.key ?? "") < MINUTE;
}

export const sourcePages = new Hono<DeskEnv>()
  .get("/source", (visit) => showSource(visit, visit.req.query("id")))
  .post("/to-front", async (visit) => {
    const { platform } = visit.var;
    const queued = await sourceInForm(visit);
    const key = queued && (await moveToFront(platform, queued));
    if (!key && !(await hasJustMovedOne(visit))) return showGone(visit);
    if (!key || key === queued.key) return seeOther(visit, "queue");
    const isFirst = (await lookAtQueue(platform)).plan[0]?.key === key;
    const news: News[] = isFirst ? ["isFirstNow"] : ["isFirstNow", "draftGoesFirst"];
    return seeOther(visit, "queue", { news });
  })
  .post("/put-aside", async (visit) => {
    const { platform, voice } = visit.var;
    const queued = await sourceInForm(visit);
    if (!queued) return seeOther(visit, "set-aside");
    const result = await setAsideByOwner(platform, queued);
    if (result.outcome === "being published") return showSource(visit, idOfKey(queued.key), voice.words.beingPublished);
    return result.outcome === "set aside" ? seeOther(visit, "set-aside") : showGone(visit);
  });
